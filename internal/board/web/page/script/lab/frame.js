// The Lab's controls and empty cards. They are built once for a language, so that a slider stays under the hand that drags it.

import { byId, choices, fill, html, say, svg } from "../dom.js";
import { text } from "../language.js";
import { range, terms } from "./settings.js";
import { figure, words } from "./words.js";

/** @import {Child} from "../dom.js" */
/** @import {Offer} from "./types.js" */

/** @type {(key: string, label: string) => HTMLElement} */
const toggle = (key, label) =>
  html("label", {}, html("input", { id: `lab-${key}`, name: `lab-${key}`, class: "switch", type: "checkbox", role: "switch" }), label);

/** @type {(name: string, label: string) => HTMLElement} */
const stepButton = (name, label) =>
  html("button", { id: `lab-${name}`, "aria-label": label, title: label }, svg("svg", { class: "icon" }, svg("use", { href: `#icon-${name}` })));

/** @type {(name: string, title: string, ...body: Child[]) => HTMLElement} */
const card = (name, title, ...body) => html("section", { class: `card lab-${name}` }, html("h3", {}, title), ...body, html("div", { id: `lab-${name}` }));

/** @param {Offer} offer */
function switches(offer) {
  const w = words();
  const strategies = offer.strategies.map((name) => html("option", { value: name }, text.strategies[name][0]));
  return html("div", { class: "lab-switches" },
    choices("lab-depth", w.depth, range(1, offer.maxDepth).map((depth) => [depth, depth]), ""),
    choices("lab-order", w.order, offer.orders.map((order) => [order, w.orders[order]]), ""),
    html("label", { class: "lab-formula" }, html("span", {}, w.formula), html("select", { id: "lab-strategy", name: "lab-strategy" }, ...strategies)),
    html("div", { class: "lab-toggles" }, toggle("pruning", w.pruning), toggle("deepening", w.deepening), toggle("whole", w.whole)));
}

function search() {
  const w = words();
  return html("div", { id: "lab-search", class: "lab-search" },
    html("div", { class: "lab-picture" },
      html("div", { id: "lab-plies", class: "lab-plies" }),
      html("div", { id: "lab-tree", class: "lab-tree", tabindex: 0, role: "group", "aria-label": w.treeLabel })),
    html("div", { id: "lab-board", class: "lab-board" }),
    html("div", { class: "lab-stepper" },
      stepButton("first", w.firstStep), stepButton("previous", w.previousStep), stepButton("next", w.nextStep), stepButton("last", w.lastStep),
      html("button", { id: "lab-next-cut" }, w.nextCut),
      html("input", { id: "lab-step", name: "lab-step", type: "range", min: 1, "aria-label": w.step }),
      html("span", { id: "lab-progress" })),
    html("p", { id: "lab-sentence", class: "lab-sentence", role: "status" }),
    html("p", { id: "lab-note", class: "lab-note muted" }));
}

/** @param {Offer} offer */
function sliders({ maxWeight }) {
  return html("div", { class: "lab-sliders" }, ...terms.map((term) => html("label", { title: text.terms[term][1] },
    text.terms[term][0], html("b", { id: `lab-${term}-weight`, "aria-hidden": "true" }),
    html("input", { id: `lab-${term}`, name: `lab-${term}`, type: "range", min: -maxWeight, max: maxWeight }))));
}

/** @type {(offer: Offer, games: number) => void} */
export function buildFrame(offer, games) {
  const w = words();
  fill(byId("lab"),
    html("section", { class: "card lab-main" }, html("h2", {}, w.title), switches(offer), search()),
    card("terms", w.weights, sliders(offer), html("div", { class: "lab-buttons" }, html("button", { id: "lab-reset" }, w.reset))),
    html("div", { class: "lab-column" },
      card("counts", w.counts),
      card("match", w.match, html("p", {}, w.matchNote(games)), html("button", { id: "lab-play", class: "primary" }, w.play))),
    card("choices", w.choices));
}

/** @param {Record<string, string>} settings */
export function showSettings(settings) {
  for (const control of byId("lab").querySelectorAll("[name]:not(#lab-step)")) {
    const input = /** @type {HTMLInputElement} */ (control);
    const value = settings[input.name.slice("lab-".length)];
    if (input.type === "radio") input.checked = input.value === value;
    else if (input.type === "checkbox") input.checked = value === "1";
    else input.value = value;
  }
  for (const term of terms) say(byId(`lab-${term}-weight`), figure(Number(settings[term])));
}
