// The course of a game: moves by people and by the computer, side lines, undo and hints.

import { api, Refusal } from "./api.js";
import { addFrames, commit, loadLine } from "./current.js";
import { act, whenever } from "./jobs.js";
import { explain, text } from "./language.js";
import { isPlayed } from "./library.js";
import {
  atLatest, canExplore, computerToMove, contested, frameAt, gameKey, isLegal, isPerson, onSideLine,
  personToMove, placeOf, shownFrame, shownMoves, state, update, watching,
} from "./state.js";
import { lineKey, lineThrough, matchOf, sameLine, withLines, withMainLine } from "./tree.js";

/** @import {BotNote, Change} from "./types.js" */

// Long enough, in milliseconds, to see one move land before the next.
export const replyPause = 400;
const watchPause = 800;

const calm = { clicked: "", retry: null, notice: null };

/**
 * Moves the main line on, or back. If it has changed since the request was made, the answer is only a side line.
 * @param {string[]} from the main line that the request brought
 * @param {Change & {note?: BotNote}} change
 * @param {boolean} follow whether the board goes to the latest position
 */
function advance(from, change, follow) {
  const { moves, assisted, source } = change.match;
  addFrames(state.frames, change);
  const note = change.note && { [lineKey(moves.slice(0, from.length + 1))]: change.note };
  const game = { ...state.game, assisted: assisted || state.game.assisted, notes: { ...state.game.notes, ...note } };
  if (!sameLine(from, game.moves)) return commit(withLines(game, moves));
  const next = withMainLine({ ...game, source }, moves, frameAt(moves.length, moves).over);
  const view = follow ? { ...calm, line: moves, ply: moves.length, hint: null } : { line: onSideLine() ? state.line : moves };
  return commit(next, { ...view, paused: watching() && state.paused });
}

/** Marks the game as one to count apart. Call it once help has been shown, not when it is asked for. */
export function takeHelp() {
  if (contested() && !state.game.assisted) commit({ ...state.game, assisted: true });
}

/** @type {(ply: number, line?: string[]) => void} */
export function goTo(ply, line = state.line) {
  const go = () => update({ ...calm, line, ply: Math.max(0, Math.min(ply, line.length)) });
  if (state.frames.has(lineKey(line))) go();
  else act((signal) => loadLine(state.game, line, state.frames, signal).then(go));
}

export const backToGame = () => goTo(Infinity, state.game.moves);

/**
 * A broken rule is said quietly, and anything else is a problem.
 * @param {unknown} error
 */
export function noteIfIllegal(error) {
  if (!(error instanceof Refusal && error.code.startsWith("illegal"))) throw error;
  update({ notice: () => explain(error) });
}

/** @type {(from: string[], cell: string, signal: AbortSignal) => Promise<void>} */
async function explore(from, cell, signal) {
  const change = await api.move({ ...matchOf(state.game, from), players: ["human", "human"] }, cell, signal);
  const { moves } = change.match;
  const line = lineThrough(state.game, moves);
  await loadLine(state.game, line, addFrames(state.frames, change), signal);
  commit(withLines(state.game, moves), { ...calm, line, ply: moves.length });
}

function whyNotNow() {
  if (shownFrame().over) return text.refusals.illegalOver;
  if (atLatest()) return text.notYourTurn;
  return contested() && !state.game.assisted ? text.earlierPosition : text.mustPass;
}

/** @param {string} cell */
export function place(cell) {
  if (state.busy) return;
  const inGame = personToMove();
  if (!inGame && !canExplore()) {
    const fen = shownFrame().fen;
    update({ notice: () => (shownFrame().fen === fen ? whyNotNow() : "") });
    return;
  }
  const from = shownMoves();
  if (isLegal(cell)) state.clicked = cell;
  /** @param {AbortSignal} signal */
  const play = async (signal) => advance(from, await api.move(matchOf(state.game, from), cell, signal), true);
  act((signal) => (inGame ? play(signal) : explore(from, cell, signal)).catch(noteIfIllegal));
}

export const canUndo = () =>
  !atLatest() ? onSideLine() : state.game.moves.some((move, ply) => move !== "pass" && isPerson(frameAt(ply).turn));

/** In a side line it steps back over that line's last placement, and leaves the main line alone. */
export function undo() {
  if (!canUndo() || state.busy) return;
  const { moves } = state.game;
  if (onSideLine()) goTo(shownMoves().findLastIndex((move) => move !== "pass"));
  else act(async (signal) => advance(moves, await api.undo(matchOf(state.game, moves), signal), true));
}

export const canResign = () => personToMove() && isPlayed(state.game, state.usualStarts);

export function resign() {
  const { moves } = state.game;
  act(async (signal) => advance(moves, await api.move(matchOf(state.game, moves), "resign", signal), true));
}

export const canHint = () => personToMove() || canExplore();

export function hint() {
  if (canHint()) update({ hint: { fen: shownFrame().fen, move: "" }, notice: null });
}

/** @param {AbortSignal} signal */
async function findHint(signal) {
  const { fen } = shownFrame();
  update({ hint: { fen, move: (await api.hint(placeOf(fen), signal)).move } });
  takeHelp();
}

/** @param {AbortSignal} signal */
async function playComputer(signal) {
  const { moves } = state.game;
  // The first pass of a run gets the usual pause, and the others none.
  const shutOut = moves.at(-1) === "pass" && moves.at(-3) === "pass";
  const pause = state.brisk || shutOut ? 0 : watching() ? watchPause : replyPause;
  const [change] = await Promise.all([api.reply(matchOf(state.game), false, signal), new Promise((done) => setTimeout(done, pause))]);
  if (!signal.aborted) advance(moves, change, atLatest());
}

/** Has Foothold make the move that a bot could not. */
export function standIn() {
  const { moves } = state.game;
  act(async (signal) => advance(moves, await api.reply(matchOf(state.game, moves), true, signal), true));
}

export let computerHasFailed = () => false;

export function runGames() {
  computerHasFailed = whenever(() => computerToMove() && !state.paused && !state.newer && gameKey(), playComputer);
  whenever(() => state.hint?.fen === shownFrame().fen && !state.hint.move && state.hint.fen, findHint);
}
