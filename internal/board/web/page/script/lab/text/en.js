// The Lab in English. The other languages have the same keys.

/** @typedef {Record<"mover" | "other" | "value" | "limit" | "line" | "cut", string>} Cut */
/** @typedef {Record<"mover" | "move" | "visits" | "sum" | "rival" | "rivalMean" | "rivalVisits", string>} Selection */

export const en = {
  title: "Lab: the search of the position on the board",
  depth: "Depth", order: "Move order", strategy: "Strategy", pruning: "Pruning", deepening: "Deepening", whole: "Whole tree",
  table: "Table", hitMark: "table", nextHit: "Next hit",
  /** @type {Record<string, string>} */
  orders: { listed: "As listed", best: "Best first", worst: "Worst first" },
  treeLabel: "The search tree. The left and right arrow keys step through it.", leaves: "Leaves",
  step: "Step", firstStep: "First step", previousStep: "Previous step", nextStep: "Next step", lastStep: "Last step", nextCut: "Next cut",
  keys: "Click a node, or step with ← and →.",
  folded: "Only one line of the tree is open; (N) counts the nodes that are folded under a move.",
  /** @type {(depth: number) => string} */
  drawnTo: (depth) => `The tree is counted whole, but drawn to depth ${depth}.`,
  /** @type {(step: string, steps: string, nodes: string, all: string) => string} */
  progress: (step, steps, nodes, all) => `Step ${step} of ${steps} · Nodes ${nodes} of ${all}`,
  /** @type {(nodes: string) => string} */
  tooLarge: (nodes) => `This search visits more than ${nodes} nodes. Lower the depth, turn pruning on, or try the best moves first.`,

  /** @type {(mover: string, depth: number) => string} */
  begin: (mover, depth) => `The search to depth ${depth} begins. Every value is for ${mover}, who moves here and wants the highest.`,
  /** @type {(line: string, mover: string) => string} */
  enterMax: (line, mover) => `After ${line}, ${mover} moves and wants the highest value.`,
  /** @type {(line: string, mover: string) => string} */
  enterMin: (line, mover) => `After ${line}, ${mover} moves and wants the lowest value.`,
  /** @type {(value: string) => string} */
  leaf: (value) => `The search goes no deeper. The formula scores this position ${value}.`,
  /** @type {(value: string) => string} */
  finished: (value) => `The game is over here, and scores ${value}.`,
  /** @type {(nodes: string, value: string) => string} */
  undrawn: (nodes, value) => `The nodes under this one (${nodes}) are searched but not drawn. They give it the value ${value}.`,
  /** @type {(move: string, value: string, mover: string) => string} */
  better: (move, value, mover) => `${move} gives ${value}, the best so far for ${mover} here.`,
  /** @type {(move: string, value: string, mover: string) => string} */
  worse: (move, value, mover) => `${move} gives ${value}, which is no better for ${mover} than a move already tried.`,
  /** @type {(value: string) => string} */
  alphaRises: (value) => `α rises to ${value}.`,
  /** @type {(value: string) => string} */
  betaFalls: (value) => `β falls to ${value}.`,
  /** @type {Record<"exact" | "lower" | "upper", (line: string, value: string, limit: string) => string>} */
  hit: {
    exact: (line, value) => `A hit: the line ${line} led to this same position. The table has its exact value, ${value}, so it is not searched again.`,
    lower: (line, value, beta) =>
      `A hit: the line ${line} led to this same position, and showed it to be worth at least ${value}. That reaches β = ${beta}, so it is not searched again.`,
    upper: (line, value, alpha) =>
      `A hit: the line ${line} led to this same position, and showed it to be worth at most ${value}. That does not beat α = ${alpha}, so it is not searched again.`,
  },
  /** @param {Cut} facts */
  cutMax: ({ mover, other, value, limit, line, cut }) =>
    `α ≥ β, so it is safe to skip ${cut}: ${mover} gets at least ${value} here, and ${other}, who can already hold the value to ${limit} by the line ${line}, has no reason to allow this position.`,
  /** @param {Cut} facts */
  cutMin: ({ mover, other, value, limit, line, cut }) =>
    `α ≥ β, so it is safe to skip ${cut}: ${mover} holds the value to at most ${value} here, and ${other}, who is already sure of ${limit} by the line ${line}, has no reason to come here.`,
  /** @type {(mover: string, move: string, value: string, depth: number) => string} */
  end: (mover, move, value, depth) => `At depth ${depth}, ${mover} chooses ${move}, with the value ${value}. The best line is drawn thick.`,

  counts: "Nodes visited", method: "Method", oneSearch: "One search", minimax: "Minimax",

  weights: "Weights, and each move’s score", reset: "Hard’s weights", move: "Move", score: "Score",
  /** @type {(depth: number) => string} */
  termsNote: (depth) => `Each part is a weight × the mover’s lead in that term, at the end of the move’s best line to depth ${depth}.`,
  /** @type {(strategy: string) => string} */
  ownFormula: (strategy) => `These scores are by the tree’s formula, ${strategy}, which ignores the sliders. Moving one selects Weighted.`,
  endNote: "A line that ends the game scores its margin, and 10000 more for a win or less for a loss.",
  termsTooLarge: "There is too much to search to score every move. Lower the depth.", gameOver: "The game is over.",

  choices: "One step, or a search?", noChoice: "There is no move to choose here.",
  /** @type {(own: number, other: number, score: string) => string} */
  mediumReason: (own, other, score) => `It does not look ahead. Its influence on this cell is ${own} and the opponent’s is ${other}, and no cell beats 3 × ${own} − ${other} = ${score}.`,
  /** @type {(line: string, cells: string, mobility: string, value: string) => string} */
  hardReason: (line, cells, mobility, value) => `It looks three plies ahead, and expects ${line}. Its lead is then ${cells} in territory and ${mobility} in mobility, which scores ${value}.`,
  /** @type {(line: string, value: string) => string} */
  hardEnds: (line, value) => `It sees that ${line} ends the game, which scores ${value}.`,
  /** @type {(moves: string) => string} */
  ties: (moves) => `It might equally play ${moves}.`,
  /** @type {(move: string) => string} */
  agree: (move) => `Here the search finds nothing better than Medium’s ${move}.`,
  /** @type {(move: string, line: string, value: string, gap: number) => string} */
  differ: (move, line, value, gap) => `After Medium’s ${move}, Hard expects ${line}. That scores ${value}, which is ${gap} less than its own choice.`,

  match: "Your weights against Hard", play: "Play the match",
  /** @type {(games: number) => string} */
  matchNote: (games) => `${games} games at depth 3. Each random opening is played from both sides.`,
  /** @type {(won: number, drawn: number, lost: number, mean: string) => string} */
  result: (won, drawn, lost, mean) => `Won ${won}, drawn ${drawn}, lost ${lost}. Mean margin: ${mean}.`,

  monteCarlo: {
    playouts: "Playouts", exploration: "Exploration", seed: "Seed", next: "Next playout",
    visits: "Visits", mean: "Mean", bonus: "Bonus", sum: "Sum", exact: "Exact value",
    steps: { select: "Select", expand: "Expand", simulate: "Simulate", backUp: "Back up" },
    note: "A move’s mean is for the side that makes it, and its bonus is c·√(ln N′ / N), where N is its visits and N′ its parent’s. Step with ← and →.",
    /** @type {(playout: string, all: string) => string} */
    progress: (playout, all) => `Playout ${playout} of ${all}`,
    stays: "The root still has an untried move, so there is nothing to choose yet.",
    /** @type {Record<"only" | "lot" | "mean" | "bonus", (facts: Selection) => string>} */
    reasons: {
      only: ({ mover, move }) => `${mover} has only one move: ${move}.`,
      lot: ({ mover, move, sum, rival }) => `${mover} takes ${move} by lot: it ties with ${rival} for the highest sum, ${sum}.`,
      mean: ({ mover, move, sum }) => `${mover} takes ${move}: it has the highest sum, ${sum}, and no move has a better mean.`,
      bonus: ({ mover, move, visits, sum, rival, rivalMean, rivalVisits }) =>
        `${mover} explores ${move}, whose sum is the highest: ${sum}. ${rival} has a better mean, ${rivalMean}, but more visits (${rivalVisits} against ${visits}), so its bonus is smaller.`,
    },
    /** @type {(mover: string, move: string, untried: string) => string} */
    expands: (mover, move, untried) => `${mover}’s ${move} gets a node. It was drawn at random from the moves not yet tried here: ${untried}.`,
    noChild: "The game is over here, so there is no child to add.",
    /** @type {(moves: number) => string} */
    simulates: (moves) => `Both sides play at random to the end, which takes ${moves} ${moves === 1 ? "move" : "moves"}.`,
    noMoves: "No move is left to play.", drawn: "It is a draw",
    /** @type {(winner: string, margin: number) => string} */
    won: (winner, margin) => `${winner} wins by ${margin}`,
    /** @type {(moves: string) => string} */
    rollout: (moves) => `The random moves: ${moves}`,
    /** @type {(first: string, reward: string, second: string, other: string) => string} */
    backsUp: (first, reward, second, other) => `Every node on the path gets a visit. ${first}’s moves get ${reward}, and ${second}’s get ${other}.`,
    /** @type {(mover: string, move: string, visits: string, all: string, mean: string) => string} */
    end: (mover, move, visits, all, mean) => `${mover} plays ${move}, the most visited move: ${visits} of ${all} playouts, with a mean of ${mean}.`,

    growth: "Each move’s share of the root’s visits", proving: "The solver is working out the exact values…",
    /** @type {(share: number) => string} */
    percent: (share) => `${share}%`,
    /** @type {(move: string, value: string) => string} */
    right: (move, value) => `It is right: no move has a better result than ${move} (${value}).`,
    /** @type {(move: string, value: string, best: string, bestValue: string) => string} */
    fooled: (move, value, best, bestValue) => `It is fooled: it plays ${move} (${value}), but ${best} (${bestValue}) has a better result.`,
    unknown: "The solver cannot settle every move here quickly.",
    plotNote: "An exact value is the mover’s final margin under perfect play. A dashed move throws away a win or a draw. The strip is red while such a move leads, and green while a right one does.",
  },
};
