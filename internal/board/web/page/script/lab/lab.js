// The Lab: the textbook search of the position on the board, and the weights that score it.

import { call } from "../api.js";
import { byId, refill } from "../dom.js";
import { takeHelp } from "../game.js";
import { whenever } from "../jobs.js";
import { onChange, placeOf, shownFrame, state, update } from "../state.js";
import { buildFrame, showSettings } from "./frame.js";
import { drawChoices, drawCounts, drawMatch, drawTerms } from "./panels.js";
import { change, dropBadSettings, settingsOf, terms, weightsOf } from "./settings.js";
import { drawStep, stepAt, targets } from "./stepper.js";
import { stepsOf } from "./steps.js";

/** @import {Replay} from "./stepper.js" */
/** @import {Offer, Search, Term} from "./types.js" */

const matchGames = 20;

/** @type {Offer} the limits of the settings, which nothing is drawn without */
let offer;
/** @type {Replay | undefined} */
let replay;
/** @type {{key: string, margins: number[]} | undefined} */
let match;
let builtIn = "";
let wasOpen = false;
let drawn = { fen: "", lab: state.lab };

/** @type {Map<string, {key: string, request: any, answer: any}>} the latest of each call, which stays in sight until the next arrives */
const answers = new Map();

/** What each call is asked about the present position and settings. It gets only those that could change its answer. */
function requests() {
  const settings = settingsOf(offer);
  const base = { ...placeOf(shownFrame().fen), strategy: "weighted", depth: 1 };
  const weighted = { ...base, weights: weightsOf(settings), depth: Number(settings.depth) };
  const formula = { ...weighted, strategy: settings.strategy };
  const method = { noPruning: settings.pruning === "0", order: settings.order, deepening: settings.deepening === "1" };
  return { "lab-tree": { ...formula, ...method }, "lab-counts": formula, "lab-terms": weighted, "lab-choices": base };
}

/** @typedef {keyof ReturnType<typeof requests>} CallName */

/** @param {CallName} name */
const keyOf = (name) => JSON.stringify(requests()[name]);
const matchKey = () => JSON.stringify([state.game.game, shownFrame().size, weightsOf(settingsOf(offer))]);
const isOpen = () => Boolean(state.lab && offer);

/** @type {(name: CallName, arrived?: (answer: any, request: any) => void) => void} */
function keepAnswered(name, arrived) {
  whenever(() => isOpen() && `${state.game.id} ${keyOf(name)}`, async (signal) => {
    const [key, request] = [keyOf(name), requests()[name]];
    const answer = await call(name, request, signal);
    arrived?.(answer, request);
    answers.set(name, { key, request, answer });
    takeHelp();
    update({});
  });
}

/** @type {(search: Search, request: {noPruning: boolean}) => void} */
function replaySearch({ iterations, nodes }, { noPruning }) {
  replay = { steps: stepsOf(iterations, !noPruning), nodes, pruning: !noPruning, root: { game: state.game.game, turn: shownFrame().turn } };
}

/** @param {AbortSignal} signal */
async function playMatch(signal) {
  const margins = match?.margins ?? [];
  while (margins.length < matchGames) {
    margins.push(...(await call("lab-pair", { ...requests()["lab-terms"], pair: margins.length / 2 }, signal)));
    update({});
  }
}

/** @type {(id: string, name: CallName, drawAnswer: (answer: any, request: any) => HTMLElement[] | void) => void} */
function drawPart(id, name, drawAnswer) {
  const latest = answers.get(name);
  byId(id).setAttribute("aria-busy", String(latest?.key !== keyOf(name)));
  const children = latest && drawAnswer(latest.answer, latest.request);
  if (children) refill(byId(id), ...children);
}

function draw() {
  const opening = !wasOpen;
  wasOpen = isOpen();
  if (!isOpen()) return;
  if (builtIn !== document.documentElement.lang) {
    builtIn = document.documentElement.lang;
    buildFrame(offer, matchGames);
  }
  // The keys then step through the search at once, and not through the game.
  if (opening) byId("lab-tree").focus({ preventScroll: true });
  byId("lab").dataset.game = state.game.game;
  dropBadSettings(offer);
  // A step belongs to one position's search, unless a link has just brought both.
  if (drawn.fen !== shownFrame().fen && drawn.lab === state.lab && state.lab?.step) queueMicrotask(() => change(offer, { step: "" }));
  drawn = { fen: shownFrame().fen, lab: state.lab };
  const settings = settingsOf(offer);
  showSettings(settings);
  drawPart("lab-search", "lab-tree", () => replay && drawStep(replay, stepAt(replay, settings.step), settings.whole === "1"));
  drawPart("lab-counts", "lab-counts", (counts) => [drawCounts(counts, requests()["lab-tree"])]);
  drawPart("lab-terms", "lab-terms", (moves, { weights, depth }) => drawTerms(moves, weights, depth));
  drawPart("lab-choices", "lab-choices", drawChoices);
  refill(byId("lab-match"), ...(match?.key === matchKey() ? drawMatch(match.margins, matchGames) : []));
  if (opening) byId("lab").scrollIntoView({ block: "start" });
}

/** @param {number} at */
function goToStep(at) {
  if (replay && at >= 0) change(offer, { step: at === replay.steps.length - 1 ? "" : String(at + 1) });
}

/** @param {string} button */
function press(button) {
  if (button === "lab-reset") change(offer, { step: "", ...Object.fromEntries(terms.map((term) => [term, String(offer.weights[term])])) });
  else if (button === "lab-play") {
    if (match?.key !== matchKey()) match = { key: matchKey(), margins: [] };
    update({});
  } else if (replay) goToStep(targets(replay, stepAt(replay, settingsOf(offer).step))[button] ?? -1);
}

/** @param {HTMLInputElement} control */
function adjust({ name, type, checked, value }) {
  const key = name.slice("lab-".length);
  const changes = { [key]: type === "checkbox" ? String(Number(checked)) : value };
  if (key === "step") goToStep(Number(value) - 1);
  else if (key === "whole") change(offer, changes);
  else change(offer, { ...changes, step: "", ...(terms.includes(/** @type {Term} */ (key)) && { strategy: "weighted" }) });
}

/** @type {Record<string, string>} A presenter's remote sends Page Up and Page Down. */
const keyButtons = {
  ArrowLeft: "lab-previous", ArrowRight: "lab-next", PageUp: "lab-previous", PageDown: "lab-next", Home: "lab-first", End: "lab-last",
};

function listen() {
  const lab = byId("lab");
  lab.oninput = (event) => adjust(/** @type {HTMLInputElement} */ (event.target));
  lab.onclick = (event) => {
    const target = /** @type {Element} */ (event.target).closest("button, [data-step]");
    if (target instanceof HTMLButtonElement) press(target.id);
    else if (target) goToStep(Number(target.getAttribute("data-step")));
  };
  lab.onkeydown = (event) => {
    const target = /** @type {Element} */ (event.target);
    const button = keyButtons[event.key];
    if (!button || event.altKey || event.ctrlKey || event.metaKey) return;
    event.stopPropagation(); // or the game would step too
    const ownKey = !event.key.startsWith("Page") && target.matches("select, input:not([type=checkbox])");
    if (ownKey || !target.closest(".lab-main")) return;
    event.preventDefault();
    press(button);
  };
  addEventListener("resize", () => state.lab && update({}));
}

export function showLab() {
  whenever(() => state.lab && !offer && "setup", async (signal) => {
    offer = await call("lab-setup", {}, signal);
    update({});
  });
  keepAnswered("lab-tree", replaySearch);
  keepAnswered("lab-terms");
  keepAnswered("lab-choices");
  keepAnswered("lab-counts");
  whenever(() => isOpen() && match?.key === matchKey() && match.key, playMatch);
  listen();
  onChange(draw);
}
