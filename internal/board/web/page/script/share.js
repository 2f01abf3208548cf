// Copying a link, a FEN or a PGN, and pasting any of them.

import { fragment, openAddress } from "./address.js";
import { api, isFinal } from "./api.js";
import { begin } from "./current.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { byId, enable, inputById, say } from "./dom.js";
import { act, warn, whenever } from "./jobs.js";
import { explain, text } from "./language.js";
import { gameKey, hasGame, onChange, shownFrame, shownMoves, state } from "./state.js";
import { beginsWith, matchOf, realLine, sameLine } from "./tree.js";

const notice = byId("share-notice");
const isOpen = () => state.dialog === "share-dialog";

/** @param {string} pasted */
function open(pasted) {
  if (!hasGame()) return;
  inputById("pasted").value = pasted;
  inputById("pasted-number").value = "1";
  say(notice, "");
  openDialog("share-dialog");
}

/** @type {(id: string, value: string) => void} */
function offer(id, value) {
  if (inputById(id).value !== value) inputById(id).value = value;
  enable(`copy-${id}`, value !== "");
}

/** @param {AbortSignal} signal */
async function writeRecord(signal) {
  offer("pgn", "");
  offer("pgn", (await api.pgn(matchOf(state.game), signal)).pgn);
}

/** @param {string} id */
async function copy(id) {
  if (!inputById(id).value) return;
  inputById(id).select();
  try {
    await navigator.clipboard.writeText(inputById(id).value);
    say(notice, text.copied);
  } catch {
    // Browsers give no clipboard to a page from another machine over plain HTTP.
    say(notice, text.copyByHand);
  }
}

function load() {
  const number = Math.trunc(inputById("pasted-number").valueAsNumber) || 1;
  const pasted = inputById("pasted").value;
  // A link is one word, which mail programs put between angle brackets.
  const hash = /^<?[^\s#]*(#[^\s>]+)>?$/.exec(pasted.trim())?.[1];
  state.problems.delete("paste");
  act(async (signal) => {
    try {
      if (hash) await openAddress(signal, hash, null);
      else begin(await api.load(pasted, number, state.game.game, signal));
      closeDialog();
    } catch (error) {
      if (!isFinal(error)) throw error;
      warn("paste", () => text.notLoaded(explain(error)), error);
    }
  });
}

/** What is not the real game says so. */
function drawLabels() {
  const real = realLine(state.game);
  const aside = !beginsWith(real, shownMoves());
  say(byId("link-label"), state.game.puzzle ? text.puzzleLink : aside ? text.sideLineLink : text.link);
  say(byId("fen-label"), aside ? text.sideLinePosition : text.position);
  say(byId("pgn-label"), sameLine(real, state.game.moves) ? text.record : text.sideLineRecord);
}

export function offerSharing() {
  byId("open-share").onclick = () => open("");
  for (const id of ["link", "fen", "pgn"]) byId(`copy-${id}`).onclick = () => copy(id);
  byId("load").onclick = load;
  document.addEventListener("paste", (event) => {
    const typing = event.target instanceof Element && event.target.matches(":read-write");
    if (state.dialog || typing) return;
    event.preventDefault();
    open(event.clipboardData?.getData("text") ?? "");
  });
  onChange(() => {
    if (!isOpen()) return void state.problems.delete("paste");
    drawLabels();
    offer("link", new URL(fragment(), location.href).href);
    return offer("fen", shownFrame().fen);
  });
  whenever(() => isOpen() && gameKey(), writeRecord);
}
