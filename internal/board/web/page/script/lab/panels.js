// The cards under the tree: node counts, scores by term, two strategies' choices, and the match.

import { html, table } from "../dom.js";
import { moveName, signed, text } from "../language.js";
import { terms } from "./settings.js";
import { figure, grouped, lineOf, words } from "./words.js";

/** @import {Choice, Choices, Count, Scores} from "./types.js" */

/** @param {number} value */
const lead = (value) => signed(value, true);

/** @type {(counts: Count[], chosen: Omit<Count, "nodes">) => HTMLElement} */
export function drawCounts(counts, chosen) {
  const w = words();
  /** @param {Count} count */
  function cell(count) {
    const { noPruning, order, deepening, nodes, more } = count;
    const sameSwitches = noPruning === chosen.noPruning && deepening === chosen.deepening
      && count.table === chosen.table;
    const current = sameSwitches && (noPruning || order === chosen.order);
    return html("span", { "aria-current": current && "true" }, (more ? "> " : "") + grouped(nodes));
  }
  /** @param {Count} count */
  const name = (count) =>
    (count.noPruning ? w.minimax : `α-β: ${w.orders[count.order]}`) + (count.table ? ` + ${w.hitMark}` : "");
  const rows = counts.flatMap((count, index) =>
    (count.deepening ? [] : [[name(count), cell(count), cell(counts[index + 1])]]));
  return table([w.method, w.oneSearch, w.deepening], rows);
}

/** @type {(scores: Scores, asked: {strategy: string, depth: number}) => HTMLElement[]} */
export function drawTerms({ moves, weights }, { strategy, depth }) {
  const w = words();
  if (!moves?.length) return [html("p", {}, moves ? w.gameOver : w.termsTooLarge)];
  const parts = weights ? terms : [];
  const rows = moves.map(({ move, value, line, leads }) => [
    html("span", {}, html("b", {}, moveName(move)), " ", html("small", {}, lineOf(line.slice(1)))),
    ...parts.map((term) => (weights && leads
      ? html("span", {}, html("small", {}, `${figure(weights[term])} × ${figure(leads[term])} = `), figure(weights[term] * leads[term]))
      : "–")),
    html("b", { "aria-current": value === moves[0].value && "true" }, figure(value)),
  ]);
  const heads = [w.move, ...parts.map((term) => text.terms[term][0]), w.score];
  const notes = [
    strategy !== "weighted" && w.ownFormula(text.strategies[strategy][0]),
    weights && w.termsNote(depth),
    weights && moves.some(({ leads }) => !leads) && w.endNote,
  ];
  return [
    html("div", { class: "lab-scroll", tabindex: 0, role: "group", "aria-label": w.weights }, table(heads, rows)),
    html("p", { class: "muted" }, notes.filter(Boolean).join(" ")),
  ];
}

/** @type {(choices: Choices) => HTMLElement[]} */
export function drawChoices({ medium, hard }) {
  const w = words();
  if (!medium || !hard) return [html("p", {}, w.noChoice)];
  /** @type {(strategy: string, choice: Choice, reason: string) => HTMLElement} */
  const card = (strategy, { moves }, reason) => html("div", {},
    html("h4", {}, `${text.strategies[strategy][0]}: ${moves[0]}`),
    html("p", {}, reason, moves.length > 1 && ` ${w.ties(moves.slice(1).join(", "))}`));
  const { line, value, leads } = hard.searched;
  const hardReason = leads ? w.hardReason(lineOf(line), lead(leads.territory), lead(leads.mobility), figure(value)) : w.hardEnds(lineOf(line), figure(value));
  const gap = value - medium.searched.value;
  return [
    html("div", { class: "lab-pair" },
      card("medium", medium, w.mediumReason(medium.influence[0], medium.influence[1], figure(medium.score))), card("hard", hard, hardReason)),
    html("p", {}, gap === 0 ? w.agree(medium.moves[0]) : w.differ(medium.moves[0], lineOf(medium.searched.line), figure(medium.searched.value), gap)),
  ];
}

/** @type {(margins: number[], games: number) => HTMLElement[]} */
export function drawMatch(margins, games) {
  /** @param {number} sign */
  const tally = (sign) => margins.filter((margin) => Math.sign(margin) === sign).length;
  const mean = margins.reduce((sum, margin) => sum + margin, 0) / Math.max(1, margins.length);
  const results = margins.map((margin) => html("li", { class: ["lost", "drawn", "won"][Math.sign(margin) + 1] }, lead(margin)));
  return [
    html("ol", { class: "lab-games" }, ...results),
    margins.length < games
      ? html("progress", { max: games, value: margins.length, "aria-label": words().match })
      : html("p", { class: "lab-result" }, words().result(tally(1), tally(0), tally(-1), signed(mean, false))),
  ];
}
