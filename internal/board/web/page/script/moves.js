// The list of moves with its side lines, and stepping through it.

import { byId, enable, html, refill } from "./dom.js";
import { goTo } from "./game.js";
import { moveName, signed, text } from "./language.js";
import { frameAt, onChange, shownMoves, state, verdicts } from "./state.js";
import { lineKey, sameLine, sharedPlies } from "./tree.js";

const list = byId("moves");

const steps = {
  first: () => goTo(0),
  previous: () => goTo(state.ply - 1),
  next: () => goTo(state.ply + 1),
  last: () => goTo(Infinity),
};

/** @type {Record<string, () => void>} the comma and full stop also work from the board, which takes the arrows */
const keys = {
  ArrowLeft: steps.previous, ArrowRight: steps.next, Home: steps.first, End: steps.last, ",": steps.previous, ".": steps.next,
};

/** @param {KeyboardEvent} event */
function step(event) {
  const taken = event.target instanceof Element && event.target.closest("dialog[open], select, input:not([type=checkbox])");
  if (taken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || !(event.key in keys)) return;
  event.preventDefault();
  keys[event.key]();
}

/** @type {(line: string[], ply: number) => string} */
const isShown = (line, ply) => String(sameLine(line.slice(0, ply + 1), shownMoves()));

/** @param {number} ply */
export const moveNumber = (ply) => Math.floor((ply + frameAt(0).turn) / 2) + 1;

/** @type {(move: string, ply: number) => HTMLElement} */
function moveButton(move, ply) {
  const verdict = state.reviewing && verdicts()[ply];
  return html("button", {
    id: `move-${ply + 1}`,
    class: "quiet",
    // The arrow keys reach every move, so Tab need not stop at each.
    tabindex: -1,
    "aria-current": isShown(state.game.moves, ply),
    click: () => goTo(ply + 1, state.game.moves),
  }, moveName(move), verdict && verdict.opening && html("span", { class: "loss" }, text.opening), verdict && verdict.loss > 0
    && html("span", { class: verdict.mistake ? "loss mistake" : "loss" }, signed(-verdict.loss, verdict.exact)));
}

/** @type {(line: string[], index: number) => {fork: number, row: HTMLElement}} */
function branchRow(line, index) {
  const fork = sharedPlies(line, state.game.moves);
  const buttons = line.map((move, ply) => html("button", {
    id: `branch-${index}-${ply + 1}`,
    class: "quiet",
    tabindex: ply === fork ? 0 : -1,
    "aria-current": isShown(line, ply),
    click: () => goTo(ply + 1, state.game.branches[index]),
  }, moveName(move)));
  const number = moveNumber(fork) + ((fork + frameAt(0).turn) % 2 ? "…" : ".");
  return { fork, row: html("li", { class: "branch", "aria-label": text.sideLine }, html("span", { class: "muted" }, number), ...buttons.slice(fork)) };
}

/** @param {number} ply what a bot said of its move, beside Foothold's own score */
function noteRow(ply) {
  const { moves, notes } = state.game;
  const note = notes[lineKey(moves.slice(0, ply + 1))];
  if (!note) return [];
  const { score, depth, line, stderr, foothold } = note;
  const figures = [score && `${text.botScore} ${score}`, depth && text.depth(Number(depth)), `Foothold ${signed(foothold.score, foothold.exact)}${foothold.exact ? "✓" : ""}`];
  return [html("li", { class: "note" },
    html("p", {}, html("b", {}, moves[ply]), ` ${figures.filter(Boolean).join(" · ")}`),
    line && html("p", {}, `${text.botLine} ${line}`),
    stderr && html("pre", { title: "stderr" }, stderr))];
}

function drawList() {
  const { moves, branches, notes } = state.game;
  const sideLines = branches.map(branchRow);
  const rows = [];
  for (let first = -frameAt(0).turn; first <= moves.length; first += 2) {
    const plies = [first, first + 1].filter((ply) => ply >= 0 && ply < moves.length);
    if (plies.length > 0) {
      rows.push(html("li", {}, html("span", { class: "muted" }, String(moveNumber(plies[0]))), first < 0 && html("span", {}, "…"),
        ...plies.map((ply) => moveButton(moves[ply], ply))));
    }
    rows.push(...plies.flatMap(noteRow), ...sideLines.filter(({ fork }) => fork === first || fork === first + 1).map(({ row }) => row));
  }
  list.classList.toggle("noted", Object.keys(notes).length > 0);
  refill(list, ...rows, rows.length === 0 && html("li", { class: "muted empty" }, text.noMoves));
}

/** Scrolls the list alone: scrollIntoView would move a phone's page off the board. */
function centreCurrent() {
  const current = /** @type {HTMLElement | null} */ (list.querySelector('[aria-current="true"]'));
  const above = list.classList.contains("noted") ? 0.2 : 0.5;
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) * above : 0;
}

export function showMoves() {
  for (const [id, go] of Object.entries(steps)) byId(id).onclick = go;
  document.addEventListener("keydown", step);
  let centred = "";
  onChange(() => {
    drawList();
    for (const id of ["first", "previous"]) enable(id, state.ply > 0);
    for (const id of ["next", "last"]) enable(id, state.ply < state.line.length);
    // The review's card grows with its mistakes, and takes room from the list.
    const mistakes = verdicts().filter((verdict) => verdict?.mistake).length;
    const place = `${state.ply} ${lineKey(state.line)} ${state.reviewing} ${state.effort} ${mistakes}`;
    if (place !== centred) requestAnimationFrame(centreCurrent);
    centred = place;
  });
}
