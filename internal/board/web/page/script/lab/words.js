// The Lab's words, and how it writes values and steps.

import { colourName, moveName, text, translated } from "../language.js";
import { inHand } from "./steps.js";
import { en } from "./text/en.js";
import { ru } from "./text/ru.js";
import { tr } from "./text/tr.js";

/** @import {GameName} from "../types.js" */
/** @import {Step} from "./steps.js" */
/** @import {TreeNode} from "./types.js" */

/** @typedef {{game: GameName, turn: number}} Root the game, and the side that maximises */

export const words = translated({ en, tr, ru });

/** @param {number} value */
export const figure = (value) => (Number.isFinite(value) ? String(value) : value > 0 ? "+∞" : "-∞").replace("-", "−");

/** @param {number} count */
export const grouped = (count) => count.toLocaleString(document.documentElement.lang);

/** @type {(value: number, places?: number) => string} */
export const decimal = (value, places = 3) => value.toFixed(places).replace(".", text.decimalMark);

/** @param {TreeNode} node */
export const valueOf = ({ bound, value }) => ({ exact: "", lower: "≥", upper: "≤" })[bound] + figure(value);

/** @param {string[]} moves */
export const lineOf = (moves) => moves.map(moveName).join(" ");

/** @type {(root: Root, max: boolean) => number} */
export const sideOf = (root, max) => (max ? root.turn : 1 - root.turn);

/** @type {(step: Step, root: Root) => string} says what a step does, and of a cut why it is safe */
export function sentenceOf(step, root) {
  const w = words();
  const { visit: { node, line }, alpha, beta, best } = inHand(step);
  const [mover, other] = [node.max, !node.max].map((max) => colourName(root.game, sideOf(root, max)));
  const value = figure(node.value);
  switch (step.kind) {
    case "enter":
      return line.length === 0 ? w.begin(mover, step.iteration.depth) : (node.max ? w.enterMax : w.enterMin)(lineOf(line), mover);
    case "leaf":
      return node.over ? w.finished(value) : node.nodes > 1 ? w.undrawn(grouped(node.nodes - 1), valueOf(node)) : w.leaf(value);
    case "hit":
      return w.hit[node.bound](lineOf(node.from ?? []), value, figure((node.bound === "lower" ? beta : alpha).value));
    case "cut": {
      const limit = node.max ? beta : alpha;
      const facts = { mover, other, value, limit: figure(limit.value), line: lineOf(limit.line), cut: lineOf(node.cut ?? []) };
      return (node.max ? w.cutMax : w.cutMin)(facts);
    }
    case "end":
      return w.end(mover, moveName(best?.move ?? ""), value, step.iteration.depth);
    default: {
      const child = /** @type {TreeNode} */ (step.child);
      const returned = (step.kind === "better" ? w.better : w.worse)(moveName(child.move ?? ""), valueOf(child), mover);
      return step.moved ? `${returned} ${(node.max ? w.alphaRises : w.betaFalls)(figure(child.value))}` : returned;
    }
  }
}
