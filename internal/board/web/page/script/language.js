// The reader's language, and how numbers, players and errors are put in it.

import { Refusal } from "./api.js";
import { keep, recall } from "./storage.js";
import { en } from "./text/en.js";
import { ru } from "./text/ru.js";
import { tr } from "./text/tr.js";

/** @import {GameName} from "./types.js" */

/** @type {Record<string, typeof en>} */
const languages = { en, tr, ru };

/** The words of the current language. */
export let text = en;

export function preferredLanguage() {
  const wanted = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wanted.find((code) => Object.hasOwn(languages, code)) ?? "en";
}

/** @param {string} code */
export function setLanguage(code) {
  text = languages[code];
  keep("language", code);
  document.documentElement.lang = code;
  /** @param {string | null} key */
  const words = (key) => String(text[/** @type {keyof typeof en} */ (key)]);
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = words(node.getAttribute("data-text"));
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", words(node.getAttribute("data-label")));
    if (node instanceof HTMLButtonElement) node.title = words(node.getAttribute("data-label"));
  }
}

/**
 * A number of cells: whole if it is exact, and to a tenth if it is not.
 * @param {number} cells
 * @param {boolean} exact
 */
export const amount = (cells, exact) => Math.abs(cells).toFixed(exact ? 0 : 1).replace(".", text.decimalMark);

/** @type {typeof amount} */
export const signed = (cells, exact) => (cells >= 0.05 ? "+" : cells <= -0.05 ? "−" : "") + amount(cells, exact);

/** @type {(game: GameName, side: number) => string} */
export const colourName = (game, side) => text.colours[side === 0 ? "red" : game === "towers" ? "green" : "blue"];

/** @param {string} move */
export const moveName = (move) => (move === "pass" ? text.pass : move);

/** @param {string} player a level or a strategy */
export function opponentName(player) {
  const [kind, level] = player.split("-");
  return kind === "level" ? text.level(level) : (text.strategies[player]?.[0] ?? player);
}

/** @param {string} player a level or a strategy */
export const opponentHabit = (player) => text.strategies[player]?.[1] ?? text.levelsHabit;

/** @param {unknown} error */
export function explain(error) {
  const worded = error instanceof Refusal && text.refusals[error.code];
  return worded || (error instanceof Error ? error.message : String(error));
}
