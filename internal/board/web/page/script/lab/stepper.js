// One step of a search: its tree, its small board, its sentence and the buttons that lead on.

import { byId, enable, fill, inputById, refill, say } from "../dom.js";
import { drawBoard } from "./board.js";
import { drawTree } from "./drawing.js";
import { drawStage } from "./playouts/drawing.js";
import { sentenceOfStage, stepAfter } from "./playouts/stage.js";
import { inHand } from "./steps.js";
import { grouped, lineOf, sentenceOf, words } from "./words.js";

/** @import {Stage} from "./playouts/stage.js" */
/** @import {Step} from "./steps.js" */
/** @import {Root} from "./words.js" */

/** @typedef {{steps: Step[], nodes: number, root: Root, pruning: boolean}} Replay it has no steps if it would pass so many nodes */

/**
 * A place in a search. Steps are counted from 0.
 * @typedef {object} Place
 * @property {number} at
 * @property {number} last
 * @property {Record<string, number>} jumps where this kind of search's own buttons lead, or -1
 */

/** @type {(last: number, setting: string) => number} the setting counts from 1, and is empty at the end */
export const stepAt = (last, setting) => Math.min(Number(setting || Infinity) - 1, last);

/** @type {(replay: Replay, setting: string) => Place} */
export function placeInReplay({ steps }, setting) {
  const last = steps.length - 1;
  const at = stepAt(last, setting);
  /** @param {Step["kind"]} wanted */
  const next = (wanted) => steps.findIndex(({ kind }, index) => kind === wanted && (index > at || at === last));
  return { at, last, jumps: { "lab-next-cut": next("cut"), "lab-next-hit": next("hit") } };
}

/** @type {(at: number, last: number, stage?: Stage) => Place} */
export function placeInPlayouts(at, last, stage) {
  const next = stage?.playout ? stepAfter(stage.playout) - 1 : -1;
  return { at, last, jumps: { "lab-next-playout": at === last ? 0 : next } };
}

/**
 * Where each button leads, or -1. A search is first shown at its end, and goes on from there to its start.
 * @type {(place: Place) => Record<string, number>}
 */
export const targets = ({ at, last, jumps }) =>
  ({ "lab-first": 0, "lab-previous": at - 1, "lab-next": at < last ? at + 1 : 0, "lab-last": last, ...jumps });

/** @param {Place} place */
export function drawButtons(place) {
  for (const [id, target] of Object.entries(targets(place))) {
    enable(id, target >= 0 && target !== place.at && place.last >= 0);
  }
  Object.assign(inputById("lab-step"), { max: place.last + 1, value: place.at + 1 });
}

/** Scrolls the tree, but not the page, to the node in hand. */
function follow() {
  const [tree, picture] = [byId("lab-tree"), byId("lab-picture")];
  const box = [...tree.querySelectorAll(".current")].at(-1)?.getBoundingClientRect();
  if (!box) return;
  const [{ left, right, width }, { top, bottom }] = [tree.getBoundingClientRect(), picture.getBoundingClientRect()];
  const margin = 20;
  if (box.left < left + margin || box.right > right - margin) {
    tree.scrollLeft += box.left + box.width / 2 - left - width / 2;
  }
  if (box.top < top || box.bottom > bottom) picture.scrollTop += box.bottom - bottom + margin;
}

/** Scrolls the page as little as shows the tree and its sentence. If both do not fit, the sentence does. */
export function revealStep() {
  for (const id of ["lab-picture", "lab-sentence"]) byId(id).scrollIntoView({ block: "nearest", behavior: "instant" });
}

/** @type {(sentence: string, stressed: boolean) => void} */
function tell(sentence, stressed) {
  byId("lab-sentence").classList.toggle("cut", stressed);
  say(byId("lab-sentence"), sentence);
}

/** @type {(replay: Replay, at: number, whole: boolean) => void} */
export function drawStep({ steps, nodes, root, pruning }, at, whole) {
  const w = words();
  const step = steps[at];
  tell(step ? sentenceOf(step, root) : w.tooLarge(grouped(nodes)), step?.kind === "cut" || step?.kind === "hit");
  if (!step) {
    for (const id of ["lab-tree", "lab-plies", "lab-board", "lab-progress", "lab-note"]) fill(byId(id));
    return;
  }
  const height = parseFloat(getComputedStyle(byId("lab-picture")).maxHeight);
  const room = { width: byId("lab-tree").clientWidth, height };
  const { picture, plies, folded } = drawTree(step, at, { root, pruning, whole, room });
  refill(byId("lab-tree"), picture);
  fill(byId("lab-plies"), ...plies);
  const { node, line } = inHand(step).visit;
  const marks = { since: step.iteration.tree.fen, latest: line.at(-1), crossed: step.kind === "cut" ? node.cut : [] };
  fill(byId("lab-board"), drawBoard(root.game, node.fen, marks));
  follow();
  const { depth, drawnDepth } = step.iteration;
  say(byId("lab-progress"), w.progress(grouped(at + 1), grouped(steps.length), grouped(step.nodes), grouped(nodes)));
  say(byId("lab-note"), [drawnDepth < depth && w.drawnTo(drawnDepth), folded && w.folded, w.keys].filter(Boolean).join(" "));
}

/** @type {(stage: Stage, root: Root, playouts: number) => void} */
export function drawPlayoutStep(stage, root, playouts) {
  const w = words().monteCarlo;
  const { kind, open, line, fen, playout } = stage;
  tell(sentenceOfStage(stage, root), false);
  const { picture, captions } = drawStage(stage, root, byId("lab-picture").clientWidth);
  refill(byId("lab-tree"), picture);
  fill(byId("lab-plies"), captions);
  const latest = kind === "end" ? line[0] : line.at(-1);
  fill(byId("lab-board"), drawBoard(root.game, fen, { since: open[0].fen, latest }));
  follow();
  say(byId("lab-progress"), w.progress(grouped(playout?.number ?? playouts), grouped(playouts)));
  const rollout = kind === "simulate" || kind === "backUp" ? playout?.rollout : undefined;
  say(byId("lab-note"), rollout?.length ? w.rollout(lineOf(rollout)) : w.note);
}
