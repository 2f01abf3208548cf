// One tab's part in the random walk. It runs after faults.js.
{
  const page = /** @type {any} */ (window);

  /** Seeded through the tab's storage, so that it goes on after a reload. */
  function random() {
    sessionStorage.seed = (Number(sessionStorage.seed ?? 1) * 48271) % 2147483647;
    return sessionStorage.seed / 2147483647;
  }

  page.faultOf = () => (sessionStorage.faulty && random() < 0.2 ? ["fail", "hang", "lose"][Math.floor(3 * random())] : "");

  // The page's pauses and its patience pass forty times as fast.
  const { setTimeout: wait } = window;
  page.setTimeout = (/** @type {() => void} */ task, delay = 0) => {
    const moves = [...document.querySelectorAll('[id^="move-"]')].map((move) => move.firstChild?.textContent);
    const isPause = delay >= 400 && delay < 1000;
    if (isPause && moves.at(-1) === "pass" && moves.at(-3) === "pass") sessionStorage.pausedInPasses = moves;
    return wait(task, delay >= 400 ? delay / 40 : delay);
  };

  const texts = [
    "42", "[Event \"x\"]", "r3/4/4/3b r", "[FEN \"r2g/4/4/g2r r\"] 1. b3", "rrr1/rr2/2bb/1bbb r", "1. a5 a1",
    "[White \"Ada\"] [FEN \"r3/4/4/3b r\"] 1. a3 d2 1-0", "#fen=rb2/b3/4/4+b&p2=easy",
  ];

  /** @type {[string, number][]} what can be clicked, and how often */
  const controls = [
    [".cell.legal", 30], [".cell", 1], ["#undo", 3], ["#hint", 1], ["#previous, #first", 3], ["#next, #last, #back", 4], ["#moves button", 3],
    ["#try-again", 20], ["#dismiss", 3], ["#analyse", 1], ["#pause", 10], ["#previous-game", 1], ["#play-on", 3], ["#open-review", 1],
    ["#open-new", 1], ["#open-stats", 1], ["#open-share", 1], ["#start", 10], ["#load", 10], [".close", 5],
    ["#resign", 3], ["#show-problem", 10], ["#open-puzzles", 1], ["#next-puzzle", 1], ["#open-lab", 1],
    [".lab-open #open-lab", 8], [".solving #previous-game", 8],
    [".games button", 10], [".mistakes button, #reveal, #play-out", 3], ["#stop-review", 3],
  ];

  /** Clicks one of the controls that a person could, and names it. */
  page.act = (/** @type {number} */ first, /** @type {number} */ second) => {
    const within = document.querySelector("dialog[open]") ?? document;
    const usable = (/** @type {string} */ selector) => [...within.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const choices = controls.flatMap(([selector, weight]) => (usable(selector).length > 0 ? Array(weight).fill(selector) : []));
    const candidates = usable(choices[first % choices.length] ?? "none");
    const chosen = /** @type {HTMLElement | undefined} */ (candidates[second % candidates.length]);
    /** @type {HTMLInputElement} */ (document.getElementById("pasted")).value = texts[second % texts.length];
    chosen?.click();
    return chosen?.id ?? "";
  };
}
