// Runs one copy of the engine. The first message is its compiled code, and the engine takes all the others.

import "../wasm_exec.js";

onmessage = async ({ data: compiled }) => {
  try {
    const go = new (/** @type {any} */ (globalThis).Go)();
    await go.run(await WebAssembly.instantiate(compiled, go.importObject));
    throw new Error("the engine has stopped");
  } catch (error) {
    // The page hears of this, but not of a rejected promise.
    reportError(error);
  }
};
