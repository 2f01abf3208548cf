// The Lab's settings, which live in the page's state as text so that the address can hold them.

import { badLink } from "../address.js";
import { state, update } from "../state.js";

/** @import {Offer, Term, Terms} from "./types.js" */

/** @type {Term[]} */
export const terms = ["territory", "mobility", "connectivity", "expansion"];

export const maxSeed = 999999;
const maxStep = 1e9;

/** @type {(least: number, most: number) => string[]} */
export const range = (least, most) => Array.from({ length: most - least + 1 }, (_, index) => String(least + index));

/**
 * Each setting's default, and a test of its other values.
 * @param {Offer} offer
 * @returns {Map<string, [string, (value: string) => boolean]>}
 */
function rules(offer) {
  /** @type {(usual: string | number, all: string[]) => [string, (value: string) => boolean]} */
  const oneOf = (usual, all) => [String(usual), (value) => all.includes(value)];
  /** @type {(usual: string | number, least: number, most: number) => [string, (value: string) => boolean]} */
  const between = (usual, least, most) =>
    [String(usual), (value) => /^(0|-?[1-9]\d*)$/.test(value) && least <= Number(value) && Number(value) <= most];
  const { playouts, exploration, seed } = offer.monteCarlo;
  return new Map(Object.entries({
    depth: between(3, 1, offer.maxDepth),
    strategy: oneOf("weighted", offer.strategies), order: oneOf("listed", offer.orders),
    pruning: between(1, 0, 1), deepening: between(0, 0, 1), table: between(0, 0, 1), whole: between(0, 0, 1),
    ...Object.fromEntries(terms.map((term) => [term, between(offer.weights[term], -offer.maxWeight, offer.maxWeight)])),
    playouts: between(playouts, 1, offer.maxPlayouts), exploration: between(exploration, 0, offer.maxExploration),
    seed: between(seed, 1, maxSeed), step: between("", 1, maxStep),
  }));
}

/** @type {(offer: Offer) => Record<string, string>} every setting, with the default for one that is missing or bad */
export function settingsOf(offer) {
  const given = state.lab ?? {};
  return Object.fromEntries([...rules(offer)].map(([key, [usual, allows]]) => [key, allows(given[key] ?? "") ? given[key] : usual]));
}

/** @type {(offer: Offer, changes: Record<string, string>) => void} only what differs from the defaults is kept */
export function change(offer, changes) {
  const known = rules(offer);
  const settings = Object.entries({ ...settingsOf(offer), ...changes });
  update({ lab: Object.fromEntries(settings.filter(([key, value]) => value !== known.get(key)?.[0])) });
}

/** @type {(offer: Offer) => void} names what a link asked for in vain, and drops it */
export function dropBadSettings(offer) {
  const known = rules(offer);
  const bad = Object.entries(state.lab ?? {}).filter(([key, value]) => !known.get(key)?.[1](value));
  for (const [key, value] of bad) badLink(`lab.${key}`, value);
  if (bad.length > 0) queueMicrotask(() => state.lab && change(offer, {}));
}

/** @type {(settings: Record<string, string>) => Terms} */
export const weightsOf = (settings) => /** @type {Terms} */ (Object.fromEntries(terms.map((term) => [term, Number(settings[term])])));
