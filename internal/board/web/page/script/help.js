// How to play.

import { openDialog } from "./dialogs.js";
import { byId, choices, fill, html } from "./dom.js";
import { text } from "./language.js";
import { state } from "./state.js";

/** @import {GameName} from "./types.js" */

/** @param {string[][]} entries each a term and its meaning */
const glossary = (entries) => html("dl", {}, ...entries.flatMap(([term, meaning]) => [html("dt", {}, term), html("dd", {}, meaning)]));

/** @param {GameName} game */
function draw(game) {
  const { rules, advice } = text.guides[game];
  fill(byId("help"),
    html("ul", {}, ...[...rules, text.ending].map((rule) => html("li", {}, rule))),
    html("h3", {}, text.onTheBoard), glossary(text.legend),
    html("h3", {}, text.advice), glossary(advice),
    html("h3", {}, text.opponents), glossary([[text.levels, text.levelsHabit], ...Object.values(text.strategies)]),
    html("h3", {}, text.analysis), html("p", {}, text.scoresExplained), glossary(Object.values(text.terms)),
    html("h3", {}, text.keyboard), glossary(text.keys));
}

export function offerHelp() {
  byId("open-help").onclick = () => {
    const { game } = state.game;
    fill(byId("help-games"), choices("guide", "", Object.entries(text.games), game));
    draw(game);
    openDialog("help-dialog");
  };
  byId("help-games").onchange = (event) => draw(/** @type {GameName} */ (/** @type {HTMLInputElement} */ (event.target).value));
}
