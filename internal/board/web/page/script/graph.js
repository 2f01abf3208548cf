// A line graph about zero, for a game's score and for a player's margins.

import { svg } from "./dom.js";

const height = 104;
const inset = 7;
const labelRoom = 16;

/**
 * @typedef {object} Graph
 * @property {number[]} values
 * @property {string} label
 * @property {number} width
 * @property {number} [slots] how many values there will be in the end
 * @property {number} [first] the slot of the first value
 * @property {string[]} [sides] the names of who leads above the line, and below
 * @property {number[]} [dots] the slots to mark
 * @property {number} [cursor]
 * @property {(index: number) => void} [pick]
 */

/** @param {Graph} graph */
export function drawGraph({ values, label, width, slots = values.length, first = 0, sides, dots = [], cursor, pick }) {
  const reach = Math.ceil(Math.max(4, ...values.map(Math.abs)));
  const spacing = (width - 2 * inset) / Math.max(1, slots - 1);
  /** @param {number} index */
  const x = (index) => inset + index * spacing;
  /** @param {number} value */
  const y = (value) => height / 2 - (value / reach) * (height / 2 - labelRoom);
  const points = values.map((value, index) => `${x(first + index)},${y(value)}`).join(" ");

  /** @param {number} half 0 above the line and 1 below; the inner picture clips the area to it */
  function area(half) {
    const top = (half * height) / 2;
    const outline = `${x(first)},${y(0)} ${points} ${x(first + values.length - 1)},${y(0)}`;
    return svg("svg", { y: top, width, height: height / 2, viewBox: `0 ${top} ${width} ${height / 2}` },
      svg("polygon", { class: sides ? `area side-${half}` : "area", points: outline }));
  }

  /** @param {PointerEvent & {currentTarget: Element}} event */
  function pointerdown(event) {
    const box = event.currentTarget.getBoundingClientRect();
    pick?.(Math.round((((event.clientX - box.left) / box.width) * width - inset) / spacing));
  }

  return svg("svg", { class: "graph", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label, "data-slots": slots, pointerdown },
    area(0), area(1),
    svg("line", { class: "zero", x2: width, y1: y(0), y2: y(0) }),
    cursor !== undefined && svg("line", { class: "cursor", x1: x(cursor), x2: x(cursor), y2: height }),
    svg("polyline", { class: "curve", points }),
    ...dots.map((index) => svg("circle", { cx: x(index), cy: y(values[index - first]), r: 2.8 })),
    svg("text", { x: inset, y: 12 }, sides ? `${sides[0]} +${reach}` : `+${reach}`),
    svg("text", { x: inset, y: height - 4 }, sides ? `${sides[1]} +${reach}` : `−${reach}`));
}
