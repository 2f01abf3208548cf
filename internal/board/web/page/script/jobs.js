// Work that waits on the server. Aborting it closes its request, which stops its search.

import { explain } from "./language.js";
import { onChange, state, update } from "./state.js";

/** @typedef {(signal: AbortSignal) => Promise<void>} Job */

/** @param {unknown} error */
export const report = (error) => update({ problem: () => explain(error) });

/** The change of state that starts failed work again. */
export const anotherAttempt = () => ({ problem: null, attempt: state.attempt + 1 });

/**
 * Keeps a job running for as long as its key stays the same. An empty key asks for none.
 * @param {() => string | false} keyOf
 * @param {Job} job
 */
export function whenever(keyOf, job) {
  let current = "";
  let running = new AbortController();
  onChange(() => {
    const wanted = !state.away && keyOf();
    const key = wanted ? `${state.attempt} ${wanted}` : "";
    if (key === current) return;
    current = key;
    running.abort();
    running = new AbortController();
    const { signal } = running;
    if (key) job(signal).catch((error) => signal.aborted || report(error));
  });
}

let acting = new AbortController();

/**
 * Does what the person asked for, in place of anything they asked for before.
 * @param {Job} job
 * @param {(error: unknown) => void} [failed]
 */
export async function act(job, failed = report) {
  acting.abort();
  acting = new AbortController();
  const { signal } = acting;
  update({ busy: true, ...(state.problem && anotherAttempt()) });
  try {
    await job(signal);
  } catch (error) {
    if (!signal.aborted) failed(error);
  }
  if (!signal.aborted) update({ busy: false, clicked: "" });
}
