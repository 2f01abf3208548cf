// Analysis of the position on the board: a quick look first, then deeper ones.

import { api } from "./api.js";
import { byId, html, inputById, piece, refill, table } from "./dom.js";
import { takeHelp } from "./game.js";
import { whenever } from "./jobs.js";
import { colourName, moveName, signed, text } from "./language.js";
import { contested, onChange, placeOf, shownAnalysis, shownFrame, state, update } from "./state.js";

/** @import {Analysis} from "./types.js" */

// The engine turns an effort into a time.
const usualEffort = 2;
const greatestEffort = 3;

const longestLine = 14;

/** @param {AbortSignal} signal */
async function analyse(signal) {
  const { fen } = shownFrame();
  const done = shownAnalysis();
  let final = done?.final;
  for (let effort = done ? done.effort + 1 : 0; !final && effort <= (state.effort ?? -1); effort++) {
    const analysis = await api.analyse(placeOf(fen), effort, signal);
    final = analysis.final;
    update({ analysis: { ...analysis, fen, effort } });
    takeHelp();
  }
}

/** @param {number} side */
function sideMark(side) {
  const { game } = state.game;
  const name = colourName(game, side);
  return html("span", { role: "img", "aria-label": name, title: name }, piece(game, side));
}

/** @param {Analysis & {effort: number}} analysis */
function headline({ moves, depth, final, effort }) {
  const { turn, margin } = shownFrame();
  const { score, exact } = moves[0] ?? { score: margin, exact: true };
  const working = !final && effort < (state.effort ?? 0);
  return html("div", { class: "verdict", "aria-busy": String(working) },
    html("strong", {}, piece(state.game.game, turn), ` ${signed(score, exact)}`),
    html("span", { class: "muted" },
      text.forSide(colourName(state.game.game, turn)), html("br"), exact ? `✓ ${text.exact}` : text.depth(depth), working && " …"),
    !working && !final && effort < greatestEffort
      && html("button", { id: "deeper", class: "small", click: () => update({ effort: greatestEffort }) }, text.deeper));
}

/** @param {string[]} line */
function bestLine(line) {
  const [first, ...rest] = line.slice(0, longestLine).map(moveName);
  return html("p", { class: "best-line" },
    html("span", { class: "muted" }, `${text.bestLine} `), html("b", {}, first), ` ${rest.join(" ")}`, line.length > longestLine && " …");
}

/** @param {Analysis} analysis */
function termsTable({ terms }) {
  const names = /** @type {const} */ (["territory", "mobility", "connectivity", "expansion"]);
  return table(["", sideMark(0), sideMark(1)], names.map((name) =>
    [html("span", { title: text.terms[name][1] }, text.terms[name][0]), ...terms.map((side) => String(side[name]))]));
}

function draw() {
  const panel = byId("analysis");
  const analysis = shownAnalysis();
  const on = state.effort !== null && !state.retry;
  inputById("analyse").checked = state.effort !== null;
  // Holding the height while the next position is analysed keeps the cards below still.
  panel.style.minHeight = on && !analysis ? `${panel.offsetHeight}px` : "";
  if (analysis) return refill(panel, headline(analysis), analysis.moves[0] && bestLine(analysis.moves[0].line), termsTable(analysis));
  const note = on ? text.searching : contested() && !state.game.assisted && text.analysisCounts;
  return refill(panel, note && html("p", { class: "muted" }, note));
}

export function showAnalysis() {
  inputById("analyse").onchange = () => update({ effort: inputById("analyse").checked ? usualEffort : null });
  onChange(() => {
    // The deepest look is for the one position where it was asked for.
    if (state.effort === greatestEffort && !shownAnalysis()) state.effort = usualEffort;
    draw();
  });
  whenever(() => state.effort !== null && !state.retry && `${state.effort} ${shownFrame().fen}`, analyse);
}
