// What the Lab's calls answer. Every value is for the side to move at the root.

/** @typedef {"territory" | "mobility" | "connectivity" | "expansion"} Term */
/** @typedef {Record<Term, number>} Terms */

/** @typedef {{strategies: string[], orders: string[], weights: Terms, maxWeight: number, maxDepth: number}} Offer */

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
 * @property {number} nodes visited at and under it, drawn or not
 * @property {TreeNode[]} [children]
 * @property {string[]} [cut]
 */

/** @typedef {{depth: number, drawnDepth: number, tree: TreeNode}} Iteration */
/** @typedef {{nodes: number, iterations: Iteration[]}} Search it has no iterations if it would pass so many nodes */
/** @typedef {{noPruning: boolean, order: string, deepening: boolean, nodes: number, more?: boolean}} Count */

/** @typedef {{move: string, value: number, line: string[], leads?: Terms}} Breakdown it has no leads if the line ends the game */
/** @typedef {{moves: string[], influence: number[], score: number, searched: Breakdown}} Choice */
/** @typedef {{medium?: Choice, hard?: Choice}} Choices */

export {};
