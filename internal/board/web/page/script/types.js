// What the server sends. Pairs are indexed by side: 0 is Red.

/** @typedef {"cotanak" | "towers"} GameName */

/**
 * @typedef {object} Setup
 * @property {{name: GameName, size: number}[]} games
 * @property {number[]} sizes
 * @property {string[]} levels
 * @property {string} firstLevel
 * @property {string[]} strategies
 */

/**
 * All that the server needs to know of a game. It keeps none itself.
 * @typedef {object} Match
 * @property {string} id
 * @property {GameName} game
 * @property {string} start a FEN
 * @property {string[]} moves
 * @property {string[]} players "human", a level such as "level-3", or a strategy
 * @property {boolean} assisted
 * @property {{names: string[], result: string, termination: string}} [source] what a pasted record said
 */

/**
 * @typedef {object} Cell
 * @property {string} name
 * @property {number} [owner]
 * @property {boolean} [legal]
 * @property {number[]} [influence] the mover's, then the opponent's
 * @property {string[]} [sources] the pieces that make up the influence
 */

/**
 * One position of a game.
 * @typedef {object} Frame
 * @property {string} fen
 * @property {number} size
 * @property {number} turn
 * @property {boolean} over
 * @property {number[]} counts
 * @property {number} margin for the side whose turn it is; in a finished game, the result
 * @property {Cell[]} cells in reading order
 * @property {string} [move] the move that led here
 * @property {string} [placed] the last placement, which a pass leaves standing
 * @property {string} [captured] the cell which that placement took
 */

/** @typedef {{match: Match, frames: Frame[]}} Line a game with a frame for its start and for each move */
/** @typedef {Line & {known: number}} Change a line without its first frames, which the page has */

/**
 * @typedef {object} Analysis
 * @property {{move: string, score: number, exact: boolean, line: string[]}[]} moves best first, in cells for the mover
 * @property {Record<"territory" | "mobility" | "connectivity" | "expansion", number>[]} terms
 * @property {number} depth
 * @property {boolean} final whether every score is exact
 */

/**
 * A move beside the best one, in cells for the mover.
 * @typedef {object} Verdict
 * @property {string} move
 * @property {number} score
 * @property {string} best
 * @property {number} bestScore
 * @property {number} loss
 * @property {boolean} exact
 * @property {boolean} mistake
 */

/** @typedef {{games: number, wins: number, draws: number, losses: number, meanMargin: number}} Tally */
/** @typedef {Tally & {opponent?: string, colour?: string}} Row */
/** @typedef {Tally & {colours: Row[], opponents: Row[]}} Results */

/**
 * @typedef {object} BoardStats
 * @property {GameName} game
 * @property {number} size
 * @property {Results} unaided
 * @property {Results} assisted
 * @property {{margins: number[], recent: Tally, earlier: Tally}} trend
 * @property {number} nextLevel
 */

/** @typedef {{file: string, games: number, skipped: number, boards: BoardStats[]}} Stats */

export {};
