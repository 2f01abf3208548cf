// What outlives the page, in the browser's storage. A browser may forbid it, or run out of room.

const prefix = "foothold.";

/**
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} store
 * @returns {any} null if nothing is kept
 */
export function recall(key, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(prefix + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets the key
 * @param {"localStorage" | "sessionStorage"} store
 * @returns {boolean} whether it worked
 */
export function keep(key, value, store = "localStorage") {
  try {
    if (value === null) window[store].removeItem(prefix + key);
    else window[store].setItem(prefix + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} start */
export function keysFrom(start) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix + start)).map((key) => key.slice(prefix.length)).sort();
  } catch {
    return [];
  }
}
