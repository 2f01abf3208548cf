// The calls to the engine, which holds all the rules.

import { send, unreachable } from "./transport.js";

/** @import {Analysis, BotNote, Change, Explanation, Facts, GameName, Match, PastGame, Review, Setup, Stats, Verdict} from "./types.js" */
/** @import {Attempt, Practice, SetPuzzle} from "./types.js" */

/** A call that was refused, or that got no answer. */
export class Refusal extends Error {
  /**
   * @param {string} message in English
   * @param {string} code a cause that the page can word in the reader's language
   * @param {Facts} [facts] what those words need
   */
  constructor(message, code, facts = {}) {
    super(message);
    this.code = code;
    this.facts = facts;
  }
}

/**
 * Whether the fault is in what was asked, so that asking again is no use.
 * @param {unknown} error
 */
export const isFinal = (error) => error instanceof Refusal && /^(bad|illegal|noGame|noSuchGame|tooLarge)/.test(error.code);

// Milliseconds after which an answer is overdue. Only the rules need no search.
const rulesPatience = 4000;
const searchPatience = 15000;
const deepPatience = 45000;

/**
 * An overdue call goes on, and tells its signal so by the events "overdue" and, in the end, "settled".
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export async function call(name, request, signal, patience = deepPatience) {
  const timer = setTimeout(() => signal.dispatchEvent(new Event("overdue")), patience);
  let ok, answer;
  try {
    const response = await send(name, JSON.stringify(request), signal);
    [ok, answer] = [response.ok, JSON.parse(response.body)];
  } catch (error) {
    signal.throwIfAborted();
    throw new Refusal(String(error), unreachable);
  } finally {
    clearTimeout(timer);
    signal.dispatchEvent(new Event("settled"));
  }
  signal.throwIfAborted();
  if (!ok) throw new Refusal(answer.error, answer.code, answer.facts);
  return answer;
}

/** @typedef {{game: GameName, fen: string}} Place */
/** @typedef {{game?: string, size?: number, fen?: string, moves?: string[], players: string[]}} Start */

export const api = {
  /** @type {(signal: AbortSignal) => Promise<Setup>} */
  setup: (signal) => call("setup", {}, signal, searchPatience),
  /** @type {(start: Start, signal: AbortSignal) => Promise<Change>} */
  start: (start, signal) => call("start", start, signal, rulesPatience),
  /** @type {(match: Match, signal: AbortSignal) => Promise<Change>} */
  show: (match, signal) => call("show", { match }, signal, rulesPatience),
  /** @type {(match: Match, move: string, signal: AbortSignal) => Promise<Change>} */
  move: (match, move, signal) => call("move", { match, move }, signal, rulesPatience),
  /** @type {(match: Match, standIn: boolean, signal: AbortSignal) => Promise<Change & {note?: BotNote}>} */
  reply: (match, standIn, signal) => call("reply", { match, standIn }, signal, searchPatience),
  /** @type {(match: Match, signal: AbortSignal) => Promise<Change>} */
  undo: (match, signal) => call("undo", { match }, signal, rulesPatience),
  /** @type {(text: string, number: number, game: GameName, signal: AbortSignal) => Promise<Change>} */
  load: (text, number, game, signal) => call("load", { text, number, game }, signal, rulesPatience),
  /** @type {(match: Match, signal: AbortSignal) => Promise<{pgn: string}>} */
  pgn: (match, signal) => call("pgn", { match }, signal, rulesPatience),
  /** @type {(place: Place, signal: AbortSignal) => Promise<{move: string}>} */
  hint: (place, signal) => call("hint", place, signal, searchPatience),
  /** @type {(place: Place, effort: number, signal: AbortSignal) => Promise<Analysis>} */
  analyse: (place, effort, signal) => call("analyse", { ...place, effort }, signal),
  /** @type {(match: Match, findings: unknown[], signal: AbortSignal) => Promise<Review>} */
  review: (match, findings, signal) => call("review", { match, findings }, signal),
  /** @type {(place: Place, verdict: Verdict, move: string, signal: AbortSignal) => Promise<Verdict>} */
  retry: (place, verdict, move, signal) => call("retry", { ...place, verdict, move }, signal),
  /** @type {(place: Place, verdict: Verdict, signal: AbortSignal) => Promise<Explanation>} */
  explain: (place, verdict, signal) => call("explain", { ...place, verdict }, signal),
  /** @type {(match: Match, signal: AbortSignal) => Promise<{earlier?: boolean, apart?: boolean}>} */
  save: (match, signal) => call("save", { match }, signal, rulesPatience),
  /** @type {(signal: AbortSignal) => Promise<Stats>} */
  stats: (signal) => call("stats", {}, signal, rulesPatience),
  /** @type {(count: number, signal: AbortSignal) => Promise<{games: PastGame[]}>} */
  history: (count, signal) => call("history", { count }, signal, rulesPatience),
  /** @type {(signal: AbortSignal) => Promise<{pgn: string}>} */
  archive: (signal) => call("archive", {}, signal, rulesPatience),
  /** @type {(game: GameName, level: number, signal: AbortSignal) => Promise<SetPuzzle[]>} */
  makePuzzles: (game, level, signal) => call("puzzle-make", { game, level }, signal),
  /** @type {(match: Match, signal: AbortSignal) => Promise<SetPuzzle[]>} */
  missedPuzzles: (match, signal) => call("puzzle-missed", { match }, signal),
  /** @type {(place: {game?: string, fen: string}, signal: AbortSignal) => Promise<SetPuzzle>} */
  puzzleAt: (place, signal) => call("puzzle-at", place, signal),
  /**
   * @type {(match: Match, least: number, move: string, signal: AbortSignal) =>
   *   Promise<{verdict: Verdict, change?: Change, answer?: string}>}
   */
  tryInPuzzle: (match, least, move, signal) => call("puzzle-try", { match, least, move }, signal, searchPatience),
  /** @type {(attempt: Attempt, signal: AbortSignal) => Promise<Practice>} */
  saveAttempt: (attempt, signal) => call("puzzle-save", attempt, signal, rulesPatience),
  /** @type {(signal: AbortSignal) => Promise<Practice>} */
  practice: (signal) => call("puzzle-results", {}, signal, rulesPatience),
};
