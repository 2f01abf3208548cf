// The root's visits as the playouts grow, beside each move's exact value.

import { html, svg, table } from "../../dom.js";
import { moveName, signed } from "../../language.js";
import { decimal, grouped, words } from "../words.js";
import { childOf } from "./stage.js";

/** @import {Exact, Outcome} from "../types.js" */

/** @typedef {{move: string, index: number, visits: number, margin?: number, worse: boolean}} Rival a root move */

const area = { left: 38, right: 318, top: 10, bottom: 216 };
const labelHeight = 15;
const colours = 6;

/**
 * The most visited first. It is worse if another is proved to have a better result.
 * @type {(outcome: Outcome, exact: Exact[]) => Rival[]}
 */
function rivalsOf({ moves, growth }, exact) {
  const last = growth[growth.length - 1];
  const best = Math.max(...exact.map(({ margin }) => Math.sign(margin ?? -1)));
  return moves.map((move, index) => {
    const margin = exact[index]?.margin ?? undefined;
    return { move, index, visits: last.visits[index], margin, worse: margin !== undefined && Math.sign(margin) < best };
  }).sort((a, b) => b.visits - a.visits || Number(b.move === last.move) - Number(a.move === last.move));
}

/**
 * By win, draw and loss, since the search cares for nothing else.
 * @type {(rivals: Rival[], move: string) => "right" | "fooled" | "unknown"}
 */
function verdictOn(rivals, move) {
  const { margin, worse } = /** @type {Rival} */ (rivals.find((rival) => rival.move === move));
  if (worse) return "fooled";
  return (margin ?? 0) > 0 || rivals.every((rival) => rival.margin !== undefined) ? "right" : "unknown";
}

/** @param {Rival} rival */
const classOf = ({ index, worse }) => `series-${index % colours}${worse ? " worse" : ""}`;

/** @param {Rival} rival */
const valueOf = ({ margin }) => (margin === undefined ? "" : signed(margin, true));

/** @type {(wanted: number[]) => number[]} moves labels apart, whose heights are given from the top down */
function spread(wanted) {
  let floor = area.top - labelHeight;
  const placed = wanted.map((y) => (floor = Math.max(y, floor + labelHeight)));
  return placed.map((y, index) => Math.min(y, area.bottom - (placed.length - 1 - index) * labelHeight));
}

/** @type {(outcome: Outcome, rivals: Rival[], now?: number) => SVGElement} now is the number of the playout in hand */
function plot({ growth }, rivals, now) {
  const w = words().monteCarlo;
  const last = growth[growth.length - 1].playouts;
  // Until every move has been tried, the shares show only the order of the draw.
  const first = last > rivals.length ? rivals.length : 1;
  const moments = growth.filter(({ playouts }) => playouts >= first);
  const most = Math.max(...moments.map(({ playouts, visits }) => Math.max(...visits) / playouts));
  const top = Math.ceil(10 * most) / 10;
  /** @param {number} playouts */
  const x = (playouts) =>
    area.left + (area.right - area.left) * (Math.log(playouts / first) / Math.log(last / first) || 0);
  /** @param {number} share */
  const y = (share) => area.bottom - ((area.bottom - area.top) * share) / top;

  const levels = [0, top / 2, top].flatMap((share) => [
    svg("path", { class: "axis", d: `M${area.left} ${y(share)}H${area.right}` }),
    svg("text", { x: area.left - 4, y: y(share) + 4, "text-anchor": "end" }, w.percent(Math.round(100 * share))),
  ]);
  const powers = [1, 10, 100, 1000, 10000, 100000]
    .filter((power) => power >= first && x(power) < area.right - 45 && power < last);
  const ticks = [...powers, last].flatMap((playouts) => [
    svg("path", { class: "axis", d: `M${x(playouts)} ${area.top}V${area.bottom}` }),
    svg("text", { x: x(playouts), y: area.bottom + 28, "text-anchor": "middle" }, grouped(playouts)),
  ]);
  const strip = moments.map(({ playouts, move }, at) => {
    const left = x(moments[at - 1]?.playouts ?? first);
    const width = x(playouts) - left + 0.5;
    return svg("rect", { class: verdictOn(rivals, move), x: left, y: area.bottom + 5, width, height: 8 });
  });
  const lines = rivals.map((rival) => svg("polyline", {
    class: classOf(rival),
    points: moments.map(({ playouts, visits }) => `${x(playouts)},${y(visits[rival.index] / playouts)}`).join(" "),
  }));
  const named = rivals.slice(0, Math.floor((area.bottom - area.top) / labelHeight) - 5);
  const labels = spread(named.map(({ visits }) => y(visits / last))).map((height, at) =>
    svg("text", { class: `label ${classOf(named[at])}`, x: area.right + 6, y: height + 4 },
      `${moveName(named[at].move)} ${valueOf(named[at])}`));
  return svg("svg", { class: "lab-plot", viewBox: "0 0 384 266", role: "img", "aria-label": w.growth },
    ...levels, ...ticks, ...strip, ...lines.reverse(), ...labels,
    now !== undefined &&
      svg("path", { class: "now", d: `M${x(Math.max(first, now))} ${area.top}V${area.bottom + 13}` }),
    svg("text", { x: (area.left + area.right) / 2, y: area.bottom + 45, "text-anchor": "middle" }, w.playouts));
}

/** @type {(rivals: Rival[]) => string} */
function verdict(rivals) {
  const w = words().monteCarlo;
  const [played] = rivals;
  const [best] = rivals.filter(({ margin }) => margin !== undefined)
    .sort((a, b) => Number(b.margin) - Number(a.margin));
  return {
    right: () => w.right(moveName(played.move), valueOf(played)),
    fooled: () => w.fooled(moveName(played.move), valueOf(played), moveName(best.move), valueOf(best)),
    unknown: () => w.unknown,
  }[verdictOn(rivals, played.move)]();
}

/**
 * exact is undefined while it is being proved.
 * @type {(outcome: Outcome, exact: Exact[] | undefined, now?: number) => Element[]}
 */
export function drawGrowth(outcome, exact, now) {
  const w = words().monteCarlo;
  if (outcome.growth.length === 0) return [html("p", {}, words().gameOver)];
  const rivals = rivalsOf(outcome, exact ?? []);
  const rows = rivals.map((rival) => {
    const child = childOf(outcome.line[0], rival.move);
    const name = html("b", { class: classOf(rival) }, moveName(rival.move));
    return [name, grouped(rival.visits), child ? decimal(child.mean) : "–", valueOf(rival) || "–"];
  });
  return [
    plot(outcome, rivals, now),
    html("p", { class: "lab-result" }, exact ? verdict(rivals) : w.proving),
    html("div", { class: "lab-scroll", tabindex: 0, role: "group", "aria-label": w.growth },
      table([words().move, w.visits, w.mean, w.exact], rows)),
    html("p", { class: "muted" }, rivals.some(({ margin }) => margin !== undefined) && w.plotNote),
  ];
}
