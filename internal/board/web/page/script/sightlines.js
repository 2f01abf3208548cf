// The eight lines from an empty cell to the towers that the server says it sees.

import { byId, refill, svg } from "./dom.js";

/** @import {Frame} from "./types.js" */

const directions = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

// In cells: a line starts clear of the numbers, and ends at a ring around the tower.
const clearance = 0.34;
const ring = 0.45;

/**
 * @param {Frame} frame
 * @param {number} index the cell to look from, or -1
 */
export function drawSightlines({ size, cells }, index) {
  const layer = byId("sightlines");
  const from = cells[index];
  if (!from?.influence) return refill(layer);
  layer.setAttribute("viewBox", `0 0 ${size} ${size}`);

  /** @param {number} at */
  const centre = (at) => [(at % size) + 0.5, Math.floor(at / size) + 0.5];
  const [x, y] = centre(index);
  const towers = cells.flatMap((cell, at) => (from.sources?.includes(cell.name) ? [{ side: cell.owner, at: centre(at) }] : []));

  // Lines that stay are not touched, since new ones would have the whole board painted again.
  return refill(layer, ...directions.flatMap(([dx, dy]) => {
    const step = Math.hypot(dx, dy);
    /** @type {(steps: number, kind: string) => SVGElement} */
    const line = (steps, kind) => svg("line", {
      class: kind, x1: x + (dx * clearance) / step, y1: y + (dy * clearance) / step, x2: x + dx * steps, y2: y + dy * steps,
    });
    const tower = towers.find(({ at }) => Math.sign(at[0] - x) === dx && Math.sign(at[1] - y) === dy);
    // The edge of the picture cuts off a line that meets no tower.
    if (!tower) return [line(size, "open")];
    const [cx, cy] = tower.at;
    const kind = `side-${tower.side}`;
    return [line((Math.hypot(cx - x, cy - y) - ring) / step, kind), svg("circle", { class: kind, cx, cy, r: ring })];
  }));
}
