// The Puzzles view: its card, its buttons and what it says.

import { beginPuzzle } from "../current.js";
import { byId, choices, enable, html, refill, say } from "../dom.js";
import { openGame } from "../history.js";
import { act, whenever } from "../jobs.js";
import { colourName, text } from "../language.js";
import { newGame } from "../newgame.js";
import { atLatest, frameAt, hasGame, onChange, shownMoves, solving, state } from "../state.js";
import { sameLine } from "../tree.js";
import { keepResults } from "./results.js";
import { stockUp, takePuzzle } from "./stock.js";
import { words } from "./words.js";

/** @import {Game, GameName, Puzzle} from "../types.js" */

const playerColour = () => colourName(state.game.game, frameAt(0).turn);

/** @param {Puzzle} puzzle whether the board is where the latest right move led */
const atRightMove = ({ right }) => Boolean(right && sameLine(right.moves, shownMoves()));

/** What the puzzle asks, or how it ended, if the board is there. */
export function puzzleStatus() {
  const { puzzle } = state.game;
  if (!puzzle) return "";
  if (solving()) return atLatest() ? words()[puzzle.right ? "goOn" : "find"][puzzle.goal](playerColour()) : "";
  if (!atRightMove(puzzle)) return "";
  return puzzle.solved ? words().solved : words().finished;
}

/** @param {number} margin the player's */
export const prospect = (margin) => words().prospect(playerColour(), margin);

/** @returns {[string, string]} what goes before the latest moves are told, and after */
export function puzzleNotice() {
  const { puzzle } = state.game;
  if (!puzzle?.right || !atRightMove(puzzle)) return ["", ""];
  const isPlain = !solving() && !frameAt(state.ply).over;
  return [words().right(puzzle.right.move), isPlain ? `${words().plain} ${prospect(puzzle.right.margin)}` : ""];
}

/** @param {GameName} game */
function nextPuzzle(game = state.game.game) {
  act(async (signal) => beginPuzzle(await takePuzzle(game, signal)));
}

/** @type {Game | undefined} the game that the puzzles took the place of, even if it was not begun */
let left;

function toggle() {
  if (!hasGame()) return;
  const back = left ?? state.previous;
  if (!state.game.puzzle) nextPuzzle();
  else if (back) openGame(back);
  else act(newGame());
}

/** @param {Puzzle} puzzle */
function card({ level, played }) {
  const skill = state.practice?.games[state.game.game];
  const skipped = state.practice?.skipped ?? 0;
  return [
    choices("puzzle-game", "", Object.entries(text.games), state.game.game),
    html("p", { id: "puzzle-level" }, html("strong", {}, words().difficulty(level)), " ", words().foundBy(level)),
    played && html("p", { id: "puzzle-own" }, words().own(played)),
    skill && html("p", { id: "puzzle-results", class: "muted" },
      skill.tried > 0 && `${words().tally(skill.solved, skill.tried)} `, words().suits(skill.level)),
    skipped > 0 && html("p", { class: "muted" }, words().skipped(skipped)),
  ];
}

function draw() {
  const { puzzle } = state.game;
  byId("puzzle").hidden = !puzzle;
  byId("open-puzzles").setAttribute("aria-pressed", String(Boolean(puzzle)));
  byId("next-puzzle").classList.toggle("primary", !solving());
  say(byId("back"), puzzle ? words().back : text.backToGame);
  byId("open-new").classList.toggle("primary", !puzzle);
  // Analysis and the Lab would give the answer away.
  document.body.classList.toggle("solving", solving());
  enable("open-lab", !solving());
  if (puzzle) refill(byId("puzzle-body"), ...card(puzzle));
}

/** @param {KeyboardEvent} event */
function pressN(event) {
  const taken = event.target instanceof Element && event.target.closest("dialog[open], select, :read-write");
  const plain = !event.altKey && !event.ctrlKey && !event.metaKey && !event.repeat;
  // A keyboard without Latin letters has the key in its usual place.
  const isN = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === "n" : event.code === "KeyN";
  if (state.game.puzzle && isN && plain && !taken) nextPuzzle();
}

/** Call this before the parts that draw a retry. */
export function offerPuzzles() {
  byId("open-puzzles").onclick = toggle;
  byId("next-puzzle").onclick = () => nextPuzzle();
  byId("puzzle").onchange = (event) =>
    nextPuzzle(/** @type {GameName} */ (/** @type {HTMLInputElement} */ (event.target).value));
  document.addEventListener("keydown", pressN);
  onChange(() => {
    if (!state.game.puzzle) left = state.game;
    if (solving()) Object.assign(state, { lab: null, effort: null });
    if (solving() && atLatest()) state.retry ??= { ply: state.ply, move: "", verdict: null, explanation: null };
    draw();
  });
  keepResults();
  whenever(() => state.game.puzzle && state.game.id, stockUp);
}
