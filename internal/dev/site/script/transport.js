// Carries a call to the engine in a worker. Each call has a worker to itself, so that none waits for another's search.

import { parcel } from "./parcels.js";

/** The code of a call that got no answer at all. */
export const unreachable = "noEngine";

/** Enough for a move, an analysis and a click at once. */
const mostIdle = 3;

/** Milliseconds. Waiting this long for a short call costs less than starting another worker. */
const grace = 200;

/** @type {Worker[]} */
const idle = [];

// A worker's script must have the page's origin. A blob has, wherever the host keeps its files.
const fetchEngine = parcel("engine.js", async ([code, ...scripts]) => ({
  code: await WebAssembly.compile(code),
  address: URL.createObjectURL(new Blob(scripts, { type: "text/javascript" })),
}));

const fetchTowersBook = parcel("towers-book.js", ([file]) => new Uint8Array(file));

/** @type {Uint8Array | undefined} */
let towersBook;

/** @param {Worker} worker */
function release(worker) {
  if (idle.length < mostIdle) idle.push(worker);
  else worker.terminate();
}

/**
 * WebAssembly cannot be interrupted, so a cancelled call that does not end by itself ends with its worker.
 * @param {Worker} worker
 */
function abandon(worker) {
  const timer = setTimeout(() => worker.terminate(), grace);
  worker.onmessage = ({ data }) => {
    if (data.lacksBook) return;
    clearTimeout(timer);
    release(worker);
  };
}

/** @type {(worker: Worker, message: unknown, signal: AbortSignal) => Promise<any>} */
function ask(worker, message, signal) {
  const answered = new AbortController();
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      worker.terminate();
      reject(new Error(event.message || "the worker could not be started"));
    };
    const cancel = () => {
      abandon(worker);
      reject(signal.reason);
    };
    worker.postMessage(message);
    if (signal.aborted) cancel();
    else signal.addEventListener("abort", cancel, { signal: answered.signal });
  }).finally(() => answered.abort());
}

/** @param {AbortSignal} signal */
async function startWorker(signal) {
  const { code, address } = await fetchEngine(signal);
  const worker = new Worker(address);
  await ask(worker, { code, towersBook }, signal);
  return worker;
}

// The statistics are PGN in the browser's storage, a record to a key, so that two tabs can add to them at once.
const games = "foothold.record.";
const attempts = "foothold.puzzle.";

/** @type {Record<string, string | undefined>} the records that each call needs */
const prefixes = {
  save: games, stats: games, history: games, archive: games, "puzzle-save": attempts, "puzzle-results": attempts,
};

/** @param {string} recordPrefix */
function readRecords(recordPrefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(recordPrefix)).sort().map((key) => localStorage.getItem(key)).join("");
  } catch {
    return ""; // Forbidden storage holds no games, and a save will say so.
  }
}

/** @type {(code: string, error: unknown) => {ok: boolean, body: string}} */
const refusal = (code, error) => ({ ok: false, body: JSON.stringify({ error: String(error), code }) });

/** @type {import("../../../board/web/page/script/types.js").Send} */
export async function send(name, request, signal) {
  signal.throwIfAborted();
  const worker = idle.pop() ?? await startWorker(signal);
  const recordPrefix = prefixes[name];
  const records = recordPrefix ? readRecords(recordPrefix) : "";
  const { ok, body, added, lacksBook } = await ask(worker, { name, request, records }, signal);
  if (lacksBook) {
    worker.terminate();
    try {
      towersBook = await fetchTowersBook(signal);
    } catch (error) {
      return refusal("noBook", error);
    }
    return send(name, request, signal);
  }
  release(worker);
  try {
    if (added) localStorage.setItem(`${recordPrefix}${Date.now()}.${Math.random()}`, added);
  } catch (error) {
    return refusal("notStored", error);
  }
  return { ok, body };
}
