// The page's one state, and the questions that its parts ask of it.

/** @import {Analysis, Line, Verdict} from "./types.js" */

/** @typedef {() => string} Message worded when drawn, so that it follows a change of language */

/**
 * @typedef {object} State
 * @property {Line} game
 * @property {(Line & {fork: number}) | null} aside moves being tried out, which leave the game after ply `fork`
 * @property {number} ply how many moves in the board is
 * @property {boolean} busy the server has yet to answer something that the person did
 * @property {string} clicked a legal cell, drawn as taken until the server answers
 * @property {boolean} paused
 * @property {boolean} brisk the computer moves without a pause
 * @property {string} saved the key of the game last added to the statistics
 * @property {{fen: string, move: string} | null} hint its move is empty while it is sought
 * @property {number | null} effort how hard to analyse, if at all
 * @property {(Analysis & {fen: string, effort: number}) | null} analysis
 * @property {boolean} reviewing
 * @property {Map<string, Verdict>} verdicts by {@link verdictKey}
 * @property {{ply: number, move: string} | null} retry a mistake to put right, and the latest try at it, drawn as taken
 * @property {Message | null} notice
 * @property {Message | null} problem
 * @property {number} attempt counts the times that failed work was asked for again
 * @property {boolean} away the page is in the browser's history, out of sight
 */

/** What each new game starts from. */
export const fresh = () => ({
  aside: null, clicked: "", paused: false, hint: null, effort: null, analysis: null,
  reviewing: false, verdicts: new Map(), retry: null, notice: null, problem: null,
});

/** @type {State} */
export const state = {
  game: { match: { id: "", game: "cotanak", start: "", moves: [], players: [], assisted: false }, frames: [] },
  ply: 0, busy: false, brisk: false, saved: "", attempt: 0, away: false, ...fresh(),
};

/** @type {(() => void)[]} */
const listeners = [];

export const hasGame = () => state.game.frames.length > 0;

/** @param {() => void} listener called after every change, once there is a game */
export const onChange = (listener) => void listeners.push(() => hasGame() && listener());

/** @param {() => void} listener called after every change */
export const onAnyChange = (listener) => void listeners.push(listener);

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

export const shownLine = () => state.aside ?? state.game;
export const shownFrame = () => shownLine().frames[state.ply];
export const latestFrame = () => state.game.frames[state.game.frames.length - 1];
export const atLatest = () => !state.aside && state.ply === state.game.frames.length - 1;
export const gameKey = () => `${state.game.match.id} ${state.game.match.moves}`;

/** @param {number} side */
export const isPerson = (side) => state.game.match.players[side] === "human";
export const againstComputer = () => isPerson(0) !== isPerson(1);
export const watching = () => !isPerson(0) && !isPerson(1);
export const computerToMove = () => !latestFrame().over && !isPerson(latestFrame().turn);

/** Whether the game is still being played for the statistics. */
export const contested = () => againstComputer() && !latestFrame().over;

/** Whether a move on the board would go into the game itself. */
export const personToMove = () => atLatest() && !latestFrame().over && !computerToMove();

/** Whether a move on the board would be tried out beside the game. */
export const canExplore = () => !atLatest() && !shownFrame().over && (!contested() || state.effort !== null);

/** @param {string} cell whether the server marked it legal on the board */
export const isLegal = (cell) => shownFrame().cells.some(({ name, legal }) => legal && name === cell);

/** @param {string} fen */
export const placeOf = (fen) => ({ game: state.game.match.game, fen });

/** @type {(fen: string, move: string | undefined) => string} */
export const verdictKey = (fen, move) => `${fen} ${move}`;

/** @param {number} ply the review's verdict on the game's move from this ply, if it has one yet */
export const verdictAt = (ply) => state.verdicts.get(verdictKey(state.game.frames[ply].fen, state.game.match.moves[ply]));

/** The analysis of the position on the board, unless it would give a retry away. */
export function shownAnalysis() {
  const wanted = state.effort !== null && !state.retry;
  return wanted && state.analysis?.fen === shownFrame().fen ? state.analysis : null;
}
