// The review of a game, and retrying its mistakes.

import { api } from "./api.js";
import { byId, html, piece, refill, table } from "./dom.js";
import { goTo, noteIfIllegal } from "./game.js";
import { drawGraph } from "./graph.js";
import { act, whenever } from "./jobs.js";
import { amount, colourName, signed, text } from "./language.js";
import { moveNumber } from "./moves.js";
import {
  againstComputer, contested, frameAt, gameKey, isLegal, isPerson, latestFrame, onChange, placeOf, shownMoves,
  state, update, verdictAt, verdictKey, watching,
} from "./state.js";
import { sharedPlies } from "./tree.js";

/** @import {Verdict} from "./types.js" */

/** A game that is over can be reviewed, and so can one that no computer is waiting to go on with. */
export const canReview = () => state.game.moves.length > 0 && !contested() && (latestFrame().over || !watching());

/** @type {(fen: string, move: string, signal: AbortSignal) => Promise<void>} */
async function judge(fen, move, signal) {
  const key = verdictKey(fen, move);
  const { verdicts } = state;
  if (!verdicts.has(key)) update({ verdicts: verdicts.set(key, await api.judge(placeOf(fen), move, signal)) });
}

/** @param {AbortSignal} signal */
async function judgeAll(signal) {
  for (const [ply, move] of state.game.moves.entries()) await judge(frameAt(ply).fen, move, signal);
}

/** The moves that have been judged so far, from the first. */
function judged() {
  /** @type {(Verdict & {ply: number, side: number})[]} */
  const moves = [];
  for (const ply of state.game.moves.keys()) {
    const verdict = verdictAt(ply);
    if (!verdict) break;
    moves.push({ ...verdict, ply, side: frameAt(ply).turn });
  }
  return moves;
}

/** @param {number} ply */
export const startRetry = (ply) => update({ retry: { ply, move: "" }, ply, line: state.game.moves, hint: null, notice: null });

/** The ply of the mistake to retry after this one. Against the computer, it is the person's own. */
export const nextMistake = () =>
  judged().find(({ mistake, ply, side }) => mistake && ply > state.ply && (isPerson(side) || !againstComputer()))?.ply;

/** @param {string} move */
export function tryInstead(move) {
  const { ply } = state;
  const { fen } = frameAt(ply);
  act(async (signal) => {
    if (isLegal(move)) update({ retry: { ply, move }, notice: null });
    await judge(fen, move, signal).catch(noteIfIllegal);
  });
}

export function reveal() {
  const best = verdictAt(state.ply)?.best;
  if (best) tryInstead(best);
}

/** @param {{ply: number, move: string}} retry */
export function retryNotice({ ply, move }) {
  const played = verdictAt(ply);
  const tried = state.verdicts.get(verdictKey(frameAt(ply).fen, move));
  if (!played) return "";
  if (!tried) return move ? text.searching : text.cost(played.move, amount(played.loss, played.exact));
  if (tried.loss === 0) return text.isBest(move);
  return (tried.mistake ? text.stillCosts : text.isGood)(move, amount(tried.loss, tried.exact));
}

/** @param {ReturnType<typeof judged>} moves */
function scoreGraph(moves) {
  const { game, moves: all } = state.game;
  /** @type {(side: number, score: number) => number} */
  const forRed = (side, score) => (side === 0 ? score : -score);
  const values = moves.map(({ side, bestScore }) => forRed(side, bestScore));
  values.push(...moves.slice(-1).map(({ side, score }) => forRed(side, score)));
  return drawGraph({
    values,
    label: text.scoreGraph,
    width: 300,
    slots: all.length + 1,
    sides: [0, 1].map((side) => colourName(game, side)),
    dots: moves.filter(({ mistake }) => mistake).map(({ ply }) => ply + 1),
    cursor: sharedPlies(shownMoves(), all),
    pick: (ply) => goTo(ply, state.game.moves),
  });
}

/** @param {ReturnType<typeof judged>} moves */
function totals(moves) {
  const { game } = state.game;
  return table(["", text.mistakes, text.cellsLost], [0, 1].map((side) => {
    const own = moves.filter((move) => move.side === side);
    const lost = own.reduce((sum, { loss }) => sum + loss, 0);
    const name = html("span", {}, piece(game, side), ` ${colourName(game, side)}`);
    return [name, String(own.filter(({ mistake }) => mistake).length), amount(lost, own.every(({ exact }) => exact))];
  }));
}

/** @param {ReturnType<typeof judged>[number]} mistake */
function retryButton({ ply, side, move, loss, exact }) {
  const { game } = state.game;
  const number = moveNumber(ply);
  return html("button", {
    id: `retry-${ply}`,
    class: "small",
    "aria-current": String(state.retry?.ply === ply),
    "aria-label": `${number}. ${colourName(game, side)}: ${text.cost(move, amount(loss, exact))}`,
    click() {
      startRetry(ply);
      byId("board").scrollIntoView({ block: "nearest" });
    },
  }, piece(game, side), `${number}. ${move}`, html("span", { class: "loss" }, signed(-loss, exact)));
}

function draw() {
  byId("review").hidden = !state.reviewing;
  byId("study").classList.toggle("reviewing", state.reviewing);
  if (!state.reviewing) return;
  const moves = judged();
  const total = state.game.moves.length;
  const mistakes = moves.filter(({ mistake }) => mistake);
  const working = moves.length < total;
  refill(byId("review-body"),
    scoreGraph(moves),
    totals(moves),
    working ? html("progress", { value: moves.length, max: total, "aria-label": text.review })
      : html("p", { class: "muted" }, mistakes.length > 0 ? text.pickMistake : text.noMistakes),
    mistakes.length > 0 && html("div", { class: "mistakes" }, ...mistakes.map(retryButton)));
}

export function showReview() {
  onChange(() => {
    // An undo can bring a finished game back to life, and its review would then be a hint.
    state.reviewing &&= canReview();
    draw();
  });
  whenever(() => state.reviewing && gameKey(), judgeAll);
}
