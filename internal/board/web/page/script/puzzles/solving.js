// The course of a puzzle. retry.js takes the moves and explains the wrong ones; this is what a right one leads to.

import { api } from "../api.js";
import { addFrames, commit } from "../current.js";
import { replyPause } from "../game.js";
import { state } from "../state.js";
import { matchOf, withMainLine } from "../tree.js";
import { keepAttempt } from "./results.js";

/** @import {Puzzle, Verdict} from "../types.js" */

/**
 * Only the first move counts, since that is the one whose difficulty is measured.
 * @param {boolean} solved
 */
export function countAttempt(solved) {
  const { puzzle } = state.game;
  if (!puzzle || puzzle.solved !== undefined) return;
  const game = { ...state.game, puzzle: { ...puzzle, solved } };
  keepAttempt(game);
  commit(game);
}

/**
 * The verdict on a wrong move. A right one is played, with the defence, and has none.
 * @type {(move: string, signal: AbortSignal) => Promise<Verdict | null>}
 */
export async function tryInPuzzle(move, signal) {
  const { least, answer: expected } = /** @type {Puzzle} */ (state.game.puzzle);
  // The first move is counted before any answer, so that leaving at once cannot take it back.
  countAttempt(move === expected);
  const pause = new Promise((done) => setTimeout(done, state.brisk ? 0 : replyPause));
  const { verdict, change, answer = "" } = await api.tryInPuzzle(matchOf(state.game), least, move, signal);
  if (!change) return verdict;
  await pause;
  signal.throwIfAborted();
  const { moves } = change.match;
  const right = { move, margin: verdict.score, moves };
  const puzzle = { .../** @type {Puzzle} */ (state.game.puzzle), answer, right };
  addFrames(state.frames, change);
  commit(withMainLine({ ...state.game, puzzle }, moves, false), { line: moves, ply: moves.length, retry: null });
  return null;
}
