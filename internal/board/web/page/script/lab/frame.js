// The Lab's controls and empty cards. They are built once for a language, so that a slider stays under the hand that drags it.

import { byId, choices, fill, html, say, svg } from "../dom.js";
import { text } from "../language.js";
import { maxSeed, range, terms } from "./settings.js";
import { decimal, figure, grouped, words } from "./words.js";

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
    html("label", { class: "lab-formula" }, html("span", {}, w.strategy),
      html("select", { id: "lab-strategy", name: "lab-strategy" }, ...strategies)),
    html("div", { class: "for-alpha-beta" }, ...alphaBetaSwitches(offer)),
    html("div", { class: "for-mcts" }, ...monteCarloSwitches(offer)));
}

/** @param {Offer} offer */
function alphaBetaSwitches(offer) {
  const w = words();
  return [
    choices("lab-depth", w.depth, range(1, offer.maxDepth).map((depth) => [depth, depth]), ""),
    choices("lab-order", w.order, offer.orders.map((order) => [order, w.orders[order]]), ""),
    html("div", { class: "lab-toggles" },
      toggle("pruning", w.pruning), toggle("deepening", w.deepening),
      toggle("table", w.table), toggle("whole", w.whole)),
  ];
}

/** @param {Offer} offer */
function monteCarloSwitches({ maxPlayouts, maxExploration }) {
  const w = words().monteCarlo;
  const amounts = range(1, Math.log10(maxPlayouts)).map((power) => 10 ** Number(power));
  return [
    choices("lab-playouts", w.playouts, amounts.map((amount) => [String(amount), grouped(amount)]), ""),
    html("label", { class: "lab-formula lab-exploration" },
      html("span", {}, w.exploration, " ", html("b", { id: "lab-c", "aria-hidden": "true" })),
      html("input", { id: "lab-exploration", name: "lab-exploration", type: "range", min: 0, max: maxExploration })),
    html("label", { class: "lab-formula" }, html("span", {}, w.seed),
      html("input", { id: "lab-seed", name: "lab-seed", type: "number", min: 1, max: maxSeed, required: true })),
  ];
}

function search() {
  const w = words();
  return html("div", { id: "lab-search", class: "lab-search" },
    html("div", { id: "lab-picture", class: "lab-picture" },
      html("div", { id: "lab-plies", class: "lab-plies" }),
      html("div", { id: "lab-tree", class: "lab-tree", tabindex: 0, role: "group", "aria-label": w.treeLabel })),
    html("div", { id: "lab-board", class: "lab-board" }),
    html("div", { class: "lab-stepper" },
      stepButton("first", w.firstStep), stepButton("previous", w.previousStep), stepButton("next", w.nextStep), stepButton("last", w.lastStep),
      html("button", { id: "lab-next-cut", class: "for-alpha-beta" }, w.nextCut),
      html("button", { id: "lab-next-hit", class: "for-alpha-beta" }, w.nextHit),
      html("button", { id: "lab-next-playout", class: "for-mcts" }, w.monteCarlo.next),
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
    // A click on its text gives it the focus, so that the arrow keys go on stepping.
    html("section", { class: "card lab-main", tabindex: -1 }, html("h2", {}, w.title), switches(offer), search()),
    card("growth", w.monteCarlo.growth),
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
    const halfTyped = input === document.activeElement && !input.validity.valid;
    if (input.type === "radio") input.checked = input.value === value;
    else if (input.type === "checkbox") input.checked = value === "1";
    else if (!halfTyped) input.value = value;
  }
  byId("lab").dataset.method = settings.strategy === "mcts" ? "mcts" : "alpha-beta";
  byId("lab-next-hit").hidden = settings.table !== "1";
  const c = decimal(Number(settings.exploration) / 100, 2);
  say(byId("lab-c"), `c = ${c}`);
  byId("lab-exploration").setAttribute("aria-valuetext", c);
  for (const term of terms) say(byId(`lab-${term}-weight`), figure(Number(settings[term])));
}
