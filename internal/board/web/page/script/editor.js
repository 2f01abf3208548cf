// Setting up a position by clicking.

import { api } from "./api.js";
import { begin } from "./current.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { byId, choices, fill, html, piece } from "./dom.js";
import { act } from "./jobs.js";
import { colourName, text } from "./language.js";
import { setup } from "./newgame.js";
import { shownFrame, state } from "./state.js";

/** @import {GameName} from "./types.js" */

/**
 * The owners are by cell name, and outlast a change of size: those off the board come back when it grows.
 * @type {{game: GameName, size: number, turn: number, owners: Record<string, number | undefined>}}
 */
let draft;

/** @param {number} size the names are in reading order */
const cellNames = (size) =>
  Array.from({ length: size * size }, (_, index) => "abcdefgh"[index % size] + (size - Math.floor(index / size)));

function fenOf() {
  const { game, size, turn, owners } = draft;
  const letters = setup.games.find(({ name }) => name === game)?.letters ?? "";
  const cells = cellNames(size).map((name) => letters[owners[name] ?? -1] ?? ".");
  const rows = Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size).join(""));
  return `${rows.join("/").replace(/\.+/g, (run) => String(run.length))} ${letters[turn]}`;
}

/** @param {string} name */
function cellButton(name) {
  const { game, owners } = draft;
  const owner = owners[name];
  function click() {
    owners[name] = owner === undefined ? 0 : owner === 0 ? 1 : undefined;
    draw();
  }
  return html("button", { id: `edit-${name}`, "aria-label": `${name}, ${owner === undefined ? text.empty : colourName(game, owner)}`, click },
    owner === undefined ? name : piece(game, owner));
}

function draw() {
  const { game, size, turn } = draft;
  const grid = html("div", { class: "editor", "data-game": game }, ...cellNames(size).map(cellButton));
  grid.style.setProperty("--size", String(size));
  fill(byId("editor-fields"),
    html("p", { class: "muted" }, text.editorHelp),
    grid,
    choices("editor-turn", text.mover, [0, 1].map((side) => [String(side), colourName(game, side)]), String(turn)),
    choices("editor-game", text.game, setup.games.map(({ name }) => [name, text.games[name]]), game),
    choices("editor-size", text.size, setup.sizes.map((each) => [String(each), `${each}×${each}`]), String(size)));
}

/** @param {Partial<typeof draft>} changes */
function change(changes) {
  draft = { ...draft, ...changes };
  draw();
}

export function offerEditor() {
  for (const button of document.querySelectorAll(".open-editor")) {
    button.addEventListener("click", () => {
      const { size, turn, cells } = shownFrame();
      const owners = Object.fromEntries(cells.map(({ name, owner }) => [name, owner]));
      change({ game: state.game.game, size, turn, owners });
      openDialog("editor-dialog");
    });
  }
  byId("editor-fields").onchange = (event) => {
    const { name, value } = /** @type {HTMLInputElement} */ (event.target);
    if (name === "editor-game") change({ game: /** @type {GameName} */ (value) });
    else change(name === "editor-size" ? { size: Number(value) } : { turn: Number(value) });
  };
  byId("editor-clear").onclick = () => change({ owners: {} });
  byId("editor-done").onclick = () => {
    const start = { game: draft.game, fen: fenOf(), players: ["human", "human"] };
    act(async (signal) => {
      begin(await api.start(start, signal));
      closeDialog();
    });
  };
}
