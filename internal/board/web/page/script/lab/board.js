// A small board for the node in hand.

import { svg } from "../dom.js";

/** @type {(fen: string) => string[]} each row from the top, with a dot for an empty cell */
const rowsOf = (fen) => fen.split(" ")[0].replace(/\d/g, (run) => ".".repeat(Number(run))).split("/");

/**
 * @param {string} game
 * @param {string} fen
 * @param {{since: string, latest?: string, crossed?: string[]}} marks what differs from the FEN since is tinted
 */
export function drawBoard(game, fen, { since, latest, crossed }) {
  const [rows, before] = [rowsOf(fen), rowsOf(since)];
  const size = rows.length;
  const files = [..."abcdefgh".slice(0, size)];
  const cells = rows.flatMap((row, y) => [...row].flatMap((letter, x) => {
    const name = files[x] + (size - y);
    const side = Number(letter !== "r");
    const marks = [letter !== before[y][x] && "changed", name === latest && "latest"].filter(Boolean).join(" ");
    return [
      svg("rect", { class: marks, x: x * 10 + 0.3, y: y * 10 + 0.3, width: 9.4, height: 9.4, rx: 1 }),
      letter !== "." && svg("use", { class: `side-${side}`, href: `#${game}-${side}`, x: x * 10 + 1, y: y * 10 + 1, width: 8, height: 8 }),
      crossed?.includes(name) && svg("path", { d: `M${x * 10 + 3} ${y * 10 + 3}l4 4m0 -4l-4 4` }),
    ];
  }));
  const names = files.flatMap((file, index) => [
    svg("text", { x: index * 10 + 5, y: size * 10 + 4.2 }, file), svg("text", { x: -2.8, y: index * 10 + 6.4 }, String(size - index)),
  ]);
  return svg("svg", { viewBox: `-5.5 0 ${size * 10 + 5.5} ${size * 10 + 5.5}`, role: "img", "aria-label": fen }, ...cells, ...names);
}
