// What is to be seen at one step of a Monte Carlo search, and its sentence.

import { colourName, moveName } from "../../language.js";
import { decimal, grouped, lineOf, sideOf, words } from "../words.js";

/** @import {Outcome, Playout, PlayoutNode} from "../types.js" */
/** @import {Root} from "../words.js" */

/**
 * @typedef {object} Stage
 * @property {"select" | "expand" | "simulate" | "backUp" | "end"} kind
 * @property {PlayoutNode[]} open the nodes whose moves are drawn, from the root down
 * @property {string[]} line the move taken from each of them
 * @property {string} fen the position in hand
 * @property {Playout} [playout] the end has none
 */

/** The plies of the most visited line that the finished search shows. */
const finalPlies = 3;
const noBreakSpace = "\u00a0";

/** @param {Playout} playout */
const selections = ({ choices }) => Math.max(1, choices.length);

/** @type {(playout: Playout) => number} the first step of the playout after it */
export const stepAfter = (playout) => playout.firstStep + selections(playout) + 3;

/** @type {(playout: Playout, step: number) => boolean} */
export const holds = (playout, step) => playout.firstStep <= step && step < stepAfter(playout);

/** @type {(nodes: PlayoutNode[]) => string[]} */
const movesOf = (nodes) => nodes.flatMap(({ move }) => move ?? []);

/** @type {(outcome: Outcome) => Stage} */
export function finalStage({ line }) {
  const shown = line.slice(0, finalPlies + 1);
  const open = shown.slice(0, Math.max(1, shown.length - 1));
  return { kind: "end", open, line: movesOf(shown), fen: (line[1] ?? line[0]).fen };
}

/** @type {(playout: Playout, step: number) => Stage} */
export function stageOf(playout, step) {
  const { before, after, end } = playout;
  const [ply, line] = [step - playout.firstStep, movesOf(after)];
  if (ply < selections(playout)) {
    const selected = before.slice(0, ply + 2);
    const { fen } = selected[selected.length - 1];
    return { kind: "select", playout, open: before.slice(0, ply + 1), line: movesOf(selected), fen };
  }
  const kind = /** @type {const} */ (["expand", "simulate", "backUp"])[ply - selections(playout)];
  const open = (kind === "backUp" ? after : before).slice(0, line.length);
  return { kind, playout, open, line, fen: kind === "expand" ? after[line.length].fen : end };
}

/** @type {(playout: Playout, ply: number) => string} what it gives the side that moves so many plies from the root */
export const rewardOf = ({ margin }, ply) => ["0", "½", "1"][1 + Math.sign(ply % 2 === 0 ? margin : -margin)];

/** @type {(node: PlayoutNode, move?: string) => PlayoutNode | undefined} */
export const childOf = (node, move) => node.children?.find((child) => child.move === move);

/** @type {(root: Root, ply: number) => string} */
export const moverAt = (root, ply) => colourName(root.game, sideOf(root, ply % 2 === 0));

/** @type {(playout: Playout, root: Root) => string} */
export function resultOf({ margin }, root) {
  const w = words().monteCarlo;
  return margin === 0 ? w.drawn : w.won(moverAt(root, Number(margin < 0)), Math.abs(margin));
}

/** @type {(playout: Playout, ply: number, root: Root) => string} */
function selection({ before, choices }, ply, root) {
  const w = words().monteCarlo;
  if (choices.length === 0) return w.stays;
  const { move, reason, rival } = choices[ply];
  const { mean, bonus, visits } = before[ply + 1];
  const other = childOf(before[ply], rival);
  return w.reasons[reason]({
    mover: moverAt(root, ply), move: moveName(move), visits: grouped(visits),
    sum: [decimal(mean), "+", decimal(bonus), "=", decimal(mean + bonus)].join(noBreakSpace),
    rival: rival ?? "", rivalMean: decimal(other?.mean ?? 0), rivalVisits: grouped(other?.visits ?? 0),
  });
}

/** @type {(stage: Stage, root: Root) => string} */
function happening({ kind, open, line, playout }, root) {
  const w = words().monteCarlo;
  if (!playout) {
    const played = childOf(open[0], line[0]);
    if (!played) return words().gameOver;
    const [visits, all] = [played.visits, open[0].visits].map(grouped);
    return w.end(moverAt(root, 0), moveName(line[0]), visits, all, decimal(played.mean));
  }
  const { expanded, rollout } = playout;
  const ply = open.length - 1;
  switch (kind) {
    case "select":
      return selection(playout, ply, root);
    case "expand":
      return expanded ? w.expands(moverAt(root, ply), moveName(expanded), lineOf(open[ply].untried ?? [])) : w.noChild;
    case "simulate":
      return `${rollout.length > 0 ? w.simulates(rollout.length) : w.noMoves} ${resultOf(playout, root)}.`;
    default:
      return w.backsUp(moverAt(root, 0), rewardOf(playout, 0), moverAt(root, 1), rewardOf(playout, 1));
  }
}

/** @type {(stage: Stage, root: Root) => string} names the step, and says what it does and why */
export function sentenceOfStage(stage, root) {
  const said = happening(stage, root);
  return stage.kind === "end" ? said : `${words().monteCarlo.steps[stage.kind]}. ${said}`;
}
