// Downloads the files that parcel.go packs as scripts.

/** @param {string} packed base64 of gzip, whose checksum refuses a damaged file */
function unpack(packed) {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @type {(name: string) => Promise<ArrayBuffer[]>} */
async function download(name) {
  /** @type {HTMLScriptElement & {parcel?: string[]}} */
  const script = Object.assign(document.createElement("script"), { src: name, className: "parcel" });
  try {
    await new Promise((settle) => document.head.append(Object.assign(script, { onload: settle, onerror: settle })));
    if (!script.parcel) throw new Error(`${name} could not be downloaded`);
    return await Promise.all(script.parcel.map(unpack));
  } finally {
    script.remove();
  }
}

/**
 * Gives a function that downloads a parcel when it is first called, and keeps what `open` makes of its files.
 * @template T
 * @param {string} name
 * @param {(files: ArrayBuffer[]) => T | Promise<T>} open
 * @returns {(signal: AbortSignal) => Promise<T>}
 */
export function parcel(name, open) {
  /** @type {Promise<T> | undefined} */
  let opened;
  return async (signal) => {
    // A download that has failed, or hangs, is not the one to wait for next time.
    const forget = () => (opened = undefined);
    signal.addEventListener("overdue", forget);
    const contents = await (opened ??= download(name).then(open)).catch((error) => {
      forget();
      throw error;
    }).finally(() => signal.removeEventListener("overdue", forget));
    opened = Promise.resolve(contents);
    return contents;
  };
}
