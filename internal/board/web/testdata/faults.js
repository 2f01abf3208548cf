// Runs before the page, and stands between it and either transport.
{
  let waiting = 0;
  const page = Object.assign(window, {
    /** Tests replace this, to have a call "fail", "hang", or take effect and then "lose" its answer. */
    faultOf: /** @type {(name: string) => string} */ (() => ""),
    /** The workers that are busy, and the calls that have been made to hang. */
    working: new Set(),
    hanging: new Set(),
    /** Whether an answer is on its way. */
    calling: () => waiting + page.working.size > 0,
  });

  /** @type {<T>(promise: Promise<T>) => Promise<T>} */
  const counted = (promise) => (waiting++, promise.finally(() => waiting--));

  const { fetch } = window;
  window.fetch = async (url, options) => {
    const fault = String(url).startsWith("api/") && page.faultOf(String(url).slice("api/".length));
    if (fault === "hang") {
      page.hanging.add(options);
      await new Promise((_, fail) => options?.signal?.addEventListener("abort", fail)).finally(() => page.hanging.delete(options));
    }
    if (fault === "fail") throw new TypeError("failed on purpose");
    const response = await counted(fetch(url, options));
    await counted(response.clone().arrayBuffer());
    if (fault === "lose") throw new TypeError("lost on purpose");
    return response;
  };

  const { compile } = WebAssembly;
  WebAssembly.compile = (bytes) => counted(compile(bytes));

  window.Worker = class extends Worker {
    /** @param {any} message */
    postMessage(message) {
      const fault = message.name && page.faultOf(message.name);
      if (fault === "hang") return void page.hanging.add(this);
      if (fault) return void setTimeout(() => this.onerror?.(new ErrorEvent("error", { message: "failed on purpose" })));
      page.working.add(this);
      this.addEventListener("message", () => page.working.delete(this), { once: true });
      super.postMessage(message);
    }

    terminate() {
      page.working.delete(this);
      page.hanging.delete(this);
      super.terminate();
    }
  };
}
