// Calls to the server, which holds all the rules.

/** @import {Analysis, Change, GameName, Match, Setup, Stats, Verdict} from "./types.js" */

/** A request that the server refused, or that never reached it. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} [code] a cause that the page can word in the reader's language
   */
  constructor(message, code = "") {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} name
 * @param {object} request
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
async function call(name, request, options) {
  const headers = { "Content-Type": "application/json" };
  let response, answer;
  try {
    response = await fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify(request), ...options });
    answer = await response.json();
  } catch (error) {
    options?.signal?.throwIfAborted();
    throw new Refusal(String(error), "offline");
  }
  options?.signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(answer.error, answer.code);
  return answer;
}

/** @typedef {{game: GameName, fen: string}} Place */
/** @typedef {{game: GameName, size: number, fen?: string, players: string[]}} Start */

export const api = {
  /** @type {() => Promise<Setup>} */
  setup: () => call("setup", {}),
  /** @type {(start: Start, signal: AbortSignal) => Promise<Change>} */
  start: (start, signal) => call("start", start, { signal }),
  /** @type {(match: Match, signal: AbortSignal) => Promise<Change>} */
  show: (match, signal) => call("show", { match }, { signal }),
  /** @type {(match: Match, move: string, signal: AbortSignal) => Promise<Change>} */
  move: (match, move, signal) => call("move", { match, move }, { signal }),
  /** @type {(match: Match, signal: AbortSignal) => Promise<Change>} */
  reply: (match, signal) => call("reply", { match }, { signal }),
  /** @type {(match: Match, signal: AbortSignal) => Promise<Change>} */
  undo: (match, signal) => call("undo", { match }, { signal }),
  /** @type {(text: string, number: number, game: GameName, signal: AbortSignal) => Promise<Change>} */
  load: (text, number, game, signal) => call("load", { text, number, game }, { signal }),
  /** @type {(match: Match) => Promise<{pgn: string}>} */
  pgn: (match) => call("pgn", { match }),
  /** @type {(place: Place, signal: AbortSignal) => Promise<{move: string}>} */
  hint: (place, signal) => call("hint", place, { signal }),
  /** @type {(place: Place, effort: number, signal: AbortSignal) => Promise<Analysis>} */
  analyse: (place, effort, signal) => call("analyse", { ...place, effort }, { signal }),
  /** @type {(place: Place, move: string, signal: AbortSignal) => Promise<Verdict>} */
  judge: (place, move, signal) => call("judge", { ...place, move }, { signal }),
  /**
   * Unlike the rest, this outlives the page.
   * @type {(match: Match) => Promise<object>}
   */
  save: (match) => call("save", { match }, { keepalive: true }),
  /** @type {() => Promise<Stats>} */
  stats: () => call("stats", {}),
};
