// Lists the games and replays them. It knows no rules: each game comes as the cells that change.

/**
 * @typedef {[red: number, other: number, start: number, ending: number, margin: number, plies: string,
 *   reason: string, comments: string, bothLost: boolean]} Row
 * @typedef {{game: string, colours: string[], size: number, turn: number, cells: string, pieces: string[]}} Start
 * @typedef {{letters: string, pass: string, capture: string, cellNames: string[], names: string[],
 *   endings: string[], normal: string, starts: Start[], games: Row[], chosen: string}} Data
 * @typedef {{side: number, cell: string, captured: string, comment: string}} Ply
 */

const PAGE_LENGTH = 15;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id */
const byId = (id) => typed(id, HTMLElement);

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const player = typed("player", HTMLSelectElement);
const opponent = typed("opponent", HTMLSelectElement);
const outcome = typed("outcome", HTMLSelectElement);
const order = typed("order", HTMLSelectElement);
const slider = typed("ply", HTMLInputElement);

/** The indices of the games that pass the filters. @type {number[]} */
let matching = [];
let firstListed = 0;
let shown = 0;
/** @type {Ply[]} */
let plies = [];

/** @param {string} letter */
const nameOf = (letter) => (letter === data.pass ? "pass" : data.cellNames[data.letters.indexOf(letter)]);

/** @param {Row} row */
const isForfeit = ([, , , ending, margin, , , , bothLost]) => bothLost || (data.endings[ending] !== data.normal && margin !== 0);

/** @type {(choice: HTMLSelectElement, name: number) => boolean} */
const allows = (choice, name) => choice.value === "" || Number(choice.value) === name;

/** Whether the filter's player is Red. With nobody chosen, it is. @param {Row} row */
const playsRed = ([red, other]) => allows(player, red) && allows(opponent, other);

/** The margin from the view of the filter's player. @param {Row} row */
function marginOf(row) {
  const [, , start, , margin, , , , bothLost] = row;
  if (bothLost) return -data.starts[start].cells.length;
  return playsRed(row) ? margin : -margin;
}

/** @param {Row} row */
function passes(row) {
  const [red, other] = row;
  if (!playsRed(row) && !(allows(player, other) && allows(opponent, red))) return false;
  if (outcome.value === "forfeit") return isForfeit(row);
  return outcome.value === "" || outcome.value === ["lost", "drawn", "won"][1 + Math.sign(marginOf(row))];
}

function whoseView() {
  if (player.value !== "") return `Margins are for ${player.selectedOptions[0].text}.`;
  return opponent.value === "" ? "Margins are for Red." : `Margins are for the opponents of ${opponent.selectedOptions[0].text}.`;
}

/** Lists the games that pass, and stays with the one on the board if it is among them. @param {boolean} fromTop */
function filter(fromTop = false) {
  matching = [];
  data.games.forEach((row, index) => passes(row) && matching.push(index));
  const direction = Number(order.value);
  if (direction !== 0) matching.sort((a, b) => direction * (marginOf(data.games[a]) - marginOf(data.games[b])));
  byId("sort").textContent = ["Margin ↓", "Margin", "Margin ↑"][1 + direction];
  byId("view").textContent = whoseView();
  byId("replay").hidden = matching.length === 0;
  if (matching.length > 0) show(!fromTop && matching.includes(shown) ? shown : matching[0]);
  list(Math.max(0, matching.indexOf(shown)));
}

function updateAddress() {
  history.replaceState(null, "", matching.length > 0 ? `#game-${shown + 1}` : "#games");
}

/** @param {boolean} fromTop */
function refilter(fromTop = false) {
  filter(fromTop);
  updateAddress();
}

/** Only one page of games is ever in the document. @param {number} place */
function list(place) {
  firstListed = place - (place % PAGE_LENGTH);
  const page = matching.slice(firstListed, firstListed + PAGE_LENGTH);
  const end = firstListed + page.length;
  byId("list").replaceChildren(...page.map(entry));
  byId("range").textContent = page.length > 0 ? `${firstListed + 1}–${end} of ${matching.length}` : "No such games";
  typed("earlier", HTMLButtonElement).disabled = firstListed === 0;
  typed("later", HTMLButtonElement).disabled = end === matching.length;
}

/** @param {number} index */
function entry(index) {
  const row = data.games[index];
  const [red, other, , , margin, , , , bothLost] = row;
  const viewed = marginOf(row);
  const button = make(
    "button",
    "entry",
    make("span", "", String(index + 1)),
    make("span", margin > 0 ? "winner" : "", data.names[red]),
    make("span", margin < 0 ? "winner" : "", data.names[other]),
    make("span", "", bothLost ? "0–0" : ["0–1", "½–½", "1–0"][1 + Math.sign(margin)]),
    isForfeit(row) ? make("span", "alarm", "forfeit") : make("span", "", (viewed > 0 ? "+" : "") + viewed),
  );
  button.ariaCurrent = String(index === shown);
  button.onclick = () => {
    for (const sibling of byId("list").children) sibling.ariaCurrent = String(sibling === button);
    show(index);
    updateAddress();
    byId("board").scrollIntoView({ block: "nearest" });
  };
  return button;
}

/** @param {Row} row */
function decode([, , start, , , letters, , comments]) {
  const lines = comments.split("\n");
  /** @type {Ply[]} */
  const decoded = [];
  for (let i = 0; i < letters.length; i++) {
    const ply = decoded.length;
    if (letters[i] === data.capture) decoded[ply - 1].captured = letters[++i];
    else decoded.push({ side: (data.starts[start].turn + ply) % 2, cell: letters[i], captured: "", comment: lines[ply] ?? "" });
  }
  return decoded;
}

/** @param {Row} row */
function verdict(row) {
  const [red, other, , ending, margin, , reason, , bothLost] = row;
  const [winner, loser] = (margin > 0 ? [red, other] : [other, red]).map((name) => data.names[name]);
  if (isForfeit(row)) return `${bothLost ? "Both sides" : loser} forfeited (${data.endings[ending]})${reason ? `: ${reason}` : "."}`;
  return margin === 0 ? "Drawn." : `${winner} won by ${Math.abs(margin)}.`;
}

/** @param {number} index */
function show(index) {
  const row = data.games[index];
  const [red, other, start] = row;
  shown = index;
  plies = decode(row);
  byId("replay").dataset.game = data.starts[start].game;
  byId("name0").textContent = data.names[red];
  byId("name1").textContent = data.names[other];
  byId("verdict").replaceChildren(make("b", "", `Game ${index + 1}. `), verdict(row));
  byId("moves").replaceChildren(
    ...plies.map((ply, i) => {
      const button = make("button", ply.side === 0 ? "red" : "", nameOf(ply.cell));
      button.title = ply.comment;
      button.onclick = () => goTo(i + 1);
      return button;
    }),
  );
  byId("comment").hidden = plies.every((ply) => ply.comment === "");
  slider.max = String(plies.length);
  goTo(plies.length);
}

/** @param {number} wanted how many plies to have played */
function goTo(wanted) {
  const played = plies.slice(0, Math.max(0, wanted));
  const start = data.starts[data.games[shown][2]];
  const owners = new Map(start.pieces.flatMap((cells, side) => [...cells].map((cell) => [cell, side])));
  for (const { side, cell, captured } of played) owners.set(cell, side).set(captured, side);
  const held = [0, 1].map((side) => [...start.cells].filter((cell) => owners.get(cell) === side));
  held.forEach((cells, side) => (byId(`count${side}`).textContent = String(cells.length)));
  const last = played.at(-1);
  drawBoard(start, owners, last);
  byId("comment").replaceChildren(...(last ? [make("b", "", nameOf(last.cell)), ` ${last.comment}`] : []));
  byId("board").ariaLabel = held.map((cells, side) => `${start.colours[side]}: ${cells.map(nameOf).join(" ")}`).join(". ");
  slider.value = String(played.length);
  [...byId("moves").children].forEach((button, i) => (button.ariaCurrent = String(i === played.length - 1)));
}

/**
 * @param {Start} start
 * @param {Map<string, number>} owners
 * @param {Ply | undefined} last
 */
function drawBoard(start, owners, last) {
  const parts = [...start.cells].flatMap((cell, i) => {
    const square = make("div", "cell");
    square.classList.toggle("played", cell === last?.cell);
    square.classList.toggle("captured", cell === last?.captured);
    if (owners.has(cell)) square.append(make("i", `piece side${owners.get(cell)}`));
    return i % start.size === 0 ? [make("span", "", nameOf(cell)[1]), square] : [square];
  });
  const files = [...start.cells.slice(0, start.size)].map((cell) => make("span", "", nameOf(cell)[0]));
  byId("board").style.setProperty("--size", String(start.size));
  byId("board").replaceChildren(...parts, make("span", ""), ...files);
}

/** @param {number[]} places the rows in the standings of a player, and perhaps of an opponent */
function choose(...places) {
  player.selectedIndex = places[0] + 1;
  opponent.selectedIndex = (places[1] ?? -1) + 1;
  outcome.value = "";
  refilter();
  goToGames();
}

/** The focus goes too, or the next Tab would scroll back to where it was. */
function goToGames() {
  byId("games").focus({ preventScroll: true });
  byId("games").scrollIntoView();
}

function followAddress() {
  const index = Number(/^#game-(\d+)$/.exec(location.hash)?.[1]) - 1;
  if (!data.games[index]) return;
  shown = index;
  if (matching.includes(index)) {
    filter();
    goToGames();
  } else {
    choose(-1);
  }
}

const links = [...document.querySelectorAll("#standings .link")];
links.forEach((button, place) => button.addEventListener("click", () => choose(place)));
for (const name of links.length > 0 ? links.map((button) => button.textContent ?? "") : [...data.names].sort()) {
  const value = String(data.names.indexOf(name));
  player.add(new Option(name, value, false, name === data.chosen));
  opponent.add(new Option(name, value));
}
document.querySelector("#crosstable tbody")?.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLTableCellElement && target.title && target.parentElement instanceof HTMLTableRowElement) {
    choose(target.parentElement.sectionRowIndex, target.cellIndex - 1);
  }
});
for (const choice of [player, opponent, outcome]) choice.onchange = () => refilter();
order.onchange = () => refilter(true);
byId("sort").onclick = () => {
  order.selectedIndex = (order.selectedIndex + 1) % order.length;
  refilter(true);
};
byId("earlier").onclick = () => list(firstListed - PAGE_LENGTH);
byId("later").onclick = () => list(firstListed + PAGE_LENGTH);
byId("first").onclick = () => goTo(0);
byId("back").onclick = () => goTo(slider.valueAsNumber - 1);
byId("forward").onclick = () => goTo(slider.valueAsNumber + 1);
byId("last").onclick = () => goTo(plies.length);
slider.oninput = () => goTo(slider.valueAsNumber);
document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const taken = event.target instanceof HTMLSelectElement || event.target === slider || event.altKey || event.metaKey;
  if (step && !taken) goTo(slider.valueAsNumber + step);
});
window.addEventListener("hashchange", followAddress);
filter(true);
followAddress();
