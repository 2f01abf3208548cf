// The reader's language, and how numbers, players and errors are put in it.

import { Refusal } from "./api.js";
import { keep, recall } from "./storage.js";
import { en } from "./text/en.js";
import { ru } from "./text/ru.js";
import { tr } from "./text/tr.js";
import { isBot } from "./tree.js";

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

/** @type {Record<GameName, string[]>} */
const colours = { cotanak: ["red", "blue"], towers: ["red", "green"] };

/** @type {(game: GameName, side: number) => string} */
export const colourName = (game, side) => text.colours[colours[game][side]];

/** @param {string} move */
export const moveName = (move) => ({ pass: text.pass, resign: text.resigns })[move] ?? move;

/** @param {string} setting such as "Territory=25" */
function settingName(setting) {
  const [name, value] = setting.split("=");
  return `${text.settings[name.toLowerCase()] ?? name}\u00a0${value.replace("-", "−")}`;
}

/** @param {string} player a level, a strategy with any settings, or a bot */
export function opponentName(player) {
  if (isBot(player)) return player.slice(player.indexOf(":") + 1);
  const [strategy, ...settings] = player.split(",");
  const level = /^level-(\d+)$/.exec(strategy);
  const name = level ? text.level(level[1]) : (text.strategies[strategy]?.[0] ?? strategy);
  return [name, ...settings.map(settingName)].join(", ");
}

/** @param {string} player */
export const opponentHabit = (player) => (isBot(player) ? text.botsHabit : (text.strategies[player]?.[1] ?? text.levelsHabit));

/**
 * Lets a part of the page bring its own words.
 * @template Words
 * @param {Record<"en" | "tr" | "ru", Words>} words
 */
export const translated = (words) => () => words[/** @type {"en"} */ (document.documentElement.lang)];

/** @param {Record<"en" | "tr" | "ru", typeof en.refusals>} words by code */
export function addRefusals(words) {
  for (const [code, refusals] of Object.entries(words)) Object.assign(languages[code].refusals, refusals);
}

/** @param {unknown} error */
export function explain(error) {
  const words = error instanceof Refusal && text.refusals[error.code];
  if (!words) return text.unexpected;
  const { facts } = error;
  return words.replace(/\{(\w+)\}/g, (_, name) => {
    if (name === "rule") return text.refusals[String(facts.rule)];
    return name === "how" ? text.terminations[String(facts.how)] : String(facts[name]);
  }) + (facts.forbidden ? ` ${text.forbidden}` : "");
}
