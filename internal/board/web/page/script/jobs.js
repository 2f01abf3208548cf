// Work that waits on the engine. It completes, or is aborted, or becomes a problem that can be tried again.

import { isFinal } from "./api.js";
import { explain, text } from "./language.js";
import { hasGame, onAnyChange, state, update } from "./state.js";

/** @import {Problem} from "./state.js" */

/** @typedef {(signal: AbortSignal) => Promise<void>} Job */

/** Runs one job at a time, and owns its problem. Aborting a job stops its search. */
class Runner {
  #running = new AbortController();

  stop() {
    this.#running.abort();
    state.problems.delete(this);
  }

  /**
   * @param {Job} job
   * @param {Omit<Problem, "message">} offer what to offer if it fails or is overdue
   * @param {() => void} [stalled] called before either is shown
   * @returns {Promise<boolean>} false if another job took its place
   */
  async run(job, offer, stalled) {
    this.stop();
    this.#running = new AbortController();
    const { signal } = this.#running;
    /** @param {Problem} problem */
    const report = (problem) => {
      if (signal.aborted) return;
      stalled?.();
      update({ problems: state.problems.set(this, problem) });
    };
    signal.addEventListener("overdue", () => report({ ...offer, message: () => text.overdue }));
    signal.addEventListener("settled", () => !signal.aborted && state.problems.delete(this) && update({}));
    try {
      await job(signal);
    } catch (error) {
      report({ ...offer, message: () => explain(error), error, ...(isFinal(error) && !offer.lasting && { retry: undefined }) });
    }
    return !signal.aborted;
  }
}

/**
 * Keeps a job running for as long as its key stays the same. An empty key asks for none.
 * @param {() => string | false | null | undefined} keyOf
 * @param {Job} job
 * @returns {() => boolean} whether it has failed, and waits to be tried again
 */
export function whenever(keyOf, job) {
  const runner = new Runner();
  let current = "";
  const start = () => void runner.run(job, { retry: start, lasting: true });
  onAnyChange(() => {
    const key = (hasGame() && !state.away && keyOf()) || "";
    if (key === current) return;
    current = key;
    if (key) start();
    else runner.stop();
  });
  return () => Boolean(state.problems.get(runner)?.error);
}

const actions = new Runner();

/**
 * Does what the person asked for, in place of anything they asked for before. It may be run again, so it must bring all that it needs.
 * @param {Job} job
 */
export async function act(job) {
  const idle = { busy: false, clicked: "" };
  const finished = actions.run(job, { retry: () => act(job), lasting: !hasGame() }, () => Object.assign(state, idle));
  update({ busy: true });
  if (await finished) update(idle);
}

/**
 * Shows a problem that trying again would not mend.
 * @param {string} topic a later problem on it takes this one's place
 * @param {import("./state.js").Message} message
 * @param {unknown} [error]
 */
export const warn = (topic, message, error) => update({ problems: state.problems.set(topic, { message, error }) });
