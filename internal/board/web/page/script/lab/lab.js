// The Lab: a textbook search of the position on the board, by alpha-beta or by Monte Carlo.

import { call } from "../api.js";
import { byId, refill } from "../dom.js";
import { takeHelp } from "../game.js";
import { whenever } from "../jobs.js";
import { onChange, placeOf, shownFrame, state, update } from "../state.js";
import { buildFrame, showSettings } from "./frame.js";
import { drawChoices, drawCounts, drawMatch, drawTerms } from "./panels.js";
import { drawGrowth } from "./playouts/growth.js";
import { finalStage, holds, stageOf } from "./playouts/stage.js";
import { listenToKeys } from "./remote.js";
import { change, dropBadSettings, settingsOf, terms, weightsOf } from "./settings.js";
import {
  drawButtons, drawPlayoutStep, drawStep, placeInPlayouts, placeInReplay, revealStep, stepAt, targets,
} from "./stepper.js";
import { stepsOf } from "./steps.js";

/** @import {Place, Replay} from "./stepper.js" */
/** @import {Offer, Outcome, Playout, Search, Term} from "./types.js" */

const matchGames = 20;

/** @type {CallName[]} */
const alphaBetaCalls = ["lab-tree", "lab-terms", "lab-choices", "lab-counts"];
/** @type {CallName[]} */
const monteCarloCalls = ["lab-playouts", "lab-playout", "lab-exact"];

/** @type {Offer} the limits of the settings, which nothing is drawn without */
let offer;
/** @type {Replay | undefined} */
let replay;
/** @type {{key: string, margins: number[]} | undefined} */
let match;
let builtIn = "";
let wasOpen = false;
/** Whether the step is to be scrolled into sight once it is drawn. */
let revealing = false;
let drawn = { fen: "", lab: state.lab };

/** @type {Map<string, {key: string, request: any, answer: any}>} the latest of each call, which stays in sight until the next arrives */
const answers = new Map();

/** What each call is asked about the present position and settings. It gets only those that could change its answer. */
function requests() {
  const settings = settingsOf(offer);
  const place = placeOf(shownFrame().fen);
  const base = { ...place, strategy: "weighted", depth: 1 };
  const formula = { ...base, strategy: settings.strategy, weights: weightsOf(settings), depth: Number(settings.depth) };
  const counted = { ...formula, table: settings.table === "1" };
  const method = { noPruning: settings.pruning === "0", order: settings.order, deepening: settings.deepening === "1" };
  const [playouts, exploration, seed] = [settings.playouts, settings.exploration, settings.seed].map(Number);
  const monteCarlo = { ...place, playouts, exploration, seed };
  return {
    "lab-tree": { ...counted, ...method }, "lab-counts": counted, "lab-terms": formula, "lab-choices": base,
    "lab-playouts": monteCarlo, "lab-playout": playoutRequest(monteCarlo, Number(settings.step)), "lab-exact": place,
  };
}

/** @type {(search: object, step: number) => object} the playout in hand is not asked for again at each of its steps */
function playoutRequest(search, step) {
  const held = answers.get("lab-playout");
  const sameSearch = held?.answer && held.key === JSON.stringify({ ...search, step: held.request.step });
  return sameSearch && holds(held.answer, step) ? held.request : { ...search, step };
}

/** @typedef {keyof ReturnType<typeof requests>} CallName */

/** @param {CallName} name */
const keyOf = (name) => JSON.stringify(requests()[name]);
const matchKey = () => JSON.stringify([state.game.game, shownFrame().size, weightsOf(settingsOf(offer))]);
const isOpen = () => Boolean(state.lab && offer);
const isMonteCarlo = () => settingsOf(offer).strategy === "mcts";
const rootOf = () => ({ game: state.game.game, turn: shownFrame().turn });

/** @type {(name: CallName) => any} undefined while the latest answer is to another question */
const freshAnswer = (name) => (answers.get(name)?.key === keyOf(name) ? answers.get(name)?.answer : undefined);

/** @param {CallName} name */
function isWanted(name) {
  if (name === "lab-playout" && !settingsOf(offer).step) return false;
  return (isMonteCarlo() ? monteCarloCalls : alphaBetaCalls).includes(name);
}

/** @type {(name: CallName, arrived?: (answer: any, request: any) => void) => void} */
function keepAnswered(name, arrived) {
  whenever(() => isOpen() && isWanted(name) && `${state.game.id} ${keyOf(name)}`, async (signal) => {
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
  replay = { steps: stepsOf(iterations, !noPruning), nodes, pruning: !noPruning, root: rootOf() };
}

/** @param {AbortSignal} signal */
async function playMatch(signal) {
  const margins = match?.margins ?? [];
  while (margins.length < matchGames) {
    const request = { ...requests()["lab-terms"], strategy: "weighted", pair: margins.length / 2 };
    margins.push(...(await call("lab-pair", request, signal)));
    update({});
  }
}

/** @type {(id: string, name: CallName, drawAnswer: (answer: any, request: any) => Element[] | void) => void} */
function drawPart(id, name, drawAnswer) {
  const latest = answers.get(name);
  byId(id).setAttribute("aria-busy", String(latest?.key !== keyOf(name)));
  const children = latest && drawAnswer(latest.answer, latest.request);
  if (children) refill(byId(id), ...children);
}

/** Where the Monte Carlo search stands. It has no stage until the step's playout has arrived. */
function monteCarloStep() {
  /** @type {Outcome | undefined} */
  const outcome = freshAnswer("lab-playouts");
  if (!outcome) return undefined;
  const at = stepAt(outcome.steps, settingsOf(offer).step);
  /** @type {Playout | undefined} */
  const playout = freshAnswer("lab-playout");
  const stage = at === outcome.steps ? finalStage(outcome) : playout && stageOf(playout, at + 1);
  return { stage, place: placeInPlayouts(at, outcome.steps, stage) };
}

/** @type {() => Place | undefined} */
const placeInHand = () =>
  (isMonteCarlo() ? monteCarloStep()?.place : replay && placeInReplay(replay, settingsOf(offer).step));

/** @param {Record<string, string>} settings */
function drawAlphaBeta(settings) {
  drawPart("lab-search", "lab-tree", () =>
    replay && drawStep(replay, placeInReplay(replay, settings.step).at, settings.whole === "1"));
  drawPart("lab-counts", "lab-counts", (counts) => [drawCounts(counts, requests()["lab-tree"])]);
  drawPart("lab-terms", "lab-terms", drawTerms);
  drawPart("lab-choices", "lab-choices", drawChoices);
  refill(byId("lab-match"), ...(match?.key === matchKey() ? drawMatch(match.margins, matchGames) : []));
}

/** @param {Record<string, string>} settings */
function drawMonteCarlo(settings) {
  const stage = monteCarloStep()?.stage;
  byId("lab-search").setAttribute("aria-busy", String(!stage));
  if (stage) drawPlayoutStep(stage, rootOf(), Number(settings.playouts));
  drawPart("lab-growth", "lab-playouts", (outcome, { fen }) =>
    drawGrowth(outcome, fen === shownFrame().fen ? freshAnswer("lab-exact") : undefined, stage?.playout?.number));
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
  (isMonteCarlo() ? drawMonteCarlo : drawAlphaBeta)(settings);
  const place = placeInHand();
  if (place) drawButtons(place);
  if (opening) byId("lab").scrollIntoView({ block: "start" });
  revealing ||= opening;
  if (revealing && byId("lab-search").getAttribute("aria-busy") === "false") {
    revealing = false;
    revealStep();
  }
}

/** @param {number} at */
function goToStep(at) {
  const place = placeInHand();
  revealing = true;
  if (place && at >= 0) change(offer, { step: at >= place.last ? "" : String(at + 1) });
  else update({});
}

/** @param {string} button */
function press(button) {
  if (button === "lab-reset") change(offer, { step: "", ...Object.fromEntries(terms.map((term) => [term, String(offer.weights[term])])) });
  else if (button === "lab-play") {
    if (match?.key !== matchKey()) match = { key: matchKey(), margins: [] };
    update({});
  } else {
    const place = placeInHand();
    goToStep(place ? targets(place)[button] : -1);
  }
}

/** @param {HTMLInputElement} control */
function adjust({ name, type, checked, value: typed, validity }) {
  if (!validity.valid) return;
  const value = type === "number" ? String(Number(typed)) : typed;
  const key = name.slice("lab-".length);
  const changes = { [key]: type === "checkbox" ? String(Number(checked)) : value };
  if (key === "step") goToStep(Number(value) - 1);
  else if (key === "whole") change(offer, changes);
  else change(offer, { ...changes, step: "", ...(terms.includes(/** @type {Term} */ (key)) && { strategy: "weighted" }) });
}

function listen() {
  const lab = byId("lab");
  lab.oninput = (event) => adjust(/** @type {HTMLInputElement} */ (event.target));
  lab.onclick = (event) => {
    const target = /** @type {Element} */ (event.target).closest("button, [data-step]");
    if (target instanceof HTMLButtonElement) press(target.id);
    else if (target) goToStep(Number(target.getAttribute("data-step")));
  };
  listenToKeys(isOpen, press);
  addEventListener("resize", () => state.lab && update({}));
}

export function showLab() {
  whenever(() => state.lab && !offer && "setup", async (signal) => {
    offer = await call("lab-setup", {}, signal);
    update({});
  });
  for (const name of [...alphaBetaCalls, ...monteCarloCalls]) {
    keepAnswered(name, name === "lab-tree" ? replaySearch : undefined);
  }
  whenever(() => isOpen() && match?.key === matchKey() && match.key, playMatch);
  listen();
  onChange(draw);
}
