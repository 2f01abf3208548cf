// The games that this browser keeps. Each has a key of its own and is merged, never overwritten, so that tabs cannot undo each other's work.

import { keep, keysFrom, recall } from "./storage.js";
import { gameOf, lineKey, merge, withEnding } from "./tree.js";

/** @import {Game} from "./types.js" */

const folder = "games.";

/** @type {(kept: any) => kept is Game} */
export const isGame = (kept) => kept?.version === 1 && [kept.moves, kept.branches, kept.players].every(Array.isArray);

/** @param {string} id */
export function recallGame(id) {
  const kept = recall(folder + id);
  return isGame(kept) ? kept : null;
}

/** The latest first. */
export const keptGames = () => keysFrom(folder).map((key) => recall(key)).filter(isGame).sort((a, b) => b.touched - a.touched);

/** @type {(key: string, value: any) => unknown} two tabs may hold the same keys in different orders */
const sorted = (_, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value);

/**
 * @param {Game} game
 * @returns {{merged: Game, kept: boolean}} the game with whatever other tabs have added, and whether the browser holds it
 */
export function keepGame(game) {
  if (game.puzzle) return { merged: game, kept: true };
  const stored = recallGame(game.id);
  const merged = stored ? merge(game, stored) : game;
  const write = () => keep(folder + game.id, merged);
  return { merged, kept: JSON.stringify(merged, sorted) === JSON.stringify(stored, sorted) || write() || (dropNotes(game.id) && write()) };
}

/**
 * Makes room: only a bot's output is large enough to fill the storage.
 * @param {string} spared the id of the game that keeps its own
 */
function dropNotes(spared) {
  const noted = keptGames().filter(({ id, notes }) => id !== spared && Object.keys(notes).length > 0);
  for (const game of noted) keep(folder + game.id, { ...game, notes: {} });
  return noted.length > 0;
}

/** @param {Game} game whether there is anything in it to lose */
export const isBegun = (game) => game.moves.length > 0 || game.branches.length > 0 || game.assisted;

/**
 * Whether anyone has put anything into a game. The computer's first move, or a look at the analysis, is nothing.
 * @param {Game} game
 * @param {string[]} usualStarts
 */
export function isPlayed({ start, moves, branches, players }, usualStarts) {
  const computerOpens = players[0] !== "human" && players[1] === "human";
  return !usualStarts.includes(start) || branches.length > 0 || moves.length > Number(computerOpens);
}

/** @param {string} id */
export const forgetGame = (id) => keep(folder + id, null);

/** Takes in the one game that the first release kept, for the browser and for this tab. */
export function adoptOldGames() {
  for (const store of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    const old = recall("game", store);
    if (!Array.isArray(old?.match?.moves)) continue;
    const game = { ...gameOf(old.match), revision: old.match.moves.length, touched: Date.now() + Number(store === "sessionStorage") };
    const saved = old.saved === `${game.id} ${lineKey(game.moves).replaceAll(" ", ",")}`;
    if (keepGame(saved ? withEnding({ ...game, over: true }, "counted") : game).kept) keep("game", null, store);
  }
}
