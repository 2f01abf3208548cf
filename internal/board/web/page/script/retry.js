// Finding a better move, after a mistake of the review or in a puzzle, and why a try is wrong.

import { api } from "./api.js";
import { commit, loadLine } from "./current.js";
import { noteIfIllegal } from "./game.js";
import { act, whenever } from "./jobs.js";
import { amount, colourName, moveName, text } from "./language.js";
import { countAttempt, tryInPuzzle } from "./puzzles/solving.js";
import {
  againstComputer, frameAt, isFirm, isLegal, isPerson, placeOf, shownMoves, solving, state, update, verdicts,
} from "./state.js";
import { lineThrough, matchOf, withLines } from "./tree.js";

/** @param {number} ply of a move that has been judged */
const verdictAt = (ply) => /** @type {import("./types.js").Verdict} */ (verdicts()[ply]);

/** @param {number} ply */
export function startRetry(ply) {
  if (state.retry?.ply === ply && !state.retry.move) return;
  update({ retry: { ply, move: "", verdict: verdicts()[ply], explanation: null }, ply, line: state.game.moves, hint: null, notice: null });
}

/** The ply of the mistake to retry after this one, or -1. Against the computer, it is the person's own. */
export const nextMistake = () =>
  verdicts().findIndex((verdict, ply) =>
    verdict?.mistake && isFirm(ply) && ply > state.ply && (isPerson(frameAt(ply).turn) || !againstComputer()));

/** @param {string} move */
export function tryInstead(move) {
  const { ply } = state;
  if (move === state.retry?.move) return;
  const match = { ...matchOf(state.game, shownMoves()), players: ["human", "human"] };
  if (isLegal(move)) update({ retry: { ply, move, verdict: null, explanation: null }, notice: null });
  else act((signal) => api.move(match, move, signal).then(() => {}, noteIfIllegal));
}

export function reveal() {
  countAttempt(false);
  tryInstead(state.game.puzzle?.answer || verdictAt(state.ply).best);
}

/** @param {AbortSignal} signal */
async function judgeTry(signal) {
  if (!state.retry) return;
  const { ply, move } = state.retry;
  const place = placeOf(frameAt(ply).fen);
  const judge = () => (solving() ? tryInPuzzle(move, signal) : api.retry(place, verdictAt(ply), move, signal));
  const verdict = state.retry.verdict ?? await judge();
  if (!verdict) return;
  if (move) update({ retry: { ply, move, verdict, explanation: null } });
  if (verdict.loss > 0) update({ retry: { ply, move, verdict, explanation: await api.explain(place, verdict, signal) } });
}

/** Puts the play that follows the mistake on the board, as a side line. */
export function playOut() {
  const { retry, game } = state;
  if (!retry?.explanation) return;
  const moves = [...game.moves.slice(0, retry.ply), ...retry.explanation.line];
  act(async (signal) => {
    const line = lineThrough(state.game, moves);
    await loadLine(state.game, line, state.frames, signal);
    commit(withLines(state.game, line), { line, ply: Math.min(retry.ply + 2, line.length), retry: null });
  });
}

/** @param {import("./state.js").Retry} retry */
export function retryNotice({ ply, move, verdict, explanation }) {
  if (!verdict) return text.searching;
  const loss = amount(verdict.loss, verdict.exact);
  if (move && verdict.loss === 0 && verdict.exact) return text.isBest(move);
  if (move && verdict.loss === 0) return `${text.seemsBest(move)} ${text.estimated}`;
  const other = colourName(state.game.game, 1 - frameAt(ply).turn);
  return [
    move ? (verdict.mistake ? text.stillCosts : text.isGood)(move, loss) : text.cost(verdict.move, loss),
    !verdict.exact && text.estimated,
    verdict.reply && text.punishedBy(other, moveName(verdict.reply)),
    explanation && explanation.lost.length > 0 && text.cellsGoing(explanation.lost.join(", ")),
    explanation && explanation.gained.length > 0 && text.cellsComing(explanation.gained.join(", ")),
  ].filter(Boolean).join(" ");
}

/** Whether there is a move to speak of. A puzzle has none before the first try. */
export const hasTry = () => Boolean(state.retry?.move || state.retry?.verdict);

export function judgeTries() {
  whenever(() => hasTry() && `${state.retry?.ply} ${state.retry?.move}`, judgeTry);
}
