// The page's one state, and the questions that its parts ask of it.

import { beginsWith, counts, gameOf, lineKey, sameLine } from "./tree.js";

/** @import {Analysis, Explanation, Frame, Game, Practice, Review, Verdict} from "./types.js" */

/** @typedef {() => string} Message worded when drawn, so that it follows a change of language */

/**
 * @typedef {object} Problem
 * @property {Message} message
 * @property {unknown} [error]
 * @property {() => void} [retry]
 * @property {boolean} [lasting] whether the page cannot go on without it, so that closing only puts it aside
 * @property {boolean} [aside]
 */

/**
 * A mistake to put right, or a step of a puzzle.
 * @typedef {object} Retry
 * @property {number} ply
 * @property {string} move the latest try, drawn as taken; empty before the first
 * @property {Verdict | null} verdict on that try, or on the game's move
 * @property {Explanation | null} explanation of that verdict
 */

/**
 * @typedef {object} State
 * @property {Game} game
 * @property {Game | null} newer the game as another tab has it, until its frames are here
 * @property {Game | null} previous the latest game that was played before this one came on the board
 * @property {string[]} usualStarts
 * @property {Game[]} unsaved finished games that are not yet in the statistics
 * @property {Map<string, Frame>} frames by the moves that lead to each: all of the main line and of the shown one
 * @property {string[]} line the line on the board, to its end
 * @property {number} ply how many moves into it the board is
 * @property {boolean} busy something that the person did has yet to be answered
 * @property {string} clicked a legal cell, drawn as taken until then
 * @property {false | "here" | "elsewhere"} paused the computer waits, perhaps because another tab is playing the game
 * @property {boolean} brisk the computer moves without a pause
 * @property {{fen: string, move: string} | null} hint its move is empty while it is sought
 * @property {number | null} effort how hard to analyse, if at all
 * @property {(Analysis & {fen: string, effort: number}) | null} analysis
 * @property {boolean} reviewing
 * @property {Review & {moves: string[], stopped?: boolean}} review and the moves that it is of
 * @property {Retry | null} retry
 * @property {Practice | null} practice the results of puzzles, once they are wanted
 * @property {Record<string, string> | null} lab the Lab's settings, while it is open
 * @property {string} dialog the id of the open one
 * @property {Message | null} notice
 * @property {Map<unknown, Problem>} problems by whose they are
 * @property {boolean} away the page is in the browser's history, out of sight
 */

/**
 * What each game starts from when it comes on the board.
 * @returns {Pick<State, "newer" | "clicked" | "paused" | "hint" | "effort" | "analysis" | "reviewing" | "review" | "retry" | "notice">}
 */
export const fresh = () => ({
  newer: null, clicked: "", paused: false, hint: null, effort: null, analysis: null,
  reviewing: false, review: { moves: [], findings: [], verdicts: [] }, retry: null, notice: null,
});

/** @type {State} */
export const state = {
  game: gameOf({ id: "", game: "cotanak", start: "", moves: [], players: [], assisted: false }),
  previous: null, usualStarts: [], unsaved: [], frames: new Map(), line: [], ply: 0, busy: false, brisk: false,
  practice: null, lab: null, dialog: "", problems: new Map(), away: false, ...fresh(),
};

/** @type {(() => void)[]} */
const listeners = [];

export const hasGame = () => state.frames.size > 0;

/** @param {() => void} listener called after every change, once there is a game */
export const onChange = (listener) => void listeners.push(() => hasGame() && listener());

/** @param {() => void} listener called after every change */
export const onAnyChange = (listener) => void listeners.push(listener);

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

/** @type {(ply: number, line?: string[]) => Frame} a position of the main line, or of the shown one */
export const frameAt = (ply, line = state.game.moves) => /** @type {Frame} */ (state.frames.get(lineKey(line.slice(0, ply))));

export const shownMoves = () => state.line.slice(0, state.ply);
export const shownFrame = () => frameAt(state.ply, state.line);
export const latestFrame = () => frameAt(state.game.moves.length);
export const atLatest = () => sameLine(shownMoves(), state.game.moves);
export const onSideLine = () => !beginsWith(state.game.moves, shownMoves());
export const gameKey = () => `${state.game.id} ${lineKey(state.game.moves)}`;

/** @param {number} side */
export const isPerson = (side) => state.game.players[side] === "human";
export const againstComputer = () => isPerson(0) !== isPerson(1);
export const watching = () => !isPerson(0) && !isPerson(1);
export const computerToMove = () => !latestFrame().over && !isPerson(latestFrame().turn);

/** Whether the game is still being played for the statistics. */
export const contested = () => counts(state.game) && !latestFrame().over;

/** Whether the game is a puzzle whose point is not yet plain. */
export const solving = () => Boolean(state.game.puzzle?.answer);

/** Whether a move on the board would go into the main line. */
export const personToMove = () => atLatest() && !latestFrame().over && !computerToMove();

/** Whether a move on the board would go into a side line. Trying moves out is help, so an unaided game has none. */
export const canExplore = () => !atLatest() && shownFrame().cells.some(({ legal }) => legal) && (!contested() || state.game.assisted);

/** @param {string} cell whether the engine marked it legal on the board */
export const isLegal = (cell) => shownFrame().cells.some(({ name, legal }) => legal && name === cell);

/** @param {string} fen */
export const placeOf = (fen) => ({ game: state.game.game, fen });

/** The review's verdicts on the main line, by ply. There are none if that has since changed. */
export const verdicts = () => (sameLine(state.game.moves, state.review.moves) ? state.review.verdicts : []);

/**
 * Whether a move has a verdict to try it again by. While the review goes on, an estimate can still change.
 * @param {number} ply
 */
export function isFirm(ply) {
  const all = verdicts();
  return Boolean(all[ply] && (all[ply].exact || state.review.stopped || all[0]));
}

/** The analysis of the position on the board, unless it would give a retry away. */
export function shownAnalysis() {
  const wanted = state.effort !== null && !state.retry;
  return wanted && state.analysis?.fen === shownFrame().fen ? state.analysis : null;
}
