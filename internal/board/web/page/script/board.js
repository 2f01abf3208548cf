// Draws the board, and takes moves from the pointer and the keyboard.

import { byId, fill, html, piece, refill } from "./dom.js";
import { place } from "./game.js";
import { colourName, signed, text } from "./language.js";
import { tryInstead } from "./retry.js";
import { drawSightlines } from "./sightlines.js";
import { atLatest, canExplore, onChange, personToMove, shownAnalysis, shownFrame, state } from "./state.js";

/** @import {Cell} from "./types.js" */

const board = byId("board");

/** @type {HTMLElement[]} in reading order */
let buttons = [];

/** @type {Record<string, number[]>} */
const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The index of the cell under the pointer or the focus, or -1. */
let inspected = -1;

/** A finger that stays this many milliseconds asks for the lines of sight, and plays nothing. */
const longPress = 400;
let touchedAt = Infinity;

/** A board that only shows the past has no cell to play. */
const isLive = () => atLatest() || canExplore() || Boolean(state.retry);

/** @param {number} index */
function inspect(index) {
  inspected = index;
  drawSightlines(shownFrame(), state.game.game === "towers" ? index : -1);
}

/**
 * @param {KeyboardEvent} event
 * @param {number} index
 */
function moveFocus(event, index) {
  if (event.key === "Escape") buttons[index].blur();
  if (!(event.key in steps) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const { size } = shownFrame();
  const [across, down] = steps[event.key];
  /** @param {number} at */
  const within = (at) => Math.max(0, Math.min(size - 1, at));
  buttons[within(Math.floor(index / size) + down) * size + within((index % size) + across)].focus();
}

/** @type {(cell: Cell, index: number) => HTMLElement} */
function newButton({ name }, index) {
  return html("button", {
    id: `cell-${name}`,
    role: "gridcell",
    tabindex: index === 0 ? 0 : -1,
    pointerdown: (event) => (touchedAt = event.pointerType === "touch" ? event.timeStamp : Infinity),
    click(event) {
      const held = event.timeStamp - touchedAt > longPress && state.game.game === "towers";
      touchedAt = Infinity;
      if (!held) (state.retry ? tryInstead : place)(name);
    },
    // A click leaves the focus off the board, so that the arrow keys still step through the game.
    mousedown(event) {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    },
    // A held finger shows the cell's lines, not a menu.
    contextmenu: (event) => event.pointerType === "touch" && event.preventDefault(),
    keydown: (event) => moveFocus(event, index),
    pointerenter: () => inspect(index),
    pointerleave: (event) => event.pointerType === "touch" || inspect(-1),
    focus() {
      buttons.forEach((button, other) => (button.tabIndex = other === index ? 0 : -1));
      inspect(index);
    },
    blur: () => inspected === index && inspect(-1),
  });
}

function layOut() {
  const { size, cells } = shownFrame();
  const lines = [...Array(size).keys()];
  buttons = cells.map(newButton);
  inspected = -1;
  board.style.setProperty("--size", String(size));
  fill(board, ...lines.map((row) => html("div", { role: "row" }, ...buttons.slice(row * size, (row + 1) * size))));
  fill(byId("ranks"), ...lines.map((row) => html("span", {}, cells[row * size].name[1])));
  fill(byId("files"), ...lines.map((column) => html("span", {}, cells[column].name[0])));
}

/** @param {Cell} cell all that the cell shows */
function looksOf(cell) {
  const frame = shownFrame();
  const { game } = state.game;
  const clicked = state.clicked || state.retry?.move;
  const owner = cell.name === clicked ? frame.turn : cell.owner;
  const empty = owner === undefined;
  const moves = shownAnalysis()?.moves ?? [];
  const scored = empty ? moves.find(({ move }) => move === cell.name) : undefined;
  const why = state.retry?.verdict?.loss ? state.retry : null;
  const marks = {
    legal: empty && cell.legal && isLive(),
    last: cell.name === (clicked || frame.placed),
    captured: !clicked && cell.name === frame.captured,
    mistake: !clicked && cell.name === why?.verdict?.move,
    reply: cell.name === why?.verdict?.reply,
    lost: why?.explanation?.lost.includes(cell.name),
    gained: why?.explanation?.gained.includes(cell.name),
    hinted: empty && state.hint?.fen === frame.fen && state.hint.move === cell.name,
  };
  return {
    game,
    owner,
    side: owner ?? (cell.legal ? frame.turn : undefined),
    marks: Object.entries(marks).flatMap(([mark, on]) => (on ? [mark] : [])),
    influence: empty && game === "towers" ? cell.influence?.join("/") : undefined,
    score: scored && signed(scored.score, scored.exact),
    exact: scored?.exact,
    best: scored && scored.score === moves[0].score,
  };
}

/** @type {WeakMap<HTMLElement, string>} what each button shows, so that only changed ones are redrawn */
const drawn = new WeakMap();

/** @type {(cell: Cell, index: number) => void} */
function drawCell(cell, index) {
  const button = buttons[index];
  const looks = looksOf(cell);
  const { game, owner, side, marks, influence, score, exact, best } = looks;
  const label = [
    cell.name, owner === undefined ? text.empty : colourName(game, owner), ...marks.map((mark) => text.marks[mark]),
    influence && `${text.influence} ${influence}`, score, exact && text.exact,
  ].filter(Boolean).join(", ");
  const key = label + JSON.stringify(looks);
  if (drawn.get(button) === key) return;
  drawn.set(button, key);
  button.className = ["cell", side !== undefined && `side-${side}`, ...marks, owner !== undefined && "owned"].filter(Boolean).join(" ");
  button.setAttribute("aria-label", label);
  refill(button,
    owner !== undefined && piece(game, owner),
    score && html("span", { class: `score${exact ? " exact" : ""}${best ? " best" : ""}` }, score),
    influence && html("span", { class: "influence" }, influence),
    marks.includes("mistake") && html("span", { class: "badge" }, "?"),
    marks.includes("reply") && html("span", { class: "badge" }, "!"));
}

/** On a phone the buttons are below the board, so what they do to it would go unseen. */
export const revealBoard = () => board.scrollIntoView({ block: "nearest" });

export function showBoard() {
  let gameId = "";
  onChange(() => {
    const frame = shownFrame();
    if (buttons.length !== frame.cells.length) layOut();
    board.classList.toggle("playable", !state.busy && (personToMove() || canExplore()));
    board.classList.toggle("past", !isLive());
    frame.cells.forEach(drawCell);
    inspect(inspected);
    if (gameId && gameId !== state.game.id && !state.lab) queueMicrotask(revealBoard);
    gameId = state.game.id;
  });
}
