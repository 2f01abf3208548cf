// Copying and pasting FEN and PGN.

import { api } from "./api.js";
import { byId, dialogById, inputById, say } from "./dom.js";
import { begin } from "./game.js";
import { act } from "./jobs.js";
import { explain, text } from "./language.js";
import { hasGame, shownFrame, shownLine, state } from "./state.js";

const dialog = dialogById("share-dialog");
const notice = byId("share-notice");

/** @param {string} pasted */
async function open(pasted) {
  if (!hasGame()) return;
  inputById("fen").value = shownFrame().fen;
  inputById("pgn").value = "";
  inputById("pasted").value = pasted;
  inputById("pasted-number").value = "1";
  say(notice, "");
  dialog.showModal();
  try {
    inputById("pgn").value = (await api.pgn(shownLine().match)).pgn;
  } catch (error) {
    say(notice, explain(error));
  }
}

/** @param {string} id */
async function copy(id) {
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
  act(async (signal) => {
    begin(await api.load(inputById("pasted").value, number, state.game.match.game, signal));
    dialog.close();
  }, (error) => say(notice, text.notLoaded(explain(error))));
}

export function offerSharing() {
  byId("open-share").onclick = () => open("");
  byId("copy-fen").onclick = () => copy("fen");
  byId("copy-pgn").onclick = () => copy("pgn");
  byId("load").onclick = load;
  document.addEventListener("paste", (event) => {
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    open(event.clipboardData?.getData("text") ?? "");
  });
}
