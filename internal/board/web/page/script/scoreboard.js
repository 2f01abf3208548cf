// Who is playing, and how many cells each has.

import { byId, html, piece, refill, say } from "./dom.js";
import { colourName, opponentName, text } from "./language.js";
import { againstComputer, isPerson, onChange, shownFrame, state } from "./state.js";

/** @param {number} side */
function playerName(side) {
  const { players, source } = state.game;
  if (!isPerson(side)) return opponentName(players[side]);
  return againstComputer() ? text.you : source?.names[side];
}

/** @param {number} side */
function player(side) {
  const { game } = state.game;
  const { turn, over, counts } = shownFrame();
  const name = playerName(side);
  const colour = colourName(game, side);
  return html("div", { class: `player side-${side}${name ? " named" : ""}${side === turn && !over ? " to-move" : ""}` },
    piece(game, side),
    html("strong", {}, name || colour),
    name && html("span", { class: "muted" }, colour),
    html("span", { class: "count" }, String(counts[side])));
}

export function showScoreboard() {
  onChange(() => {
    const { game } = state.game;
    const { size, counts, cells } = shownFrame();
    byId("table").dataset.game = game;
    byId("table").hidden = false;
    say(byId("title"), text.boardName(text.games[game], size));
    refill(byId("players"), player(0), player(1));
    byId("ground").querySelectorAll("i").forEach((bar, side) => (bar.style.width = `${(100 * counts[side]) / cells.length}%`));
  });
}
