// The address holds the game, the position and the Lab's settings. docs/players/playing.md lists its keys.

import { api, isFinal } from "./api.js";
import { beginPuzzle, reopen } from "./current.js";
import { act, warn } from "./jobs.js";
import { explain, text } from "./language.js";
import { isGame, keptGames } from "./library.js";
import { newGame } from "./newgame.js";
import { atLatest, hasGame, onChange, state, update } from "./state.js";
import { beginsWith, gameOf, lineThrough, realLine, sameLine, withEnding, withLines } from "./tree.js";

/** @import {Game} from "./types.js" */

const gameKeys = [
  "game", "size", "fen", "moves", "line", "ply", "p1", "p2", "id", "puzzle",
  "name1", "name2", "opening", "result", "end", "reason",
];
const results = ["1-0", "0-1", "1/2-1/2", "0-0"];
const labPrefix = "lab.";

function gameFields() {
  const { game, start, players, source, id, puzzle } = state.game;
  if (puzzle) return { game, puzzle: start };
  const moves = realLine(state.game);
  return {
    game, fen: start, moves: moves.join(),
    line: !sameLine(state.line, moves) && state.line.join(),
    ply: state.ply < state.line.length && String(state.ply),
    p1: players[0] !== "human" && players[0], p2: players[1] !== "human" && players[1],
    name1: source?.names[0], name2: source?.names[1], opening: source?.opening && String(source.opening),
    result: source?.result, end: source?.termination, reason: source?.reason, id,
  };
}

export function fragment() {
  const fields = {
    ...gameFields(),
    lab: state.lab && "1",
    ...Object.fromEntries(Object.entries(state.lab ?? {}).map(([key, value]) => [labPrefix + key, value])),
  };
  const pairs = Object.entries(fields).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `#${String(new URLSearchParams(pairs)).replace(/%2[CF]/g, decodeURIComponent)}`;
}

/** @type {Set<string>} */
const badParts = new Set();

/**
 * Says that a part of the link was not used, with any others. It may be called while drawing.
 * @type {(key: string, value: string) => void}
 */
export function badLink(key, value) {
  badParts.add(`${key}=${value}`.slice(0, 60));
  queueMicrotask(() => warn("link", () => [...badParts].slice(0, 5).map(text.badLinkPart).join(" ")));
}

/** @type {(link: URLSearchParams, known: string[]) => void} */
function noteUnknown(link, known) {
  for (const [key, value] of link) {
    if (![...known, "lab"].includes(key) && !key.startsWith(labPrefix)) badLink(key, value);
  }
}

/** @param {string} hash one that was copied from a page's source has its ampersands escaped, perhaps more than once */
const linkIn = (hash) => new URLSearchParams(hash.slice(1).replace(/&(amp;)+/g, "&"));

/** @param {URLSearchParams} link */
function labOf(link) {
  const settings = [...link].flatMap(([key, value]) => (key.startsWith(labPrefix) ? [[key.slice(labPrefix.length), value]] : []));
  return link.has("lab") || settings.length > 0 ? Object.fromEntries(settings) : null;
}

/** @type {(link: URLSearchParams, signal: AbortSignal) => Promise<void>} */
async function openLink(link, signal) {
  /** @param {string} key */
  const field = (key) => link.get(key)?.trim() || undefined;
  /** @param {string} key */
  const movesIn = (key) => field(key)?.split(/[,\s]+/).filter(Boolean);
  const fen = field("puzzle") ?? field("fen");
  const size = Number(field("size") ?? 0);
  const name = field("game") ?? (fen && (await api.load(fen, 1, "cotanak", signal)).match.game);
  if (fen && field("puzzle")) {
    beginPuzzle(await api.puzzleAt({ game: name, fen }, signal));
    return noteUnknown(link, ["game", "puzzle"]);
  }
  const start = { game: name, size: Number.isInteger(size) ? size : -1, fen, players: [field("p1") ?? "human", field("p2") ?? "human"] };
  const { match, frames } = await api.start({ ...start, moves: movesIn("moves") }, signal);
  const shown = field("line") ? (await api.start({ ...start, moves: movesIn("line") }, signal)).match.moves : match.moves;
  const asked = Number(field("ply") ?? shown.length);
  const ply = Number.isInteger(asked) && asked >= 0 && asked <= shown.length ? asked : shown.length;

  // Someone else's game becomes a copy with an identity of its own, and its ending is not this person's to count.
  const id = field("id");
  const names = [field("name1") ?? "", field("name2") ?? ""];
  const opening = Math.trunc(Number(field("opening"))) || 0;
  const result = results.find((each) => each === field("result")) ?? "";
  const termination = result && (field("end") ?? "abandoned");
  const reason = result && field("reason");
  const source = names.some(Boolean) || opening || result ? { names, result, termination, reason, opening } : undefined;
  const copy = { ...gameOf({ ...match, source }), copyOf: id };
  const known = id && keptGames().find((kept) => kept.game === match.game && kept.start === match.start
    && (kept.id === id || (kept.copyOf === id && beginsWith(kept.moves, match.moves))));
  const game = withLines(known || (frames.at(-1)?.over ? withEnding(copy, "given") : copy), match.moves, shown);
  await reopen(game, signal, { line: lineThrough(game, shown), ply, lab: labOf(link), paused: (Boolean(known) || shown.length > 0) && "here" });

  if (field("result") && !result) badLink("result", field("result") ?? "");
  if (ply !== asked) badLink("ply", field("ply") ?? "");
  return noteUnknown(link, gameKeys);
}

/** @param {AbortSignal} signal */
async function openLatest(signal) {
  const [latest] = keptGames();
  if (latest) await reopen(latest, signal, { paused: !latest.players.includes("human") && "here" });
  else await newGame()(signal);
}

/** @type {(signal: AbortSignal, hash?: string, entry?: any) => Promise<void>} shows what an entry of the browser's history holds */
export async function openAddress(signal, hash = location.hash, entry = history.state) {
  const link = linkIn(hash);
  badParts.clear();
  try {
    if (isGame(entry?.game)) await reopen(entry.game, signal, { ...entry.view, lab: labOf(link) });
    else if (gameKeys.some((key) => link.has(key))) await openLink(link, signal);
    else {
      if (!hasGame()) await openLatest(signal);
      update({ lab: labOf(link) });
      noteUnknown(link, []);
    }
  } catch (error) {
    if (!isFinal(error)) throw error;
    // The game that could not be shown stays where it is kept.
    if (!hasGame()) await openLatest(signal).catch((again) => (isFinal(again) ? newGame()(signal) : Promise.reject(again)));
    warn("link", () => (hash ? text.badLink : text.badKept)(explain(error)), error);
  }
}

/** @type {{game: Game, view: string} | null} what the browser's history holds, unless the address has just been changed by hand */
let written = null;
let arriving = false;
let later = 0;

function write() {
  clearTimeout(later);
  const { game, line, ply, paused } = state;
  const hash = fragment();
  const view = { paused, ...(!atLatest() && { line, ply }) };
  const shown = hash + JSON.stringify(view);
  if (arriving || (written?.game === game && written.view === shown)) return;
  try {
    // Each game has its own entry, so that the browser's Back button leads to the one before.
    history[written && written.game.id !== game.id ? "pushState" : "replaceState"]({ game, view }, "", hash);
  } catch {
    // Safari throws, and Chromium does nothing, when this is done too often.
  }
  if (location.hash === hash) written = { game, view: shown };
  else later = setTimeout(write, 1000);
}

export function followAddress() {
  addEventListener("popstate", () => {
    if (!hasGame()) return location.reload();
    const [hash, entry] = [location.hash, history.state];
    state.problems.delete("link");
    written = null;
    return act(async (signal) => {
      arriving = true;
      await openAddress(signal, hash, entry).finally(() => (arriving = false));
    });
  });
  onChange(write);
}
