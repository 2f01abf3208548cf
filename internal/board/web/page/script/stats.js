// The player's results against the computer.

import { api } from "./api.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { byId, fill, html, table } from "./dom.js";
import { drawGraph } from "./graph.js";
import { keptList, pastList } from "./history.js";
import { act, whenever } from "./jobs.js";
import { opponentName, signed, text } from "./language.js";
import { newGame } from "./newgame.js";
import { state, update } from "./state.js";

/** @import {BoardStats, Results, Tally} from "./types.js" */

const headings = () => [text.winCount, text.drawCount, text.lossCount, text.meanMargin];

/** @param {Tally} tally */
const figures = ({ games, wins, draws, losses, resigned, meanMargin }) =>
  [...[wins, draws, losses].map(String), games > resigned ? signed(meanMargin, false) : "–"];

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
  const resigned = unaided.resigned + assisted.resigned;
  function click() {
    closeDialog();
    act(newGame({ game, size: String(size), mode: "computer", opponent }));
  }
  const tiles = figures(unaided).map((figure, index) =>
    html("div", {}, html("strong", {}, figure), html("span", { class: "muted" }, headings()[index])));
  return html("section", { class: "board-stats" },
    html("h3", {}, text.boardName(text.games[game], size)),
    unaided.games > 0 && html("div", { class: "tiles" }, ...tiles),
    resigned > 0 && html("p", { class: "muted" }, text.resignations(resigned)),
    html("div", { class: "advice" }, text.suits(opponentName(opponent)), html("button", { class: "primary", click }, text.play)),
    ...trendOf(trend),
    ...(unaided.games > 0 ? [html("h4", {}, text.unaided), resultsTable(unaided)] : []),
    ...(assisted.games > 0 ? [html("h4", {}, text.assisted), resultsTable(assisted)] : []));
}

/** How many past games are listed at first, and how many times more with each click. */
const firstListed = 10;
let listed = firstListed;

function showMore() {
  listed *= firstListed;
  update({});
}

/** @param {AbortSignal} signal */
async function draw(signal) {
  const { boards, file, skipped, games } = await api.stats(signal);
  const past = await api.history(listed, signal);
  fill(byId("stats"),
    ...boards.map(section),
    boards.length === 0 && html("p", {}, text.noGames),
    ...pastList(past.games, past.games.length < games && showMore),
    skipped > 0 && html("p", { class: "muted" }, text.unreadable(skipped)),
    html("p", { class: "muted" }, file ? text.keptIn(file) : text.keptInBrowser));
}

export function offerStats() {
  byId("open-stats").onclick = () => {
    listed = firstListed;
    fill(byId("kept"), ...keptList());
    fill(byId("stats"));
    openDialog("stats-dialog");
  };
  whenever(() => state.dialog === "stats-dialog" && `${listed} ${state.unsaved.length}`, draw);
}
