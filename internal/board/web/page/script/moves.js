// The list of moves, and stepping through it.

import { byId, enable, html, refill } from "./dom.js";
import { goTo } from "./game.js";
import { moveName, signed, text } from "./language.js";
import { onChange, shownLine, state, verdictAt } from "./state.js";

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
  const taken = event.target instanceof Element && event.target.closest("dialog[open], select");
  if (taken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || !(event.key in keys)) return;
  event.preventDefault();
  keys[event.key]();
}

/** @type {(move: string, ply: number) => HTMLElement} */
function moveButton(move, ply) {
  const aside = state.aside && ply >= state.aside.fork;
  const verdict = !aside && state.reviewing && verdictAt(ply);
  return html("button", {
    id: `move-${ply + 1}`,
    class: aside ? "quiet aside" : "quiet",
    // The arrow keys reach every move, so Tab need not stop at each.
    tabindex: -1,
    "aria-current": String(ply + 1 === state.ply),
    click: () => goTo(ply + 1),
  }, moveName(move), verdict && verdict.loss > 0
    && html("span", { class: verdict.mistake ? "loss mistake" : "loss" }, signed(-verdict.loss, verdict.exact)));
}

function drawList() {
  const { match, frames } = shownLine();
  const entries = match.moves.map(moveButton);
  if (entries.length === 0) return refill(list, html("p", { class: "muted" }, text.noMoves));
  if (frames[0].turn === 1) entries.unshift(html("span", {}, "…"));
  const rows = Array.from({ length: Math.ceil(entries.length / 2) }, (_, row) =>
    html("li", {}, html("span", { class: "muted" }, String(row + 1)), ...entries.slice(2 * row, 2 * row + 2)));
  return refill(list, ...rows);
}

/** Scrolls the list alone: scrollIntoView would move a phone's page off the board. */
function centreCurrent() {
  const current = document.getElementById(`move-${state.ply}`);
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
}

export function showMoves() {
  for (const [id, go] of Object.entries(steps)) byId(id).onclick = go;
  document.addEventListener("keydown", step);
  let centred = "";
  onChange(() => {
    drawList();
    const { moves } = shownLine().match;
    for (const id of ["first", "previous"]) enable(id, state.ply > 0);
    for (const id of ["next", "last"]) enable(id, state.ply < moves.length);
    const place = `${state.ply} ${moves.length} ${state.reviewing} ${state.effort}`;
    if (place !== centred) requestAnimationFrame(centreCurrent);
    centred = place;
  });
}
