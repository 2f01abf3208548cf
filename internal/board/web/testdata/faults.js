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
    calling: () => waiting + page.working.size + document.querySelectorAll("script.parcel").length > 0,
    /** @param {string} name one of the page's modules that the static site's script exports too */
    moduleOf: async (name) =>
      Reflect.get(window, "foothold")?.[name] ?? import(new URL(`script/${name}.js`, location.href).href),
    /** The selector of what the next click is meant for, until one lands there. */
    aim: "",
  });

  // An answer can move a control from under the pointer. That click is dropped, and the test aims again.
  addEventListener("click", (event) => {
    if (!page.aim) return;
    const target = /** @type {Element} */ (event.target);
    if (target.closest(page.aim) || target.closest("label")?.control?.matches(page.aim)) return void (page.aim = "");
    event.preventDefault();
    event.stopImmediatePropagation();
  }, { capture: true });

  // The page's patience runs out as soon as a call is made to hang, and never because the machine is slow.
  const leastPatience = 4000;
  const { setTimeout: wait } = window;
  Object.assign(window, {
    /** @type {(task: () => void, delay?: number) => number} */
    setTimeout(task, delay = 0) {
      if (delay < leastPatience) return wait(task, delay);
      const timer = setInterval(() => {
        if (page.hanging.size === 0) return;
        clearInterval(timer);
        task();
      }, 100);
      return timer;
    },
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
    /** @param {string | URL} address */
    constructor(address) {
      super(address);
      // This must come before the page's own listener, which may make the next call at once.
      this.addEventListener("message", () => page.working.delete(this));
    }

    /** @param {any} message */
    postMessage(message) {
      const fault = message.name && page.faultOf(message.name);
      if (fault === "hang") return void page.hanging.add(this);
      if (fault) return void setTimeout(() => this.onerror?.(new ErrorEvent("error", { message: "failed on purpose" })));
      page.working.add(this);
      super.postMessage(message);
    }

    terminate() {
      page.working.delete(this);
      page.hanging.delete(this);
      super.terminate();
    }
  };
}
