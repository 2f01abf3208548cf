// Building elements. Strings only ever become text nodes or attribute values.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes a function listens to the event of that name; false leaves the attribute out
 * @param {Child[]} children
 */
function dress(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value !== undefined) node.setAttribute(name, String(value));
  }
  fill(node, ...children);
  return node;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => dress(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * If a change replaces the element with the keyboard's focus, the new one with the same id gets it.
 * @param {Element} node
 * @param {() => void} change
 */
function keepingFocus(node, change) {
  const focused = node.isConnected && node.contains(document.activeElement) && document.activeElement?.id;
  change();
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @type {(node: Element, ...children: Child[]) => void} replaces a node's children */
export const fill = (node, ...children) =>
  keepingFocus(node, () => node.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node)));

/**
 * Like {@link fill}, but elements with the same attributes stay, and with them a scroll
 * position or a click under way. So equal attributes must mean equal listeners.
 * @type {typeof fill}
 */
export const refill = (node, ...children) => keepingFocus(node, () => mend(node, html("div", {}, ...children)));

/** @type {(node: Node, model: Node) => void} */
function mend(node, model) {
  const wanted = [...model.childNodes];
  wanted.forEach((child, index) => {
    const old = node.childNodes[index];
    if (!old) node.appendChild(child);
    else if (old.isEqualNode(child)) return;
    else if (old.cloneNode().isEqualNode(child.cloneNode())) mend(old, child);
    else old.replaceWith(child);
  });
  while (node.childNodes.length > wanted.length) node.lastChild?.remove();
}

/**
 * Sets text only if it differs, so that a screen reader does not repeat it.
 * @param {Element} node
 * @param {string} content
 */
export function say(node, content) {
  if (node.textContent !== content) node.textContent = content;
}

/**
 * Greys a button out. A truly disabled one would drop the keyboard's focus.
 * @param {string} id
 * @param {boolean} enabled
 */
export const enable = (id, enabled) => byId(id).setAttribute("aria-disabled", String(!enabled));

/**
 * @param {string} game
 * @param {number} side
 */
export const piece = (game, side) =>
  svg("svg", { class: `piece side-${side}`, "aria-hidden": "true" }, svg("use", { href: `#${game}-${side}` }));

/**
 * @param {Child[]} heads
 * @param {Child[][]} rows each begins with its own heading
 */
export function table(heads, rows) {
  const body = rows.map(([head, ...cells]) =>
    html("tr", {}, html("th", { scope: "row" }, head), ...cells.map((cell) => html("td", {}, cell))));
  const top = html("tr", {}, ...heads.map((head) => html("th", { scope: "col" }, head)));
  return html("table", {}, html("thead", {}, top), html("tbody", {}, ...body));
}

/**
 * A row of radio buttons.
 * @param {string} name
 * @param {string} legend
 * @param {string[][]} options each a value and its label
 * @param {string} chosen
 */
export function choices(name, legend, options, chosen) {
  const labels = options.map(([value, label]) =>
    html("label", {}, html("input", { type: "radio", id: `${name}-${value}`, name, value, checked: value === chosen }), label));
  return html("fieldset", {}, legend && html("legend", {}, legend), html("div", { class: "choices" }, ...labels));
}
