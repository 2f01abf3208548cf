// What the Puzzles view says, in each language.

import { translated } from "../language.js";

/** @typedef {Record<import("../types.js").Puzzle["goal"], (colour: string) => string>} Tasks */

const en = {
  /** @type {Tasks} */
  find: {
    win: (colour) => `Find the one move that wins for ${colour}`,
    draw: (colour) => `Find the one move that draws for ${colour}`,
    best: (colour) => `Find the best move for ${colour}`,
  },
  /** @type {Tasks} */
  goOn: {
    win: (colour) => `Keep the win for ${colour}`,
    draw: (colour) => `Hold the draw for ${colour}`,
    best: (colour) => `Keep what ${colour} has gained`,
  },
  solved: "Solved", finished: "That is the solution", plain: "No next move can spoil it.",
  back: "Back to puzzle",
  /** @type {(move: string) => string} */
  right: (move) => `${move} is right.`,
  /** @type {(colour: string, margin: number) => string} */
  prospect: (colour, margin) => (margin === 0 ? "With best play it is then a draw."
    : `With best play ${colour} then ${margin > 0 ? "wins" : "loses"} by\u00a0${Math.abs(margin)}.`),
  /** @type {(level: number) => string} */
  difficulty: (level) => `Difficulty ${level}.`,
  /** @type {(level: number) => string} */
  foundBy: (level) => `Level ${level} is the lowest that finds the move.`,
  /** @type {(move: string) => string} */
  own: (move) => `This is from a game of yours, in which you played ${move}.`,
  /** @type {(solved: number, tried: number) => string} */
  tally: (solved, tried) => `Right at the first try: ${solved} of ${tried}.`,
  /** @type {(level: number) => string} */
  suits: (level) => `Difficulty ${level} suits you next.`,
  /** @type {(count: number) => string} */
  skipped: (count) => `Results that could not be read: ${count}.`,
};

/** @type {typeof en} */
const tr = {
  find: {
    win: (colour) => `${colour} için kazandıran tek hamleyi bulun`,
    draw: (colour) => `${colour} için beraberliği kurtaran tek hamleyi bulun`,
    best: (colour) => `${colour} için en iyi hamleyi bulun`,
  },
  goOn: {
    win: (colour) => `${colour} için galibiyeti koruyun`,
    draw: (colour) => `${colour} için beraberliği koruyun`,
    best: (colour) => `${colour} için kazanımı koruyun`,
  },
  solved: "Çözdünüz", finished: "Çözüm bu", plain: "Sıradaki hiçbir hamle bunu bozamaz.",
  back: "Bulmacaya dön",
  right: (move) => `${move} doğru.`,
  prospect: (colour, margin) => (margin === 0 ? "Bundan sonra en iyi oyunla sonuç beraberliktir."
    : `Bundan sonra en iyi oyunla ${colour} ${Math.abs(margin)} farkla ${margin > 0 ? "kazanır" : "kaybeder"}.`),
  difficulty: (level) => `Zorluk ${level}.`,
  foundBy: (level) => `Hamleyi bulan en düşük seviye:\u00a0${level}.`,
  own: (move) => `Bu konum sizin bir oyununuzdan; orada ${move} oynamıştınız.`,
  tally: (solved, tried) => `İlk denemede doğru: ${solved}/${tried}.`,
  suits: (level) => `Size uygun zorluk: ${level}.`,
  skipped: (count) => `Okunamayan sonuç: ${count}.`,
};

/** @type {typeof en} */
const ru = {
  find: {
    win: (colour) => `${colour} выигрывают единственным ходом`,
    draw: (colour) => `${colour} спасают ничью единственным ходом`,
    best: (colour) => `${colour} ходят: найдите лучший ход`,
  },
  goOn: {
    win: (colour) => `${colour} ходят: не упустите победу`,
    draw: (colour) => `${colour} ходят: удержите ничью`,
    best: (colour) => `${colour} ходят: сохраните достигнутое`,
  },
  solved: "Решено", finished: "Таково решение", plain: "Следующим ходом уже ничего не испортить.",
  back: "К задаче",
  right: (move) => `${move} — верно.`,
  prospect: (colour, margin) => (margin === 0 ? "Дальше при лучшей игре будет ничья."
    : `Дальше при лучшей игре ${colour.toLowerCase()} ${margin > 0 ? "выигрывают" : "проигрывают"} `
      + `с разницей\u00a0${Math.abs(margin)}.`),
  difficulty: (level) => `Сложность ${level}.`,
  foundBy: (level) => `Самый низкий уровень, который находит ход:\u00a0${level}.`,
  own: (move) => `Это позиция из вашей партии, в ней вы сыграли ${move}.`,
  tally: (solved, tried) => `Верно с первой попытки: ${solved} из ${tried}.`,
  suits: (level) => `Теперь вам подойдёт сложность ${level}.`,
  skipped: (count) => `Не удалось прочитать результатов: ${count}.`,
};

export const words = translated({ en, tr, ru });
