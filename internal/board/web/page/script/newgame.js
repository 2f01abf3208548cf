// Choosing and starting a game.

import { api } from "./api.js";
import { begin } from "./current.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { byId, choices, fill, html } from "./dom.js";
import { act } from "./jobs.js";
import { colourName, opponentHabit, opponentName, text } from "./language.js";
import { isPlayed } from "./library.js";
import { onChange, shownFrame, shownMoves, state } from "./state.js";
import { keep, recall } from "./storage.js";

/** @import {GameName, Setup} from "./types.js" */

/** @typedef {"opponent" | "first" | "second"} Seat "first" and "second" are the two players to watch */

/**
 * @typedef {object} Choice
 * @property {GameName} game
 * @property {string} size
 * @property {string} mode "computer", "people" or "watch"
 * @property {string} opponent
 * @property {string} first
 * @property {string} second
 * @property {string} side the person's or the first player's: "0", "1" or "alternate"
 * @property {boolean} brisk
 * @property {Partial<Record<Seat, Record<string, string>>>} weights those of a seat's weighted strategy that were changed
 */

/** @type {Setup} */
export let setup;

/** @type {Choice} */
let choice;

/** @type {string | null} the side to take when playing on from the board, which is no lasting choice */
let boardSide = null;

/** @param {Seat} seat */
function playerIn(seat) {
  const weights = choice[seat] === "weighted" ? Object.entries(choice.weights[seat] ?? {}) : [];
  return [choice[seat], ...weights.map((pair) => pair.join("="))].join();
}

/**
 * The job of starting a game as last chosen, but for the changes.
 * @param {Partial<Choice>} [changes]
 * @param {string | null} [playOnAs] a side, to go on from the board with its moves so far
 * @returns {import("./jobs.js").Job}
 */
export function newGame(changes, playOnAs = null) {
  const chosen = (choice = { ...choice, ...changes });
  const { mode } = chosen;
  const side = Number(playOnAs ?? (chosen.side === "alternate" ? recall(`side.${mode}`) === 0 : chosen.side));
  const players = mode === "watch" ? [playerIn("first"), playerIn("second")] : ["human", mode === "people" ? "human" : playerIn("opponent")];
  if (side === 1) players.reverse();
  const board = playOnAs ? { game: state.game.game, fen: state.game.start, moves: shownMoves() } : { game: chosen.game, size: Number(chosen.size) };
  return async (signal) => {
    const change = await api.start({ ...board, players }, signal);
    state.brisk = chosen.brisk;
    begin(change);
    keep("choice", chosen);
    if (!playOnAs) keep("unplayed", { id: state.game.id, mode, side }, "sessionStorage");
  };
}

/** Colours alternate between games that are played, not between those that are only started. */
function useUpColour() {
  const unplayed = recall("unplayed", "sessionStorage");
  if (unplayed?.id !== state.game.id || !isPlayed(state.game, setup.starts)) return;
  keep(`side.${unplayed.mode}`, unplayed.side);
  keep("unplayed", null, "sessionStorage");
}

/** @param {Seat} seat */
function weightFields(seat) {
  return html("div", { class: "weights" }, ...setup.weights.map(({ name, usual, least, most }) =>
    html("label", {}, text.terms[/** @type {"territory"} */ (name.toLowerCase())][0], html("input", {
      type: "number", id: `${seat}-${name}`, name: `${seat}.${name}`, min: least, max: most, required: true, value: choice.weights[seat]?.[name] ?? usual,
    }))));
}

/** @type {(seat: Seat, caption: string) => HTMLElement} */
function playerField(seat, caption) {
  /** @type {(label: string, players: string[]) => HTMLElement | false} */
  const group = (label, players) => players.length > 0 && html("optgroup", { label },
    ...players.map((value) => html("option", { value, selected: value === choice[seat] }, opponentName(value))));
  return html("div", {},
    html("label", { class: "caption", for: `choose-${seat}` }, caption),
    html("select", { id: `choose-${seat}`, name: seat },
      group(text.bots, setup.bots), group(text.levels, setup.levels), group(text.classics, setup.strategies)),
    html("p", { class: "muted" }, opponentHabit(choice[seat])),
    choice[seat] === "weighted" && weightFields(seat));
}

/** @type {(name: string, label: string, checked: boolean) => HTMLElement} */
const checkbox = (name, label, checked) =>
  html("label", { class: "inline" }, html("input", { type: "checkbox", id: name, name, checked }), label);

function draw() {
  const { size, mode, brisk } = choice;
  const game = boardSide ? state.game.game : choice.game;
  const sides = [...(boardSide ? [] : [["alternate", text.alternate]]), ["0", colourName(game, 0)], ["1", colourName(game, 1)]];
  fill(byId("new-fields"),
    !boardSide && choices("game", text.game, setup.games.map(({ name }) => [name, text.games[name]]), game),
    !boardSide && choices("size", text.size, setup.sizes.map((each) => [String(each), `${each}×${each}`]), size),
    choices("mode", text.players, Object.entries(text.modes), mode),
    mode === "computer" && playerField("opponent", text.opponent),
    mode === "watch" && playerField("first", text.firstPlayer),
    mode === "watch" && playerField("second", text.secondPlayer),
    mode !== "people" && choices("side", mode === "watch" ? text.firstColour : text.yourColour, sides, boardSide ?? choice.side),
    mode !== "people" && checkbox("brisk", text.brisk, brisk),
    !shownFrame().over && checkbox("from-board", text.fromBoard, Boolean(boardSide)),
    isPlayed(state.game, setup.starts) && !state.game.over && html("p", { class: "muted" }, text.staysKept));
}

/** @param {GameName} game */
export const usualSize = (game) => String(setup.games.find(({ name }) => name === game)?.size);

/** @param {Event} event */
function choose(event) {
  const { name, value, type, checked } = /** @type {HTMLInputElement} */ (event.target);
  const [seat, weight] = /** @type {[Seat, string?]} */ (name.split("."));
  if (weight) {
    choice = { ...choice, weights: { ...choice.weights, [seat]: { ...choice.weights[seat], [weight]: String(Number(value)) } } };
    return;
  }
  if (name === "from-board") boardSide = checked ? String(shownFrame().turn) : null;
  else if (name === "side" && boardSide) boardSide = value;
  else choice = { ...choice, [name]: type === "checkbox" ? checked : value };
  if (name === "game") choice.size = usualSize(choice.game);
  draw();
}

/** @param {boolean} playOn */
function open(playOn) {
  boardSide = playOn ? String(shownFrame().turn) : null;
  if (playOn) choice = { ...choice, mode: "computer" };
  draw();
  openDialog("new-dialog");
}

/** @param {Setup} offered */
export function offerNewGames(offered) {
  setup = offered;
  const [{ name: game }] = setup.games;
  const seats = { opponent: setup.bots[0] ?? setup.firstLevel, first: setup.bots[0] ?? "medium", second: "hard" };
  choice = { game, size: usualSize(game), mode: "computer", side: "alternate", brisk: false, weights: {}, ...seats, ...recall("choice") };
  for (const seat of /** @type {Seat[]} */ (Object.keys(seats))) {
    if (![...setup.bots, ...setup.levels, ...setup.strategies].includes(choice[seat])) choice[seat] = seats[seat];
  }
  Object.assign(state, { brisk: choice.brisk, usualStarts: setup.starts });
  onChange(useUpColour);
  byId("open-new").onclick = () => open(false);
  byId("play-on").onclick = () => open(true);
  byId("new-form").onchange = choose;
  byId("new-form").onsubmit = (event) => {
    event.preventDefault();
    closeDialog();
    act(newGame({}, boardSide));
  };
}
