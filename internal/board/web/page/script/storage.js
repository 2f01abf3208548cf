// What outlives a reload. Each tab keeps its own copy, and a new tab starts from the latest.

const stores = /** @type {const} */ (["sessionStorage", "localStorage"]);

/**
 * @param {string} key
 * @returns {any} null if nothing is kept
 */
export function recall(key) {
  try {
    const kept = stores.map((store) => window[store].getItem(`foothold.${key}`));
    return JSON.parse(kept.find(Boolean) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  try {
    const text = JSON.stringify(value);
    for (const store of stores) window[store].setItem(`foothold.${key}`, text);
  } catch {
    // A browser may forbid storage. The game then lasts as long as the page.
  }
}
