// The game on the board: bringing it there, changing it, and following what other tabs do to it.

import { api } from "./api.js";
import { whenever } from "./jobs.js";
import { text } from "./language.js";
import { forgetGame, isBegun, isPlayed, keepGame, keptGames, recallGame } from "./library.js";
import { atLatest, fresh, hasGame, state, update } from "./state.js";
import { keep, recall } from "./storage.js";
import { awaitsSaving, beginsWith, gameOf, lineKey, matchOf, merge, sameLine, withEnding } from "./tree.js";

/** @import {State} from "./state.js" */
/** @import {Change, Frame, Game, SetPuzzle} from "./types.js" */

/** @type {(frames: Map<string, Frame>, change: Change) => Map<string, Frame>} */
export function addFrames(frames, { match, known, frames: added }) {
  added.forEach((frame, index) => frames.set(lineKey(match.moves.slice(0, known + index)), frame));
  return frames;
}

/** @type {(game: Game, line: string[], frames: Map<string, Frame>, signal: AbortSignal) => Promise<void>} */
export async function loadLine(game, line, frames, signal) {
  if (!frames.has(lineKey(line))) addFrames(frames, await api.show(matchOf(game, line), signal));
}

/**
 * Every change to the game goes through here, and so into the browser's storage.
 * @param {Game} game
 * @param {Partial<State>} [view]
 */
export function commit(game, view) {
  const { merged, kept } = keepGame(game === state.game ? game : { ...game, touched: Date.now() });
  const behind = !sameLine(merged.moves, game.moves);
  const unsaved = state.unsaved.filter(({ id }) => id !== game.id);
  // An ending that is still to be saved stays so, even if it has been undone since.
  const waiting = [...state.unsaved.filter(({ id }) => id === game.id), merged].find(awaitsSaving);
  if (kept) state.problems.delete("storage");
  else if (game.id !== state.game.id) state.problems.set("storage", { message: () => text.notKept });
  update({ ...view, game: behind ? game : merged, newer: behind ? merged : null, unsaved: waiting ? [...unsaved, waiting] : unsaved });
}

/** @param {Game} game the one that is coming on the board */
function gameBefore(game) {
  const beforeReload = recallGame(recall("previous", "sessionStorage"));
  const candidates = [hasGame() ? state.game : null, state.previous, beforeReload, ...keptGames()];
  const games = candidates.filter((each) => each && !each.puzzle && each.id !== game.id);
  const previous = games.find((each) => each && isPlayed(each, state.usualStarts)) ?? null;
  keep("previous", previous?.id ?? null, "sessionStorage");
  return previous;
}

/** @type {(game: Game, frames: Map<string, Frame>, view?: Partial<State>) => void} */
function present(game, frames, view) {
  const left = state.game;
  const other = hasGame() && left.id !== game.id;
  if (other && !isBegun(recallGame(left.id) ?? left)) forgetGame(left.id);
  const line = view?.line ?? game.moves;
  commit({ ...game, over: Boolean(frames.get(lineKey(game.moves))?.over) },
    { ...fresh(), frames, line, ply: line.length, previous: gameBefore(game), ...view });
}

/** @param {Change} change a game that is new to this browser */
export const begin = (change) => present(gameOf(change.match), addFrames(new Map(), change));

/** @param {SetPuzzle} set one that is set a second time is another attempt, with another identity */
export function beginPuzzle({ change, puzzle }) {
  present({ ...gameOf(change.match), id: `${change.match.id}.${Date.now()}`, puzzle }, addFrames(new Map(), change));
}

/**
 * Brings back a game, with all that has been kept of it.
 * @type {(game: Game, signal: AbortSignal, view?: Partial<State>) => Promise<void>}
 */
export async function reopen(copy, signal, view) {
  const game = merge(copy, recallGame(copy.id) ?? copy);
  const frames = new Map();
  await loadLine(game, game.moves, frames, signal);
  await loadLine(game, view?.line ?? [], frames, signal);
  present(game, frames, view);
}

/** @param {AbortSignal} signal */
async function catchUp(signal) {
  const newer = /** @type {Game} */ (state.newer);
  await loadLine(newer, newer.moves, state.frames, signal);
  const view = atLatest() ? { line: newer.moves, ply: newer.moves.length, hint: null, notice: null }
    : beginsWith(newer.moves, state.line) && { line: newer.moves };
  // Only the tab that was last used lets the computer move, or each would make a move of its own.
  commit(merge(state.game, newer), { ...view, retry: null, paused: "elsewhere" });
}

/** @param {AbortSignal} signal */
async function save(signal) {
  const [game] = state.unsaved;
  const { earlier, apart } = await api.save(matchOf(game), signal);
  const saved = withEnding(game, earlier ? "earlier" : apart ? "apart" : "counted");
  state.unsaved = state.unsaved.filter(({ id }) => id !== game.id);
  if (game.id !== state.game.id) keepGame(saved);
  commit(game.id === state.game.id ? { ...state.game, endings: { ...saved.endings, ...state.game.endings } } : state.game);
}

export function keepGames() {
  state.unsaved = keptGames().filter(awaitsSaving);
  whenever(() => state.newer && `${state.newer.id} ${lineKey(state.newer.moves)}`, catchUp);
  whenever(() => state.unsaved[0] && `${state.unsaved[0].id} ${lineKey(state.unsaved[0].moves)}`, save);
  const look = () => hasGame() && recallGame(state.game.id) && commit(state.game);
  addEventListener("storage", look);
  addEventListener("pageshow", look);
}
