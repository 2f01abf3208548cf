// Choosing and starting a game.

import { api } from "./api.js";
import { byId, choices, dialogById, fill, html } from "./dom.js";
import { begin } from "./game.js";
import { act } from "./jobs.js";
import { colourName, opponentHabit, opponentName, text } from "./language.js";
import { shownFrame, state } from "./state.js";
import { keep, recall } from "./storage.js";

/** @import {GameName, Setup} from "./types.js" */

/**
 * @typedef {object} Choice
 * @property {GameName} game
 * @property {string} size
 * @property {string} mode "computer", "people" or "watch"
 * @property {string} opponent
 * @property {string} first the first of two strategies to watch
 * @property {string} second
 * @property {string} side the person's or the first strategy's: "0", "1" or "alternate"
 * @property {boolean} brisk
 */

/** @type {Setup} */
let setup;

/** @type {Choice} */
let choice;

let fromBoard = false;

/**
 * Starts a game as last chosen, but for the changes.
 * @param {Partial<Choice>} [changes]
 * @param {string} [fen]
 */
export function startGame(changes, fen) {
  choice = { ...choice, ...changes };
  const { game, size, mode, opponent, first, second } = choice;
  const side = choice.side === "alternate" ? Number(recall(`side.${mode}`) === 0) : Number(choice.side);
  const players = mode === "watch" ? [first, second] : ["human", mode === "people" ? "human" : opponent];
  if (side === 1) players.reverse();
  state.brisk = choice.brisk;
  return act(async (signal) => {
    begin(await api.start({ game, size: Number(size), fen, players }, signal));
    keep("choice", choice);
    keep(`side.${mode}`, side);
  });
}

/** @type {(name: "opponent" | "first" | "second", caption: string) => HTMLElement} */
function opponentField(name, caption) {
  /** @type {(label: string, players: string[]) => HTMLElement} */
  const group = (label, players) => html("optgroup", { label },
    ...players.map((value) => html("option", { value, selected: value === choice[name] }, opponentName(value))));
  return html("div", {},
    html("label", { class: "caption", for: `choose-${name}` }, caption),
    html("select", { id: `choose-${name}`, name }, group(text.levels, setup.levels), group(text.classics, setup.strategies)),
    html("p", { class: "muted" }, opponentHabit(choice[name])));
}

/** @type {(name: string, label: string, checked: boolean) => HTMLElement} */
const checkbox = (name, label, checked) =>
  html("label", { class: "inline" }, html("input", { type: "checkbox", id: name, name, checked }), label);

function draw() {
  const { game, size, mode, side, brisk } = choice;
  const sides = [["alternate", text.alternate], ["0", colourName(game, 0)], ["1", colourName(game, 1)]];
  const canContinue = game === state.game.match.game && !shownFrame().over;
  fromBoard &&= canContinue;
  fill(byId("new-fields"),
    choices("game", text.game, setup.games.map(({ name }) => [name, text.games[name]]), game),
    !fromBoard && choices("size", text.size, setup.sizes.map((each) => [String(each), `${each}×${each}`]), size),
    choices("mode", text.players, Object.entries(text.modes), mode),
    mode === "computer" && opponentField("opponent", text.opponent),
    mode === "watch" && opponentField("first", text.firstPlayer),
    mode === "watch" && opponentField("second", text.secondPlayer),
    mode !== "people" && choices("side", mode === "watch" ? text.firstColour : text.yourColour, sides, side),
    mode !== "people" && checkbox("brisk", text.brisk, brisk),
    canContinue && checkbox("from-board", text.fromBoard, fromBoard));
}

/** @param {GameName} game */
const usualSize = (game) => String(setup.games.find(({ name }) => name === game)?.size);

/** @param {Event} event */
function choose(event) {
  const { name, value, type, checked } = /** @type {HTMLInputElement} */ (event.target);
  if (name === "from-board") fromBoard = checked;
  else choice = { ...choice, [name]: type === "checkbox" ? checked : value };
  if (name === "game") choice.size = usualSize(choice.game);
  draw();
}

/** @param {Setup} offered */
export function offerNewGames(offered) {
  setup = offered;
  const [{ name: game }] = setup.games;
  choice = {
    game, size: usualSize(game), mode: "computer", opponent: setup.firstLevel, first: "medium", second: "hard",
    side: "alternate", brisk: false, ...recall("choice"),
  };
  state.brisk = choice.brisk;
  const dialog = dialogById("new-dialog");
  byId("open-new").onclick = () => {
    fromBoard = false;
    draw();
    dialog.showModal();
  };
  byId("new-form").onchange = choose;
  byId("new-form").onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    startGame({}, fromBoard ? shownFrame().fen : undefined);
  };
}
