// Runs one copy of the engine, after Go's wasm_exec.js. The first message starts the engine, which takes all the others.

onmessage = async ({ data: { code, towersBook } }) => {
  try {
    Object.assign(globalThis, { towersBook });
    const go = new (/** @type {any} */ (globalThis).Go)();
    await go.run(await WebAssembly.instantiate(code, go.importObject));
    throw new Error("the engine has stopped");
  } catch (error) {
    // The page hears of this, but not of a rejected promise.
    reportError(error);
  }
};
