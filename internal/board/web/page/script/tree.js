// A game is a tree of moves with an identity. It only ever grows: the main line can change, but no line is dropped.

/** @import {Game, Match} from "./types.js" */

/** @type {(line: string[], start: string[]) => boolean} */
export const beginsWith = (line, start) => start.every((move, ply) => line[ply] === move);

/** @type {(a: string[], b: string[]) => boolean} */
export const sameLine = (a, b) => a.length === b.length && beginsWith(a, b);

/** @param {string[]} line */
export const lineKey = (line) => line.join(" ");

/** @type {(a: string[], b: string[]) => number} how many first moves two lines share */
export function sharedPlies(a, b) {
  const fork = a.findIndex((move, ply) => b[ply] !== move);
  return fork < 0 ? a.length : fork;
}

/** @type {(game: Game, start: string[]) => string[]} a whole line that begins so, the main one if it does */
export const lineThrough = (game, start) => [game.moves, ...game.branches].find((line) => beginsWith(line, start)) ?? start;

/** @type {(game: Game, ...lines: string[][]) => Game} */
export function withLines(game, ...lines) {
  const distinct = [...new Map([...game.branches, ...lines].map((line) => [lineKey(line), line])).values()];
  const branches = distinct.filter((line) =>
    !beginsWith(game.moves, line) && !distinct.some((other) => other !== line && beginsWith(other, line)));
  return { ...game, branches: branches.sort((a, b) => (lineKey(a) < lineKey(b) ? -1 : 1)) };
}

/** @type {(game: Game, moves: string[], over: boolean) => Game} what was the main line stays as a branch */
export const withMainLine = (game, moves, over) => withLines({ ...game, moves, over, revision: game.revision + 1 }, game.moves);

/**
 * Joins two copies of one game, as two tabs can hold. The main line is that of the copy
 * that changed it more often, and the result is the same whichever tab works it out.
 * @type {(a: Game, b: Game) => Game}
 */
export function merge(a, b) {
  const aLeads = a.revision === b.revision ? lineKey(a.moves) >= lineKey(b.moves) : a.revision > b.revision;
  const [leader, other] = aLeads ? [a, b] : [b, a];
  return withLines({
    ...leader,
    assisted: a.assisted || b.assisted,
    touched: Math.max(a.touched, b.touched),
    notes: { ...other.notes, ...leader.notes },
    endings: { ...other.endings, ...leader.endings },
  }, other.moves, ...other.branches);
}

/** @type {(game: Game, moves?: string[]) => Match} one line of a game, as the calls take it */
export const matchOf = ({ id, game, start, players, assisted, source, moves: main }, moves = main) =>
  ({ id, game, start, players, assisted, moves, source });

/**
 * The moves that the game's names and result belong to. A pasted record that has since been changed keeps its own,
 * though an unfinished one can be carried on, or changed at will if it names no one.
 * @param {Game} game
 */
export function realLine({ moves, source }) {
  if (!source?.moves) return moves;
  const isTheirs = !source.names.some(Boolean) || beginsWith(moves, source.moves);
  return !source.result && isTheirs ? moves : source.moves;
}

/** @param {string[]} line a resignation is no move on the board */
export const boardMoves = (line) => line.filter((move) => move !== "resign");

/** @type {(match: Match, over?: boolean) => Game} */
export const gameOf = (match, over = false) =>
  ({ ...match, version: 1, branches: [], notes: {}, endings: {}, over, revision: 0, touched: 0 });

/** @type {(game: Game, how: import("./types.js").Ending) => Game} notes that the main line's ending needs no saving */
export const withEnding = (game, how) => ({ ...game, endings: { [lineKey(game.moves)]: how, ...game.endings } });

/** @param {string} player */
export const isBot = (player) => player.startsWith("bot:");

/** @param {Game} game whether it is one for the statistics */
export const counts = ({ players }) => players.filter((player) => player === "human").length === 1 && !players.some(isBot);

/** @param {Game} game whether the statistics have its main line */
export const isCounted = ({ endings, moves }) => ["counted", "apart"].includes(endings[lineKey(moves)]);

/** @param {Game} game */
export const awaitsSaving = (game) => counts(game) && game.over && game.moves.length > 0 && !game.endings[lineKey(game.moves)];
