// Puts the page together, and picks up the game that was being played.

import { showAnalysis } from "./analysis.js";
import { api, Refusal } from "./api.js";
import { showBoard } from "./board.js";
import { showControls } from "./controls.js";
import { byId, html, inputById, svg } from "./dom.js";
import { begin, runGames } from "./game.js";
import { offerHelp } from "./help.js";
import { act, anotherAttempt, report } from "./jobs.js";
import { preferredLanguage, setLanguage } from "./language.js";
import { showMoves } from "./moves.js";
import { offerNewGames, startGame } from "./newgame.js";
import { showReview } from "./review.js";
import { showScoreboard } from "./scoreboard.js";
import { offerSharing } from "./share.js";
import { hasGame, state, update } from "./state.js";
import { offerStats } from "./stats.js";
import { keep, recall } from "./storage.js";

function addCloseButtons() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector("header")?.append(html("button", { class: "quiet square close", "data-label": "close", click: () => dialog.close() },
      svg("svg", { class: "icon" }, svg("use", { href: "#icon-close" }))));
  }
}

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

async function resume() {
  offerNewGames(await api.setup());
  const kept = recall("game");
  if (!kept) return startGame();
  return act(async (signal) => {
    state.saved = kept.saved;
    begin(await api.show(kept.match, signal));
    update({ paused: kept.paused });
  }, (error) => (error instanceof Refusal && error.code === "offline" ? report(error) : startGame()));
}

addCloseButtons();
offerLanguages();
offerThemes();
offerSharing();
offerStats();
offerHelp();
showReview();
showAnalysis();
showScoreboard();
showBoard();
showControls();
showMoves();
runGames();

byId("try-again").onclick = () => (hasGame() ? update(anotherAttempt()) : location.reload());
addEventListener("pagehide", () => update({ away: true }));
addEventListener("pageshow", () => update({ away: false }));
resume().catch(report);
