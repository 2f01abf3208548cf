// The lists of games in Statistics: those that were counted, and the others that this browser keeps.

import { api } from "./api.js";
import { reopen } from "./current.js";
import { closeDialog } from "./dialogs.js";
import { html, piece } from "./dom.js";
import { act } from "./jobs.js";
import { opponentName, signed, text } from "./language.js";
import { isBegun, keptGames, recallGame } from "./library.js";
import { state } from "./state.js";
import { counts, gameOf, isCounted, lineKey, sameLine, withEnding } from "./tree.js";

/** @import {Game, Match, PastGame} from "./types.js" */

/** @type {(game: Game, reviewing?: boolean) => void} */
export function openGame(game, reviewing = false) {
  act(async (signal) => {
    await reopen(game, signal, { reviewing, paused: !game.players.includes("human") && "here" });
    closeDialog();
  });
}

/** @type {(title: string, about: (string | Node | false)[], button: HTMLElement) => HTMLElement} */
const row = (title, about, button) =>
  html("li", {}, html("span", {}, html("strong", {}, title), html("br"), html("span", { class: "muted" }, ...about)), button);

/** @param {Date} date */
const dayOf = (date) => date.toLocaleDateString(document.documentElement.lang);

/** @param {string} tag a PGN's date, which stays as it is if any of it is unknown */
function recordedDay(tag) {
  const date = new Date(`${tag.replaceAll(".", "-")}T12:00`);
  return Number.isNaN(date.getTime()) ? tag : dayOf(date);
}

/** @param {Game} game */
function keptRow(game) {
  const { id, players, source, start, moves, over, touched } = game;
  const names = players.map((player, side) => (player === "human" ? source?.names[side] || text.person : opponentName(player)));
  const date = dayOf(new Date(touched));
  return row(names.join(" – "), [[text.boardName(text.games[game.game], start.split("/").length), text.plies(moves.length), date].join(" · ")],
    html("button", { id: `kept-${id}`, class: "small", click: () => openGame(game) }, over ? text.open : text.resume));
}

/**
 * A game that has since gone another way keeps its main line. The counted line opens beside it, as a loaded record would.
 * @param {Match} match
 */
function gameToReview(match) {
  const unchanged = match.id && sameLine((recallGame(match.id) ?? match).moves, match.moves);
  if (unchanged) return withEnding(gameOf(match, true), match.assisted ? "apart" : "counted");
  const names = match.players.map((player) => (player === "human" ? text.you : opponentName(player)));
  const id = `${match.id} ${match.start} ${lineKey(match.moves)}`;
  return gameOf({ ...match, id, players: ["human", "human"], source: { names, result: "", termination: "" } }, true);
}

/** @type {(past: PastGame, index: number) => HTMLElement} */
function pastRow({ match, size, date, margin }, index) {
  const side = match.players.indexOf("human");
  const about = [text.boardName(text.games[match.game], size), recordedDay(date), match.assisted && text.withHelp].filter(Boolean).join(" · ");
  const button = html("button", { id: `past-${index}`, class: "small", click: () => openGame(gameToReview(match), true) }, text.reviewGame);
  const result = match.moves.at(-1) === "resign" ? text.youResigned : signed(margin, true);
  const item = row(`${result} · ${opponentName(match.players[1 - side])}`, [piece(match.game, side), ` ${about}`], button);
  item.dataset.game = match.game;
  return item;
}

/** The games of this browser that the statistics do not have. */
export function keptList() {
  const games = keptGames().filter((game) =>
    game.id !== state.game.id && isBegun(game) && !(counts(game) && isCounted(game)));
  return games.length > 0 ? [html("h3", {}, text.keptGames), html("ul", { id: "kept-games", class: "games" }, ...games.map(keptRow))] : [];
}

/** @param {AbortSignal} signal */
async function download(signal) {
  const { pgn } = await api.archive(signal);
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  html("a", { href, download: "games.pgn" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(games: PastGame[], showMore: (() => void) | false) => HTMLElement[]} */
export const pastList = (games, showMore) => (games.length === 0 ? [] : [
  html("h3", {}, text.pastGames),
  html("ul", { id: "past-games", class: "games" }, ...games.map(pastRow)),
  html("div", { class: "actions" },
    showMore && html("button", { id: "more-games", click: showMore }, text.showMore),
    html("button", { id: "download", click: () => act(download) }, text.savePGN)),
]);
