// Draws one line of a Monte Carlo tree: each row holds one node's moves.

import { svg } from "../../dom.js";
import { moveName } from "../../language.js";
import { projectorZoom } from "../drawing.js";
import { decimal, grouped, sideOf, words } from "../words.js";
import { childOf, moverAt, resultOf, rewardOf } from "./stage.js";

/** @import {PlayoutNode} from "../types.js" */
/** @import {Root} from "../words.js" */
/** @import {Stage} from "./stage.js" */

// In pixels, before the drawing is scaled to its room.
const slot = 66;
const lineHeight = 15;
const boxHeight = 4 * lineHeight + 8;
const rowHeight = boxHeight + 38;
const rootHeight = 38;
const captionWidth = 92;
const leastScale = 0.85;

/** @type {(ply: number) => number} the top of the boxes of the moves that are made so many plies from the root */
const topOf = (ply) => rootHeight + (ply + 1) * rowHeight - boxHeight - 4;

/** @type {(root: Root, ply: number) => string} */
const sideClass = (root, ply) => `side-${sideOf(root, ply % 2 === 0)}`;

/** @type {(node: PlayoutNode) => string[]} */
const movesOf = ({ children = [], untried = [] }) => [...children.map(({ move }) => move ?? ""), ...untried].sort();

/** @type {(lines: string[], x?: number) => SVGElement[]} */
const stack = (lines, x = 0) =>
  lines.map((line, index) => svg("text", { class: "figure", x, y: (index + 1) * lineHeight + 1 }, line));

/** @type {(node: PlayoutNode) => string[]} */
const figuresOf = ({ visits, mean, bonus }) =>
  [grouped(visits), decimal(mean), `+${decimal(bonus)}`, decimal(mean + bonus)];

/** @type {(stage: Stage, ply: number, move: string, root: Root, x: number) => SVGElement} */
function drawMove({ kind, open, line, playout }, ply, move, root, x) {
  const child = childOf(open[ply], move);
  const taken = move === line[ply];
  const credited = taken && kind === "backUp" && playout;
  const current = taken && (kind === "end" ? ply === 0 : credited || ply === line.length - 1);
  const states = [taken && "on-path", current && "current", !child && !taken && "untried"].filter(Boolean).join(" ");
  return svg("g", { class: `lab-node ${sideClass(root, ply)} ${states}`, transform: `translate(${x} ${topOf(ply)})` },
    svg("text", { class: "move", y: -5 }, moveName(move),
    credited && svg("tspan", { class: "credit" }, ` +${rewardOf(playout, ply)}`)),
    svg("rect", { x: 3 - slot / 2, width: slot - 6, height: boxHeight, rx: 6 }),
    ...(child || taken ? stack(child ? figuresOf(child) : ["0"]) : []));
}

/** @type {(stage: Stage, root: Root, scale: number, height: number) => SVGElement} names the rows and their figures */
function drawCaptions({ open }, root, scale, height) {
  const w = words().monteCarlo;
  const rows = open.map((_, ply) => svg("g", { class: sideClass(root, ply), transform: `translate(0 ${topOf(ply)})` },
    svg("text", { class: "mover", x: 8, y: -5 }, moverAt(root, ply)), ...stack([w.visits, w.mean, w.bonus, w.sum], 8)));
  return svg("svg", { viewBox: `0 0 ${captionWidth} ${height}`, width: captionWidth * scale, height: height * scale },
    svg("text", { class: "figure", x: 8, y: 25 }, w.visits), ...rows);
}

/**
 * room is the width to fill, in pixels.
 * @type {(stage: Stage, root: Root, room: number) => {picture: SVGElement, captions: SVGElement}}
 */
export function drawStage(stage, root, room) {
  const { kind, open, line, playout } = stage;
  const rows = open.map(movesOf);
  const width = Math.max(3, ...rows.map((row) => row.length)) * slot;
  const scale = Math.max(leastScale, Math.min(innerWidth / 420, 1) * projectorZoom());
  const fullWidth = Math.max(width, Math.floor(room / scale) - captionWidth - 2);

  let from = { x: fullWidth / 2, y: rootHeight - 4 };
  const edges = [];
  const boxes = [svg("g", { class: `lab-node on-path side-${root.turn}`, transform: `translate(${from.x} 6)` },
    svg("rect", { x: -slot / 2, width: slot, height: rootHeight - 10, rx: 6 }),
      svg("text", { y: 19 }, grouped(open[0].visits)))];
  for (const [ply, row] of rows.entries()) {
    const left = Math.max(0, Math.min(from.x - (row.length * slot) / 2, fullWidth - row.length * slot));
    /** @param {string} move */
    const xOf = (move) => left + (row.indexOf(move) + 0.5) * slot;
    for (const move of row) {
      const look = move === line[ply] ? "on-path" : childOf(open[ply], move) ? "" : "untried";
      edges.push(svg("path", { class: `lab-edge ${look}`, d: `M${from.x} ${from.y}L${xOf(move)} ${topOf(ply) - 19}` }));
      boxes.push(drawMove(stage, ply, move, root, xOf(move)));
    }
    from = { x: xOf(line[ply]), y: topOf(ply) + boxHeight };
  }
  let height = from.y + 8;
  if (playout && (kind === "simulate" || kind === "backUp")) {
    const margin = 1.5 * slot;
    const x = Math.max(margin, Math.min(from.x, fullWidth - margin));
    edges.push(svg("path", { class: "lab-edge rollout", d: `M${from.x} ${from.y}q10 5 0 10t0 10t0 10` }));
    boxes.push(svg("text", { class: "lab-ending current", x, y: from.y + 48 }, resultOf(playout, root)));
    height += 50;
  }
  const size = { viewBox: `0 0 ${fullWidth} ${height}`, width: fullWidth * scale, height: height * scale };
  const picture = svg("svg", { ...size, "aria-hidden": "true" }, ...edges, ...boxes);
  return { picture, captions: drawCaptions(stage, root, scale, height) };
}
