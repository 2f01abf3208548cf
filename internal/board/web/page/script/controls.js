// What is happening now, and the buttons for what can be done about it.

import { byId, enable, say } from "./dom.js";
import { backToGame, canHint, canUndo, hint, undo } from "./game.js";
import { colourName, moveName, opponentName, text } from "./language.js";
import { canReview, nextMistake, retryNotice, reveal, startRetry } from "./review.js";
import {
  againstComputer, atLatest, computerToMove, gameKey, isPerson, latestFrame, onAnyChange, onChange,
  shownFrame, shownLine, state, update, watching,
} from "./state.js";

/** @param {number} side */
const colour = (side) => colourName(state.game.match.game, side);

function outcome() {
  const { counts, margin, turn } = shownFrame();
  if (margin === 0) return text.drawn(counts[0]);
  const [winner, lead] = margin > 0 ? [turn, margin] : [1 - turn, -margin];
  return !state.aside && againstComputer() && isPerson(winner) ? text.youWin(lead) : text.wins(colour(winner), lead);
}

function status() {
  const { over, turn } = shownFrame();
  if (state.retry) return text.findBetter(colour(turn));
  if (over) return outcome();
  if (atLatest() && computerToMove()) return state.paused ? text.paused : text.thinking(opponentName(state.game.match.players[turn]));
  return atLatest() && againstComputer() ? text.yourMove : text.toMove(colour(turn));
}

/** The last placement in words, and the pass before or after it. */
function lastMoves() {
  const { frames } = shownLine();
  const { move, placed, captured, turn } = shownFrame();
  if (!move) return [];
  const passed = move === "pass";
  const placer = passed ? turn : 1 - turn;
  const placement = placed && (captured ? text.captured(colour(placer), placed, captured) : text.placed(colour(placer), placed));
  const pass = text.passes(colour(1 - placer));
  return passed ? [placement, pass] : [frames[state.ply - 1].move === "pass" && pass, placement];
}

function notice() {
  const { source, assisted } = state.game.match;
  if (state.notice) return state.notice();
  if (state.retry) return retryNotice(state.retry);
  if (state.hint?.fen === shownFrame().fen) return state.hint.move ? text.hinted(moveName(state.hint.move)) : text.searching;
  if (atLatest() && state.saved === gameKey()) return assisted ? text.savedApart : text.saved;
  const cutShort = atLatest() && !latestFrame().over && source?.result;
  const ending = cutShort && text.recordEnds([source.result, source.termination].filter(Boolean).join(", "));
  return [state.aside && text.exploring, ...lastMoves(), ending].filter(Boolean).join(" ");
}

function draw() {
  say(byId("status"), status());
  say(byId("notice"), notice());
  byId("notice").classList.toggle("pass", byId("notice").textContent.includes(text.passes("")));
  byId("controls").classList.toggle("over", shownFrame().over);
  say(byId("pause"), state.paused ? text.resume : text.pause);
  const shown = {
    undo: !watching() && !state.retry,
    hint: !watching() && !state.retry,
    pause: watching() && !latestFrame().over,
    reveal: state.retry,
    "next-mistake": state.retry && nextMistake() !== undefined,
    back: !atLatest(),
    "open-review": canReview() && !state.reviewing,
  };
  for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
  enable("undo", canUndo());
  enable("hint", canHint());
}

export function showControls() {
  byId("undo").onclick = undo;
  byId("hint").onclick = hint;
  byId("back").onclick = backToGame;
  byId("reveal").onclick = reveal;
  byId("next-mistake").onclick = () => startRetry(nextMistake() ?? 0);
  byId("pause").onclick = () => update({ paused: !state.paused });
  byId("open-review").onclick = () => {
    update({ reviewing: true });
    byId("review").scrollIntoView({ block: "nearest" });
  };
  onChange(draw);
  onAnyChange(() => {
    byId("problem").hidden = !state.problem;
    say(byId("problem-text"), state.problem?.() ?? "");
  });
}
