// Carries a call to the engine in a worker. Each call has a worker to itself, so that none waits for another's search.

/** The code of a call that got no answer at all. */
export const unreachable = "noEngine";

/** Enough for a move, an analysis and a click at once. */
const mostIdle = 3;

/** Milliseconds. Waiting this long for a short call costs less than starting another worker. */
const grace = 200;

/** @type {Worker[]} */
const idle = [];

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Streaming would need the host to know the file's type, which many do not. */
async function compile() {
  const response = await fetch(new URL("../engine.wasm", import.meta.url));
  if (!response.ok) throw new Error(`engine.wasm: ${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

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
  worker.onmessage = () => {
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
  // A download that has failed, or hangs, is not the one to wait for next time.
  const forget = () => (compiled = undefined);
  signal.addEventListener("overdue", forget);
  const code = await (compiled ??= compile()).catch((error) => {
    forget();
    throw error;
  }).finally(() => signal.removeEventListener("overdue", forget));
  compiled = Promise.resolve(code);
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  await ask(worker, code, signal);
  return worker;
}

// The statistics are PGN in the browser's storage, a game to a key, so that two tabs can add to them at once.
const recordPrefix = "foothold.record.";
const statisticsCalls = ["save", "stats", "history", "archive"];

function readRecords() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(recordPrefix)).sort().map((key) => localStorage.getItem(key)).join("");
  } catch {
    return ""; // Forbidden storage holds no games, and a save will say so.
  }
}

/** @type {import("../../../../board/web/page/script/types.js").Send} */
export async function send(name, request, signal) {
  const worker = idle.pop() ?? await startWorker(signal);
  const { ok, body, added } = await ask(worker, { name, request, records: statisticsCalls.includes(name) ? readRecords() : "" }, signal);
  release(worker);
  try {
    if (added) localStorage.setItem(`${recordPrefix}${Date.now()}.${Math.random()}`, added);
  } catch (error) {
    return { ok: false, body: JSON.stringify({ error: String(error), code: "notStored" }) };
  }
  return { ok, body };
}
