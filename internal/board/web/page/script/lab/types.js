// What the Lab's calls answer. Every value is for the side to move at the root.

/** @typedef {"territory" | "mobility" | "connectivity" | "expansion"} Term */
/** @typedef {Record<Term, number>} Terms */

/**
 * @typedef {object} Offer
 * @property {string[]} strategies
 * @property {string[]} orders
 * @property {Terms} weights
 * @property {{playouts: number, exploration: number, seed: number}} monteCarlo
 * @property {number} maxWeight
 * @property {number} maxDepth
 * @property {number} maxPlayouts
 * @property {number} maxExploration
 */

/**
 * @typedef {object} TreeNode
 * @property {string} [move] the root has none
 * @property {string} fen
 * @property {boolean} max
 * @property {number | null} alpha on arrival; null is infinite
 * @property {number | null} beta
 * @property {number} value
 * @property {"exact" | "lower" | "upper"} bound
 * @property {boolean} [over]
 * @property {boolean} [hit] the table ended it
 * @property {string[]} [from] the line that stored the entry
 * @property {number} nodes visited at and under it, drawn or not
 * @property {TreeNode[]} [children]
 * @property {string[]} [cut]
 */

/** @typedef {{depth: number, drawnDepth: number, tree: TreeNode}} Iteration */
/** @typedef {{nodes: number, iterations: Iteration[]}} Search it has no iterations if it would pass so many nodes */
/** @typedef {{noPruning: boolean, order: string, deepening: boolean, table: boolean, nodes: number, more?: boolean}} Count */

/** @typedef {{move: string, value: number, line: string[], leads?: Terms}} Breakdown it has no leads if the line ends the game */
/** @typedef {{moves: Breakdown[] | null, weights?: Terms}} Scores a formula of other terms has no weights */
/** @typedef {{moves: string[], influence: number[], score: number, searched: Breakdown}} Choice */
/** @typedef {{medium?: Choice, hard?: Choice}} Choices */

// Monte Carlo search, whose package playouts says more. A mean is for the side that moved into the node.

/**
 * @typedef {object} PlayoutNode
 * @property {string} [move]
 * @property {string} fen
 * @property {number} visits
 * @property {number} mean
 * @property {number} bonus
 * @property {PlayoutNode[]} [children]
 * @property {string[]} [untried]
 */

/**
 * @typedef {object} Playout
 * @property {number} number
 * @property {number} firstStep
 * @property {PlayoutNode[]} before
 * @property {{move: string, reason: "only" | "lot" | "mean" | "bonus", rival?: string}[]} choices
 * @property {string} [expanded]
 * @property {string[]} rollout
 * @property {string} end
 * @property {number} margin
 * @property {PlayoutNode[]} after
 */

/** @typedef {{playouts: number, visits: number[], move: string}} Moment */
/** @typedef {{steps: number, moves: string[], growth: Moment[], line: PlayoutNode[]}} Outcome */
/** @typedef {{move: string, margin: number | null}} Exact */

export {};
