// Puts the page together, and picks up the game that was being played.

import { followAddress, openAddress } from "./address.js";
import { showAnalysis } from "./analysis.js";
import { api } from "./api.js";
import { showBoard } from "./board.js";
import { showControls } from "./controls.js";
import { keepGames } from "./current.js";
import { prepareDialogs } from "./dialogs.js";
import { byId, inputById } from "./dom.js";
import { offerEditor } from "./editor.js";
import { runGames } from "./game.js";
import { offerHelp } from "./help.js";
import { act } from "./jobs.js";
import { showLab } from "./lab/lab.js";
import { preferredLanguage, setLanguage } from "./language.js";
import { adoptOldGames } from "./library.js";
import { showMoves } from "./moves.js";
import { offerNewGames } from "./newgame.js";
import { showProblems } from "./problems.js";
import { offerPuzzles } from "./puzzles/view.js";
import { showReview } from "./review.js";
import { showScoreboard } from "./scoreboard.js";
import { offerSharing } from "./share.js";
import { onChange, state, update } from "./state.js";
import { offerStats } from "./stats.js";
import { keep, recall } from "./storage.js";

function offerLanguages() {
  const menu = inputById("language");
  menu.value = preferredLanguage();
  setLanguage(menu.value);
  menu.onchange = () => {
    setLanguage(menu.value);
    update({});
  };
}

function offerThemes() {
  const { dataset } = document.documentElement;
  dataset.theme = recall("theme") ?? "";
  byId("theme").onclick = () => {
    const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    dataset.theme = dark ? "light" : "dark";
    keep("theme", dataset.theme);
  };
}

function offerLab() {
  byId("open-lab").onclick = () => update({ lab: state.lab ? null : {} });
  onChange(() => {
    byId("lab").hidden = !state.lab;
    byId("open-lab").setAttribute("aria-pressed", String(Boolean(state.lab)));
    document.body.classList.toggle("lab-open", Boolean(state.lab));
  });
  showLab();
}

adoptOldGames();
prepareDialogs();
offerLanguages();
offerThemes();
offerSharing();
offerStats();
offerEditor();
offerHelp();
offerPuzzles();
showReview();
showAnalysis();
showScoreboard();
showBoard();
showControls();
showMoves();
offerLab();
keepGames();
runGames();
followAddress();
showProblems();

addEventListener("pagehide", () => update({ away: true }));
addEventListener("pageshow", () => update({ away: false }));
act(async (signal) => {
  offerNewGames(await api.setup(signal));
  await openAddress(signal);
});
