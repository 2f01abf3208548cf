// The review of a game. Its graph, its totals and its mistakes are all drawn from one list of verdicts.

import { api } from "./api.js";
import { byId, html, piece, refill, say, table } from "./dom.js";
import { goTo } from "./game.js";
import { drawGraph } from "./graph.js";
import { whenever } from "./jobs.js";
import { amount, colourName, signed, text } from "./language.js";
import { moveNumber } from "./moves.js";
import { judgeTries, startRetry } from "./retry.js";
import {
  contested, frameAt, gameKey, isFirm, latestFrame, onChange, shownMoves, solving, state, update, verdicts, watching,
} from "./state.js";
import { boardMoves, matchOf, sharedPlies } from "./tree.js";

const moveCount = () => boardMoves(state.game.moves).length;

/** A game that is over can be reviewed, and so can one that no computer is waiting to go on with. */
export const canReview = () => moveCount() > 0 && !contested() && (latestFrame().over || !watching() || Boolean(state.paused));

/** The first move is judged last. */
const isComplete = () => Boolean(verdicts()[0]);

/** @param {AbortSignal} signal */
async function reviewAll(signal) {
  const { moves } = state.game;
  while (!isComplete()) {
    const findings = verdicts().length > 0 ? state.review.findings : [];
    update({ review: { moves, ...await api.review(matchOf(state.game), findings, signal) } });
  }
}

const judged = () =>
  verdicts().flatMap((verdict, ply) => (verdict ? [{ ...verdict, ply, side: frameAt(ply).turn }] : []));

/** @param {ReturnType<typeof judged>} moves */
function scoreGraph(moves) {
  const { game, moves: all } = state.game;
  /** @type {(side: number, score: number) => number} */
  const forRed = (side, score) => (side === 0 ? score : -score);
  const values = [...moves.slice(0, 1).map(({ side, bestScore }) => forRed(side, bestScore)), ...moves.map(({ side, score }) => forRed(side, score))];
  return drawGraph({
    values,
    label: text.scoreGraph,
    width: 300,
    slots: moveCount() + 1,
    first: moves[0]?.ply,
    sides: [0, 1].map((side) => colourName(game, side)),
    dots: moves.filter(({ mistake }) => mistake).map(({ ply }) => ply + 1),
    cursor: sharedPlies(shownMoves(), boardMoves(all)),
    pick: (ply) => goTo(ply, state.game.moves),
  });
}

/** @param {ReturnType<typeof judged>} moves */
function totals(moves) {
  const { game } = state.game;
  return table(["", text.mistakes, text.cellsLost], [0, 1].map((side) => {
    const own = moves.filter((move) => move.side === side && !move.opening);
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
  const { stopped } = state.review;
  const mistakes = moves.filter(({ mistake, ply }) => mistake && isFirm(ply));
  byId("stop-review").hidden = isComplete();
  say(byId("stop-review"), stopped ? text.resume : text.stop);
  refill(byId("review-body"),
    scoreGraph(moves),
    totals(moves),
    isComplete() ? html("p", { class: "muted" }, mistakes.length > 0 ? text.pickMistake : text.noMistakes)
      : html("progress", { value: moves.length, max: moveCount(), "aria-label": text.review }),
    mistakes.length > 0 && html("div", { class: "mistakes" }, ...mistakes.map(retryButton)));
}

export function showReview() {
  onChange(() => {
    // An undo can bring a finished game back to life, and its review would then be a hint.
    state.reviewing &&= canReview();
    const hasVerdict = state.reviewing && state.retry && isFirm(state.retry.ply);
    if (!hasVerdict && !solving()) state.retry = null;
    draw();
  });
  byId("stop-review").onclick = () => update({ review: { ...state.review, stopped: !state.review.stopped } });
  whenever(() => state.reviewing && !state.review.stopped && gameKey(), reviewAll);
  judgeTries();
}
