// Runs before the page, and stands between it and either transport.
{
  /** Tests replace this, to have a call "fail", "hang", or take effect and then "lose" its answer. */
  const page = Object.assign(window, { faultOf: /** @type {(name: string) => string} */ (() => ""), working: new Set() });
  let fetching = 0;
  /** Whether a call that is not spoilt has yet to be answered. */
  Object.assign(window, { calling: () => fetching + page.working.size > 0 });

  const { fetch } = window;
  window.fetch = async (url, options) => {
    const fault = String(url).startsWith("api/") && page.faultOf(String(url).slice("api/".length));
    if (fault === "hang") await new Promise((_, fail) => options?.signal?.addEventListener("abort", fail));
    if (fault === "fail") throw new TypeError("failed on purpose");
    fetching++;
    const response = await fetch(url, options).finally(() => fetching--);
    if (fault === "lose") throw new TypeError("lost on purpose");
    return response;
  };

  window.Worker = class extends Worker {
    /** @param {any} message */
    postMessage(message) {
      const fault = message.name && page.faultOf(message.name);
      if (fault === "hang") return;
      if (fault) return void setTimeout(() => this.onerror?.(new ErrorEvent("error", { message: "failed on purpose" })));
      page.working.add(this);
      this.addEventListener("message", () => page.working.delete(this), { once: true });
      super.postMessage(message);
    }

    terminate() {
      page.working.delete(this);
      super.terminate();
    }
  };
}
