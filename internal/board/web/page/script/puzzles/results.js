// The player's results in puzzles, which are kept beside the statistics.

import { api } from "../api.js";
import { whenever } from "../jobs.js";
import { state, update } from "../state.js";
import { keep, keysFrom, recall } from "../storage.js";

/** @import {Attempt, Game} from "../types.js" */

/** The browser holds an attempt until it is saved, so that a reload loses none. */
const folder = "attempts.";

/** @type {Attempt[]} */
const unsaved = keysFrom(folder).map((key) => recall(key)).filter((kept) => kept?.version === 1);

/** @param {Game} game */
export function keepAttempt({ id, game, start, puzzle }) {
  /** @type {Attempt} */
  const attempt = { version: 1, id, game, fen: start, level: puzzle?.level ?? 0, solved: Boolean(puzzle?.solved) };
  unsaved.push(attempt);
  keep(folder + id, attempt);
}

/** @param {AbortSignal} signal */
async function save(signal) {
  const practice = await api.saveAttempt(unsaved[0], signal);
  keep(folder + unsaved.shift()?.id, null);
  update({ practice });
}

/** @param {AbortSignal} signal */
export async function loadPractice(signal) {
  if (state.practice) return state.practice;
  const practice = await api.practice(signal);
  // A save that was answered meanwhile knows more.
  update({ practice: state.practice ?? practice });
  return practice;
}

export const keepResults = () => void whenever(() => unsaved[0]?.id, save);
