// The course of a game: moves by people and by the computer, undo, hints and saving.

import { api, Refusal } from "./api.js";
import { act, report, whenever } from "./jobs.js";
import { explain, text } from "./language.js";
import {
  againstComputer, atLatest, canExplore, computerToMove, contested, fresh, gameKey, isLegal, isPerson, latestFrame,
  onChange, personToMove, placeOf, shownFrame, shownLine, state, update, watching,
} from "./state.js";
import { keep } from "./storage.js";

/** @import {Change, Line} from "./types.js" */

// Long enough, in milliseconds, to see one move land before the next.
const replyPause = 400;
const watchPause = 800;

/** @type {(line: Line, change: Change) => Line} */
const changed = (line, { match, frames, known }) => ({ match, frames: [...line.frames.slice(0, known), ...frames] });

/** @param {Line} game */
export function begin(game) {
  update({ ...fresh(), game, ply: game.frames.length - 1 });
}

/**
 * @param {Change} change
 * @param {boolean} follow whether the board goes to the latest position
 */
function advance(change, follow) {
  // Help may have been taken while the request was under way.
  change.match.assisted ||= state.game.match.assisted;
  const game = changed(state.game, change);
  const view = follow && { ply: game.frames.length - 1, aside: null, retry: null, hint: null, notice: null };
  update({ game, clicked: "", ...view });
}

/** Marks the game as one to count apart. */
export function takeHelp() {
  if (contested()) update({ game: { ...state.game, match: { ...state.game.match, assisted: true } } });
}

/** @param {number} ply */
export function goTo(ply) {
  const within = Math.max(0, Math.min(ply, shownLine().frames.length - 1));
  const aside = state.aside && within > state.aside.fork ? state.aside : null;
  update({ ply: within, aside, clicked: "", retry: null, notice: null });
}

export function backToGame() {
  update({ ply: state.aside?.fork ?? state.game.frames.length - 1, aside: null, retry: null, notice: null });
}

/** @param {string} cell */
export function place(cell) {
  const inGame = personToMove();
  if (state.busy || !(inGame || canExplore())) return;
  const { ply } = state;
  const line = shownLine();
  const fork = state.aside?.fork ?? ply;
  if (!inGame && line.match.moves[ply] === cell) {
    goTo(ply + 1);
    return;
  }
  if (isLegal(cell)) state.clicked = cell;
  act(async (signal) => {
    if (inGame) return advance(await api.move(line.match, cell, signal), true);
    const match = { ...line.match, moves: line.match.moves.slice(0, ply), players: ["human", "human"] };
    const aside = { ...changed(line, await api.move(match, cell, signal)), fork };
    return update({ aside, ply: aside.frames.length - 1, clicked: "", notice: null });
  }, refuse);
}

/** @param {unknown} error a broken rule is said quietly, and anything else is a problem */
export function refuse(error) {
  if (error instanceof Refusal && error.code.startsWith("illegal")) update({ notice: () => explain(error) });
  else report(error);
}

export function canUndo() {
  const { frames, match } = state.game;
  return match.moves.some((move, ply) => move !== "pass" && isPerson(frames[ply].turn));
}

export function undo() {
  if (canUndo() && !state.busy) act(async (signal) => advance(await api.undo(state.game.match, signal), true));
}

export const canHint = () => personToMove() || canExplore();

export function hint() {
  if (!canHint()) return;
  takeHelp();
  update({ hint: { fen: shownFrame().fen, move: "" }, notice: null });
}

/** @param {AbortSignal} signal */
async function findHint(signal) {
  const { fen } = shownFrame();
  update({ hint: { fen, move: (await api.hint(placeOf(fen), signal)).move } });
}

/** @param {AbortSignal} signal */
async function playComputer(signal) {
  const pause = state.brisk ? 0 : watching() ? watchPause : replyPause;
  const [change] = await Promise.all([api.reply(state.game.match, signal), new Promise((done) => setTimeout(done, pause))]);
  if (!signal.aborted) advance(change, atLatest());
}

async function save() {
  const key = gameKey();
  try {
    await api.save(state.game.match);
    update({ saved: key });
  } catch (error) {
    update({ problem: () => text.notSaved(explain(error)) });
  }
}

export function runGames() {
  whenever(() => computerToMove() && !state.busy && !state.paused && gameKey(), playComputer);
  whenever(() => state.hint?.fen === shownFrame().fen && !state.hint.move && state.hint.fen, findHint);
  whenever(() => againstComputer() && latestFrame().over && state.saved !== gameKey() && gameKey(), save);
  onChange(() => keep("game", { match: state.game.match, saved: state.saved, paused: state.paused }));
}
