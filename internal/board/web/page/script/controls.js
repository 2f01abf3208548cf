// What is happening now, and the buttons for what can be done about it.

import { revealBoard } from "./board.js";
import { byId, enable, say } from "./dom.js";
import { backToGame, canHint, canResign, canUndo, computerHasFailed, hint, resign, undo } from "./game.js";
import { openGame } from "./history.js";
import { colourName, moveName, opponentName, text } from "./language.js";
import { prospect, puzzleNotice, puzzleStatus } from "./puzzles/view.js";
import { hasTry, nextMistake, playOut, retryNotice, reveal, startRetry } from "./retry.js";
import { canReview } from "./review.js";
import {
  againstComputer, atLatest, canExplore, computerToMove, contested, frameAt, gameKey, isPerson, latestFrame, onChange,
  onSideLine, shownFrame, shownMoves, solving, state, update, watching,
} from "./state.js";
import { lineKey, realLine, sameLine } from "./tree.js";

/** @param {number} side */
const colour = (side) => colourName(state.game.game, side);

function outcome() {
  const { counts, margin, turn, move } = shownFrame();
  if (move === "resign") return text.resigned(colour(turn), colour(1 - turn));
  if (margin === 0) return text.drawn(counts[0]);
  const [winner, lead] = margin > 0 ? [turn, margin] : [1 - turn, -margin];
  return !onSideLine() && againstComputer() && isPerson(winner) ? text.youWin(lead) : text.wins(colour(winner), lead);
}

function status() {
  const { over, turn } = shownFrame();
  if (puzzleStatus()) return puzzleStatus();
  if (state.retry) return text.findBetter(colour(turn));
  if (over) return outcome();
  if (!atLatest()) return contested() && !canExplore() ? text.lookingBack : text.toMove(colour(turn));
  if (!computerToMove()) return againstComputer() ? text.yourMove : text.toMove(colour(turn));
  if (state.paused) return state.paused === "elsewhere" ? text.elsewhere : text.paused;
  return (computerHasFailed() ? text.noMoveFrom : text.thinking)(opponentName(state.game.players[turn]));
}

/** The side that passed since the other one last had a choice, if one did. */
function passer() {
  const moves = shownMoves();
  const ply = [moves.length - 1, moves.length - 2].find((each) => moves[each] === "pass");
  return ply === undefined ? undefined : frameAt(ply, moves).turn;
}

/** The last placement in words, and the pass before or after it. */
function lastMoves() {
  const { move, placed, captured, turn } = shownFrame();
  if (move === "resign") return [];
  const passed = move === "pass";
  const placer = colour(passed ? turn : 1 - turn);
  const placement = placed && (captured ? text.captured(placer, placed, captured) : text.placed(placer, placed));
  const side = passer();
  const pass = side !== undefined && text.passes(colour(side));
  return passed ? [placement, pass] : [pass, placement];
}

/** What became of the game's ending, or how a pasted record ended. */
function ending() {
  const { source, assisted, endings, moves } = state.game;
  const how = endings[lineKey(moves)];
  if (how === "apart") return text.savedApart;
  // Help that came after the ending has not changed how the game is counted.
  if (how === "counted" && !assisted) return text.saved;
  if (how === "counted" || how === "earlier") return text.countedBefore;
  return source?.result && sameLine(realLine(state.game), moves)
    && text.recordEnds([source.result, text.terminations[source.termination] ?? source.termination].filter(Boolean).join(", "));
}

/** Where Resign was pressed once. It takes two presses, since the loss stays in the statistics. */
let resigningAt = "";
const isResigning = () => canResign() && resigningAt === gameKey();

/** @param {MouseEvent} event */
function pressResign(event) {
  const secondOfDoubleClick = event.detail > 1;
  if (!canResign() || state.busy || secondOfDoubleClick) return;
  const confirmed = isResigning();
  resigningAt = confirmed ? "" : gameKey();
  if (confirmed) resign();
  else update({});
}

function notice() {
  const said = state.notice?.();
  if (said) return said;
  if (state.retry && hasTry()) {
    const { verdict } = state.retry;
    return [retryNotice(state.retry), solving() && verdict && prospect(verdict.score)].filter(Boolean).join(" ");
  }
  if (state.hint?.fen === shownFrame().fen) return state.hint.move ? text.hinted(moveName(state.hint.move)) : text.searching;
  const [before, after] = puzzleNotice();
  const sentences = [onSideLine() && text.exploring, before, ...lastMoves(), after, atLatest() && ending()];
  return sentences.filter(Boolean).join(" ");
}

function draw() {
  if (!isResigning()) resigningAt = "";
  for (const id of ["status", "status-above"]) say(byId(id), status());
  say(byId("notice"), notice());
  byId("notice").classList.toggle("pass", byId("notice").textContent.includes(text.passes("")));
  byId("controls").classList.toggle("over", shownFrame().over);
  say(byId("pause"), state.paused ? text.resume : text.pause);
  say(byId("resign"), isResigning() ? text.reallyResign : text.resign);
  const { puzzle } = state.game;
  const seeking = state.retry || solving();
  const shown = {
    "next-puzzle": puzzle,
    undo: (!watching() || onSideLine()) && !seeking,
    hint: !watching() && !seeking,
    resign: !watching() && !latestFrame().over && !seeking && !puzzle,
    pause: computerToMove() && (watching() || state.paused),
    reveal: state.retry,
    "next-mistake": state.retry && nextMistake() >= 0,
    "play-out": state.retry?.explanation,
    back: !atLatest(),
    "open-review": canReview() && !state.reviewing && !puzzle,
    "play-on": !shownFrame().over && !seeking && (!againstComputer() || latestFrame().over),
    "previous-game": state.previous && (puzzle || !state.retry),
  };
  for (const [id, visible] of Object.entries(shown)) byId(id).hidden = !visible;
  enable("undo", canUndo());
  enable("hint", canHint());
  enable("resign", canResign());
}

export function showControls() {
  byId("undo").onclick = undo;
  byId("hint").onclick = hint;
  byId("resign").onclick = pressResign;
  // A key that is held is one press.
  byId("resign").addEventListener("keydown", (event) =>
    event.repeat && event.key === "Enter" && event.preventDefault());
  byId("back").onclick = backToGame;
  byId("reveal").onclick = reveal;
  byId("next-mistake").onclick = () => startRetry(nextMistake());
  byId("play-out").onclick = playOut;
  for (const id of ["reveal", "next-mistake", "play-out"]) byId(id).addEventListener("click", revealBoard);
  byId("pause").onclick = () => update({ paused: !state.paused && "here" });
  byId("previous-game").onclick = () => state.previous && openGame(state.previous);
  byId("open-review").onclick = () => {
    update({ reviewing: true, review: { ...state.review, stopped: false } });
    byId("review").scrollIntoView({ block: "nearest" });
  };
  onChange(draw);
}
