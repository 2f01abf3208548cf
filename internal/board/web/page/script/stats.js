// The player's results against the computer.

import { api } from "./api.js";
import { byId, dialogById, fill, html, table } from "./dom.js";
import { drawGraph } from "./graph.js";
import { explain, opponentName, signed, text } from "./language.js";
import { startGame } from "./newgame.js";

/** @import {BoardStats, Results, Tally} from "./types.js" */

const dialog = dialogById("stats-dialog");

const headings = () => [text.winCount, text.drawCount, text.lossCount, text.meanMargin];

/** @param {Tally} tally */
const figures = ({ wins, draws, losses, meanMargin }) => [...[wins, draws, losses].map(String), signed(meanMargin, false)];

/** @param {Results} results */
function resultsTable({ opponents, colours }) {
  const rows = [...opponents, ...colours].map((row) =>
    [row.opponent ? opponentName(row.opponent) : text.allOpponents, text.colours[row.colour ?? ""], ...figures(row)]);
  const heads = headings().map((title, index) => html("abbr", { title }, text.shortHeadings[index]));
  return html("div", { class: "scrolls" }, table([text.opponent, text.yourColour, ...heads], rows));
}

/** @param {BoardStats["trend"]} trend */
function trendOf({ margins, recent, earlier }) {
  if (margins.length < 2) return [];
  const before = earlier.games > 0 && ` ${text.earlier(earlier.games, signed(earlier.meanMargin, false))}`;
  return [
    html("h4", {}, text.trend),
    html("p", { class: "muted" }, text.recent(recent.games, signed(recent.meanMargin, false)), before),
    drawGraph({ values: margins, label: text.trend, width: byId("stats").clientWidth, dots: [...margins.keys()] }),
  ];
}

/** @param {BoardStats} board */
function section({ game, size, unaided, assisted, trend, nextLevel }) {
  const opponent = `level-${nextLevel}`;
  function click() {
    dialog.close();
    startGame({ game, size: String(size), mode: "computer", opponent });
  }
  const tiles = figures(unaided).map((figure, index) =>
    html("div", {}, html("strong", {}, figure), html("span", { class: "muted" }, headings()[index])));
  return html("section", { class: "board-stats" },
    html("h3", {}, text.boardName(text.games[game], size)),
    unaided.games > 0 && html("div", { class: "tiles" }, ...tiles),
    html("div", { class: "advice" }, text.suits(opponentName(opponent)), html("button", { class: "primary", click }, text.play)),
    ...trendOf(trend),
    ...(unaided.games > 0 ? [html("h4", {}, text.unaided), resultsTable(unaided)] : []),
    ...(assisted.games > 0 ? [html("h4", {}, text.assisted), resultsTable(assisted)] : []));
}

async function open() {
  const panel = byId("stats");
  fill(panel);
  dialog.showModal();
  try {
    const { boards, file, skipped } = await api.stats();
    fill(panel,
      ...boards.map(section),
      boards.length === 0 && html("p", {}, text.noGames),
      skipped > 0 && html("p", { class: "muted" }, text.unreadable(skipped)),
      html("p", { class: "muted" }, text.keptIn(file)));
  } catch (error) {
    fill(panel, html("p", {}, explain(error)));
  }
}

export function offerStats() {
  byId("open-stats").onclick = open;
}
