// The bar that says what failed, and offers to try it again.

import { Refusal } from "./api.js";
import { byId, say } from "./dom.js";
import { standIn } from "./game.js";
import { hasGame, onAnyChange, state, update } from "./state.js";

const bar = byId("problem");

/** @param {unknown} error */
const isBots = (error) => error instanceof Refusal && ["botFailed", "noSuchBot"].includes(error.code);

/** @param {unknown} error */
function homeFor(error) {
  // Nothing outside an open dialog can be clicked.
  if (state.dialog) return byId(state.dialog);
  // A bot's failure is long, and is read with the board in sight.
  return isBots(error) ? byId("controls") : document.body;
}

/** @param {boolean} aside */
function putAside(aside) {
  const kept = [...state.problems].filter(([, { lasting }]) => lasting || !aside);
  update({ problems: new Map(kept.map(([owner, problem]) => [owner, { ...problem, aside }])) });
}

function draw() {
  const problems = [...state.problems.values()].filter(({ aside }) => !aside);
  const latest = problems.at(-1);
  const home = homeFor(latest?.error);
  if (bar.parentNode !== home) home.append(bar);
  const appears = bar.hidden && latest;
  bar.hidden = !latest;
  say(byId("problem-text"), [...new Set(problems.map(({ message }) => message()))].join(" "));
  const detail = latest?.error instanceof Error ? latest.error.message : "";
  const details = byId("problem-details");
  if (detail !== byId("problem-detail").textContent) details.toggleAttribute("open", isBots(latest?.error));
  details.hidden = !detail;
  say(byId("problem-detail"), detail);
  byId("try-again").hidden = !problems.some(({ retry }) => retry);
  byId("stand-in").hidden = !problems.some(({ error }) => isBots(error));
  byId("dismiss").hidden = !hasGame();
  byId("show-problem").hidden = Boolean(latest) || state.problems.size === 0;
  if (appears && state.dialog) bar.scrollIntoView({ block: "nearest" });
}

/** Call this after all other parts, since they drop problems as they are drawn. */
export function showProblems() {
  byId("try-again").onclick = () => {
    for (const [owner, { retry }] of [...state.problems]) if (state.problems.has(owner)) retry?.();
    update({});
  };
  byId("stand-in").onclick = standIn;
  byId("dismiss").onclick = () => putAside(true);
  byId("show-problem").onclick = () => putAside(false);
  onAnyChange(draw);
}
