// Draws the tree as it stands after a step.

import { html, piece, svg } from "../dom.js";
import { moveName } from "../language.js";
import { inHand } from "./steps.js";
import { figure, sideOf, valueOf, words } from "./words.js";

/** @import {Step, Visit} from "./steps.js" */
/** @import {Root} from "./words.js" */

/** @typedef {{visit: Visit, cut?: boolean, x: number, children: Spot[]}} Spot a node's place in slots from the left, or that of its cut moves */

// In pixels, before the drawing is scaled to its room.
const leastRowHeight = 88;
const boxHeight = 32;
const mostScale = 1.5;
const leastScale = 0.75;

/** A drawing grows with a projector's screen, as the type does. */
export const projectorZoom = () => Math.max(1, Math.min(innerWidth / 1280, innerHeight / 760, 1.4));

/** @type {(visit: Visit) => Spot[]} */
const spotsUnder = (visit) => [
  ...visit.children.map((child) => ({ visit: child, x: 0, children: [] })),
  ...(visit.node.children && visit.node.cut ? [{ visit, cut: true, x: 0, children: [] }] : []),
];

/** @type {(root: Visit) => {top: Spot, slots: number}} gives each leaf a slot of its own */
function layOutWhole(root) {
  let slots = 0;
  /** @param {Spot} spot */
  function place(spot) {
    spot.children = spot.cut ? [] : spotsUnder(spot.visit);
    spot.children.forEach(place);
    const [first, last] = [spot.children[0], spot.children.at(-1)];
    spot.x = last ? (first.x + last.x) / 2 : slots++;
  }
  const top = { visit: root, x: 0, children: [] };
  place(top);
  return { top, slots };
}

/** @type {(visit: Visit) => number} */
const widestRow = (visit) => Math.max(1, spotsUnder(visit).length, ...visit.children.map(widestRow));

/** @type {(path: Visit[]) => {top: Spot, slots: number}} opens only the nodes of one path, so that each row holds one node's moves */
function layOutPath(path) {
  const rows = path.map(spotsUnder);
  const slots = widestRow(path[0]); // of any path, so that the drawing keeps its size from step to step
  /** @type {Spot} */
  const top = { visit: path[0], x: (slots - 1) / 2, children: [] };
  let parent = top;
  rows.forEach((row, ply) => {
    const left = Math.max(0, Math.min(parent.x - (row.length - 1) / 2, slots - row.length));
    parent.children = row.map((spot, index) => Object.assign(spot, { x: left + index }));
    parent = row.find((spot) => spot.visit === path[ply + 1]) ?? parent;
  });
  return { top, slots };
}

/** @type {(visit: Visit) => number} the most characters in a value at or under it */
const widestValue = (visit) => Math.max(valueOf(visit.node).length, ...visit.children.map(widestValue));

/** @type {(visit: Visit) => Visit[]} */
function bestLine(visit) {
  const next = visit.children.find(({ node }) => node.value === visit.node.value);
  return next ? [visit, ...bestLine(next)] : [visit];
}

/**
 * @param {Step} step
 * @param {number} at its number
 * @param {{root: Root, pruning: boolean, whole: boolean, room: {width: number, height: number}}} view
 */
export function drawTree(step, at, { root, pruning, whole, room }) {
  const first = step.stack[0].visit;
  const path = step.kind === "end" ? bestLine(first) : step.stack.map(({ visit }) => visit);
  const slot = Math.max(46, 13 * widestValue(first) + 12);
  let layout = layOutWhole(first);
  const folded = !whole && layout.slots * slot * leastScale > room.width;
  if (folded) layout = layOutPath(path);
  const rows = step.iteration.drawnDepth + 1;
  const zoom = projectorZoom();
  const fits = Math.min(room.width / (layout.slots * slot), room.height / (rows * leastRowHeight));
  const scale = Math.max(leastScale, Math.min(fits, zoom * mostScale, (zoom * 5) / rows));
  const roomyRow = Math.min(leastRowHeight * zoom * Math.min(1.1, 4.6 / rows), room.height / rows);
  const rowHeight = Math.max(leastRowHeight, roomyRow / scale);

  /** @type {SVGElement[]} */
  const edges = [];
  /** @type {SVGElement[]} */
  const boxes = [];
  /** @type {(spot: Spot, ply: number) => number[]} */
  const centre = ({ x }, ply) => [(x + 0.5) * slot, (ply + 0.5) * rowHeight];

  /** @type {(spot: Spot, ply: number, from?: number[]) => void} */
  function draw(spot, ply, from) {
    const { visit, cut } = spot;
    const { node } = visit;
    const [x, y] = centre(spot, ply);
    const reached = at >= (cut ? visit.settled : visit.entered);
    const classes = [cut && "cut", !reached && "unreached", !cut && path.includes(visit) && "on-path"].filter(Boolean).join(" ");
    if (from) edges.push(svg("path", { class: `lab-edge ${classes}`, d: `M${from[0]} ${from[1] + boxHeight / 2}L${x} ${y - boxHeight - 4}` }));
    const soFar = step.stack[ply]?.visit === visit && step.stack[ply].best;
    const value = at >= visit.settled ? valueOf(node) : soFar ? figure(soFar.value) : "";
    const hidden = !cut && spot.children.length === 0 && node.nodes > 1 && at >= visit.settled;
    const hit = node.hit && reached;
    const current = visit === inHand(step).visit && Boolean(cut) === (step.kind === "cut");
    const states = [at < visit.settled && "open", current && "current", hit && "hit"];
    boxes.push(svg("g", {
      class: `lab-node side-${sideOf(root, node.max)} ${classes} ${states.filter(Boolean).join(" ")}`,
      transform: `translate(${x} ${y})`, "data-step": visit.settled,
    },
    svg("text", { class: "move", y: -boxHeight / 2 - 5 }, cut ? `×${node.cut?.length}` : moveName(node.move ?? "")),
    svg("rect", { x: 3 - slot / 2, y: -boxHeight / 2, width: slot - 6, height: boxHeight, rx: node.max ? 4 : boxHeight / 2 }),
    cut ? svg("path", { d: "M-6 -6L6 6M6 -6L-6 6" }) : svg("text", { class: "value", y: 6 }, value),
    hit && svg("text", { class: "more", y: boxHeight / 2 + 14 }, words().hitMark),
    hidden && svg("text", { class: "more", y: boxHeight / 2 + 14 }, `(${node.nodes - 1})`)));
    for (const child of spot.children) draw(child, ply + 1, [x, y]);
  }
  draw(layout.top, 0);

  const [width, height] = [layout.slots * slot, rows * rowHeight];
  const size = { width: Math.floor(width * scale), height: Math.floor(height * scale) };
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, ...size, "aria-hidden": "true" }, ...edges, ...boxes);
  return { picture, folded, plies: Array.from({ length: rows }, (_, ply) => plyLabel(step, ply, root, pruning)) };
}

/** @type {(step: Step, ply: number, root: Root, pruning: boolean) => HTMLElement} who moves in a row, and the window of its open node */
function plyLabel(step, ply, root, pruning) {
  const max = ply % 2 === 0;
  const frame = step.stack[ply];
  /** @type {(end: "alpha" | "beta", letter: string) => HTMLElement} */
  const limit = (end, letter) =>
    html("span", { class: frame === inHand(step) && step.moved === end && "moved" }, `${letter} ${figure(frame[end].value)}`);
  const name = ply === step.iteration.depth ? words().leaves : max ? "MAX" : "MIN";
  return html("div", {},
    html("strong", {}, ply < step.iteration.depth && piece(root.game, sideOf(root, max)), name),
    frame && pruning && html("p", { class: "lab-window" }, limit("alpha", "α"), limit("beta", "β")));
}
