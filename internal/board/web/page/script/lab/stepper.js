// The tree, its small board and its sentence, at one step of the search.

import { byId, enable, fill, inputById, refill, say } from "../dom.js";
import { drawBoard } from "./board.js";
import { drawTree } from "./drawing.js";
import { grouped, sentenceOf, words } from "./words.js";

/** @import {Step} from "./steps.js" */
/** @import {Root} from "./words.js" */

/** @typedef {{steps: Step[], nodes: number, root: Root, pruning: boolean}} Replay it has no steps if it would pass so many nodes */

/** @type {(replay: Replay, setting: string) => number} the setting counts from 1, and is empty at the end */
export const stepAt = ({ steps }, setting) => Math.min(Number(setting || Infinity), steps.length) - 1;

/** @type {(replay: Replay, at: number) => Record<string, number>} where each button leads, or -1 */
export function targets({ steps }, at) {
  const last = steps.length - 1;
  // From the end, where the search is first shown, the next cut is the first.
  const cut = steps.findIndex(({ kind }, index) => kind === "cut" && (index > at || at === last));
  return { "lab-first": 0, "lab-previous": at - 1, "lab-next": at < last ? at + 1 : -1, "lab-last": last, "lab-next-cut": cut };
}

/** Scrolls the tree, but not the page, to the node in hand. */
function follow() {
  const frame = byId("lab-tree");
  const box = frame.querySelector(".current")?.getBoundingClientRect();
  const room = frame.getBoundingClientRect();
  if (box && (box.left < room.left || box.right > room.right)) frame.scrollLeft += box.left - room.left - room.width / 2;
}

/** @type {(replay: Replay, at: number, whole: boolean) => void} */
export function drawStep(replay, at, whole) {
  const { steps, nodes, root, pruning } = replay;
  const w = words();
  const step = steps[at];
  for (const [id, target] of Object.entries(targets(replay, at))) enable(id, target >= 0 && target !== at);
  Object.assign(inputById("lab-step"), { max: steps.length, value: at + 1 });
  byId("lab-sentence").classList.toggle("cut", step?.kind === "cut");
  say(byId("lab-sentence"), step ? sentenceOf(step, root) : w.tooLarge(grouped(nodes)));
  if (!step) {
    for (const id of ["lab-tree", "lab-plies", "lab-board", "lab-progress", "lab-note"]) fill(byId(id));
    return;
  }
  const { picture, plies, folded } = drawTree(step, at, { root, pruning, whole, room: byId("lab-tree").clientWidth });
  refill(byId("lab-tree"), picture);
  fill(byId("lab-plies"), ...plies);
  fill(byId("lab-board"), drawBoard(step, root.game));
  follow();
  const { depth, drawnDepth } = step.iteration;
  say(byId("lab-progress"), w.progress(grouped(at + 1), grouped(steps.length), grouped(step.nodes), grouped(nodes)));
  say(byId("lab-note"), [drawnDepth < depth && w.drawnTo(drawnDepth), folded && w.folded, w.keys].filter(Boolean).join(" "));
}
