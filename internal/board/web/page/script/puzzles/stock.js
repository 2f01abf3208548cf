// The puzzles that are made ahead while the player thinks, and the choice of the next one.

import { api } from "../api.js";
import { setup } from "../newgame.js";
import { state } from "../state.js";
import { lineKey } from "../tree.js";
import { loadPractice } from "./results.js";

/** @import {GameName, SetPuzzle} from "../types.js" */

/** How many of the player's latest games are searched for mistakes. */
const ownGames = 20;
/** Some levels are rare, so the search for them ends after this many calls, until the next puzzle. */
const mostCalls = 8;
const mostOfALevel = 3;
/** A mistake that is passed over returns after this many other puzzles. */
const rest = 10;

/** @type {Set<SetPuzzle>} */
const made = new Set();
/** @type {Map<string, SetPuzzle[]>} by the game that they were missed in */
const missed = new Map();
/** @type {string[]} the FENs that were set, the latest last */
const shown = [];

/** @type {(puzzles: SetPuzzle[], game: GameName) => SetPuzzle[]} */
function usable(puzzles, game) {
  const resting = new Set([...shown.slice(-rest), ...(state.practice?.resting ?? []), state.game.start]);
  return puzzles.filter(({ change: { match } }) => match.game === game && !resting.has(match.start));
}

/** @param {GameName} game */
const madeOf = (game) => usable([...made], game);

/** @param {GameName} game */
const missedOf = (game) => usable([...missed.values()].flat(), game);

/** @type {(game: GameName, level: number) => number} */
const countAt = (game, level) => madeOf(game).filter(({ puzzle }) => puzzle.level === level).length;

/** @type {(game: GameName, level: number, signal: AbortSignal) => Promise<void>} */
async function make(game, level, signal) {
  for (const each of await api.makePuzzles(game, level, signal)) {
    if (countAt(game, each.puzzle.level) < mostOfALevel) made.add(each);
  }
}

/**
 * A mistake of the player's own every second time, and otherwise the puzzle nearest to their level.
 * @type {(game: GameName, signal: AbortSignal) => Promise<SetPuzzle>}
 */
export async function takePuzzle(game, signal) {
  const { level } = (await loadPractice(signal)).games[game];
  const own = state.game.puzzle?.played ? undefined : missedOf(game)[0];
  while (!own && madeOf(game).length === 0) await make(game, level, signal);
  /** @param {SetPuzzle} each */
  const distance = (each) => Math.abs(each.puzzle.level - level);
  const next = own ?? madeOf(game).sort((a, b) => distance(a) - distance(b))[0];
  made.delete(next);
  shown.push(next.change.match.start);
  return next;
}

/** @type {(game: GameName, signal: AbortSignal) => Promise<void>} */
async function findMistakes(game, signal) {
  for (const { match } of (await api.history(ownGames, signal)).games) {
    const key = `${match.start} ${lineKey(match.moves)} ${match.players}`;
    if (match.game !== game) continue;
    if (!missed.has(key)) missed.set(key, await api.missedPuzzles(match, signal));
    if (usable(missed.get(key) ?? [], game).length > 0) return;
  }
}

/**
 * Makes sure of a puzzle for either result of the one on the board, and of one in the other game.
 * @param {AbortSignal} signal
 */
export async function stockUp(signal) {
  const { game } = state.game;
  const { games } = await loadPractice(signal);
  const { level } = games[game];
  if (madeOf(game).length === 0) await make(game, level, signal);
  await findMistakes(game, signal);
  const wanted = [level, level + 1, level - 1].filter((each) => each >= 1 && each <= setup.levels.length);
  for (let calls = 0; calls < mostCalls; calls++) {
    const lacking = wanted.find((each) => countAt(game, each) === 0);
    if (lacking) await make(game, lacking, signal);
  }
  for (const { name } of setup.games) if (madeOf(name).length === 0) await make(name, games[name].level, signal);
}
