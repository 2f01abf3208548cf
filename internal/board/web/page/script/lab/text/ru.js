// The Lab in Russian. A side's name is only ever a sentence's subject, and a number never governs a noun.

/** @type {typeof import("./en.js").en} */
export const ru = {
  title: "Лаборатория: перебор позиции на доске",
  depth: "Глубина", order: "Порядок ходов", formula: "Формула", pruning: "Отсечения", deepening: "Углубление", whole: "Всё дерево",
  orders: { listed: "По списку", best: "С лучших", worst: "С худших" },
  treeLabel: "Дерево перебора. Стрелки влево и вправо переключают шаги.", leaves: "Листья",
  step: "Шаг", firstStep: "Первый шаг", previousStep: "Предыдущий шаг", nextStep: "Следующий шаг", lastStep: "Последний шаг", nextCut: "К отсечению",
  keys: "Нажмите на узел или шагайте клавишами ← и →.",
  folded: "Раскрыта только одна ветвь; (N) — число узлов, свёрнутых под ходом.",
  drawnTo: (depth) => `Дерево посчитано целиком, но нарисовано до глубины ${depth}.`,
  progress: (step, steps, nodes, all) => `Шаг ${step} из ${steps} · Узлы: ${nodes} из ${all}`,
  tooLarge: (nodes) => `Узлов в этом переборе больше, чем ${nodes}. Уменьшите глубину, включите отсечения или начинайте с лучших ходов.`,

  begin: (mover, depth) => `Начинается перебор на глубину ${depth}. Ходят ${mover}: все оценки даны с их стороны, и они ищут наибольшую.`,
  enterMax: (line, mover) => `После ${line} ходят ${mover}; они ищут наибольшую оценку.`,
  enterMin: (line, mover) => `После ${line} ходят ${mover}; они ищут наименьшую оценку.`,
  leaf: (value) => `Глубже перебор не идёт. Формула даёт этой позиции оценку ${value}.`,
  finished: (value) => `Здесь партия окончена; оценка ${value}.`,
  undrawn: (nodes, value) => `Узлы под этим (${nodes}) просмотрены, но не нарисованы. Они дают оценку ${value}.`,
  better: (move, value, mover) => `Ход ${move} даёт ${value}: лучшего ${mover} здесь пока не нашли.`,
  worse: (move, value, mover) => `Ход ${move} даёт ${value}: ${mover} уже нашли ход не хуже.`,
  alphaRises: (value) => `α растёт до ${value}.`,
  betaFalls: (value) => `β падает до ${value}.`,
  cutMax: ({ mover, other, value, limit, line, cut }) =>
    `α ≥ β, поэтому ${cut} можно не смотреть: здесь ${mover} получают не меньше ${value}, а ${other} уже могут удержать оценку на ${limit} вариантом ${line}, и допускать эту позицию им незачем.`,
  cutMin: ({ mover, other, value, limit, line, cut }) =>
    `α ≥ β, поэтому ${cut} можно не смотреть: здесь ${mover} удерживают оценку не выше ${value}, а ${other} уже обеспечили себе ${limit} вариантом ${line}, и идти сюда им незачем.`,
  end: (mover, move, value, depth) => `На глубине ${depth} ${mover} выбирают ${move} с оценкой ${value}. Лучший вариант выделен жирной линией.`,

  counts: "Просмотрено узлов", method: "Способ", oneSearch: "Один перебор", minimax: "Минимакс",

  weights: "Веса и оценка каждого хода", reset: "Веса Сложного", move: "Ход", score: "Оценка",
  termsNote: (depth) => `Каждое слагаемое — это вес × перевес ходящего в конце лучшего варианта глубины ${depth}.`,
  endNote: "Если вариант кончает партию, оценка — разница в клетках, плюс 10000 за победу или минус 10000 за поражение.",
  termsTooLarge: "Перебор слишком велик, чтобы оценить каждый ход. Уменьшите глубину.", gameOver: "Партия окончена.",

  choices: "Один шаг или перебор?", noChoice: "Выбирать здесь не из чего.",
  mediumReason: (own, other, score) => `Вперёд не смотрит. Его влияние на эту клетку — ${own}, влияние соперника — ${other}, и ни одна клетка не даёт больше, чем 3 × ${own} − ${other} = ${score}.`,
  hardReason: (line, cells, mobility, value) => `Считает на три полухода и ожидает ${line}. Тогда его перевес в территории ${cells}, в подвижности ${mobility}, что даёт оценку ${value}.`,
  hardEnds: (line, value) => `Видит, что вариант ${line} кончает партию с оценкой ${value}.`,
  ties: (moves) => `С тем же успехом может пойти ${moves}.`,
  agree: (move) => `Здесь перебор не находит ничего лучше хода Среднего, ${move}.`,
  differ: (move, line, value, gap) => `На ход Среднего ${move} Сложный ожидает вариант ${line}. Его оценка ${value}, то есть на ${gap} меньше, чем у хода Сложного.`,

  match: "Ваши веса против Сложного", play: "Сыграть матч",
  matchNote: (games) => `Партий: ${games}, глубина 3. Каждое случайное начало играется за обе стороны.`,
  result: (won, drawn, lost, mean) => `Побед: ${won}, ничьих: ${drawn}, поражений: ${lost}. Средняя разница: ${mean}.`,
};
