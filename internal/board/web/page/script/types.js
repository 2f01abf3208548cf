// What the calls take and give, and what the browser keeps. Pairs are indexed by side: 0 is Red.

/** @typedef {"cotanak" | "towers"} GameName */

/**
 * @typedef {object} Setup
 * @property {{name: GameName, size: number, letters: string}[]} games
 * @property {number[]} sizes
 * @property {string[]} levels
 * @property {string} firstLevel
 * @property {string[]} strategies
 * @property {{name: string, usual: number, least: number, most: number}[]} weights
 * @property {string[]} bots
 * @property {string[]} starts the FENs that no one has set up
 */

/**
 * What a pasted record said.
 * @typedef {object} Source
 * @property {string[]} names
 * @property {string} result empty unless the game was decided off the board
 * @property {string} termination
 * @property {string} [reason]
 * @property {number} [opening] how many first moves a referee chose
 * @property {string[]} [moves] its own, once the main line has been changed
 */

/**
 * One line of a game, which is all that a call needs to know of it.
 * @typedef {object} Match
 * @property {string} id
 * @property {GameName} game
 * @property {string} start a FEN
 * @property {string[]} moves the last may be "resign"
 * @property {string[]} players "human", a level such as "level-3", a strategy, or "bot:" and a name
 * @property {boolean} assisted
 * @property {Source} [source]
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

/** @typedef {{match: Match, frames: Frame[], known: number}} Change a frame for the start and for each move, but for the first `known` */

/** @typedef {{score: string, depth: string, line: string, stderr: string, foothold: {score: number, exact: boolean}}} BotNote */

/**
 * In the statistics; there, among the games with help; not, since an earlier one is; not, since it came in a link.
 * @typedef {"counted" | "apart" | "earlier" | "given"} Ending
 */

/**
 * What a game has beyond its main line. Records are by the moves from the start, joined by spaces.
 * @typedef {object} Tree
 * @property {1} version
 * @property {string[][]} branches every other line, from the start to its end
 * @property {Record<string, BotNote>} notes
 * @property {Record<string, Ending>} endings
 * @property {boolean} over
 * @property {number} revision how often the main line has changed
 * @property {number} touched when it was last used, in milliseconds since 1970
 * @property {string} [copyOf] the identity in the link that it came from
 * @property {Puzzle} [puzzle] the browser's history holds such a game, and its storage does not
 */

/**
 * @typedef {object} Puzzle
 * @property {"win" | "draw" | "best"} goal
 * @property {number} least the final margin that the player must keep within reach
 * @property {number} level the lowest that finds the first move
 * @property {string} answer a best move in the latest position; empty once the point is plain
 * @property {string} [played] the player's mistake, if it is from a game of theirs
 * @property {boolean} [solved] whether the first try was right, once there has been one
 * @property {{move: string, margin: number, moves: string[]}} [right] the latest right move, and where it led
 */

/** @typedef {{change: Change, puzzle: Puzzle}} SetPuzzle */
/** @typedef {{version: 1, id: string, game: GameName, fen: string, level: number, solved: boolean}} Attempt */

/**
 * @typedef {object} Practice
 * @property {Record<GameName, {tried: number, solved: number, level: number}>} games
 * @property {string[]} resting the FENs that are not to be set now
 * @property {number} skipped
 */

/** @typedef {Match & Tree} Game */

/** @typedef {{match: Match, size: number, date: string, margin: number}} PastGame */

/** @typedef {Record<string, string | number | boolean>} Facts */

/** @typedef {(name: string, request: string, signal: AbortSignal) => Promise<{ok: boolean, body: string}>} Send JSON goes each way */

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
 * @property {string} [reply] the best answer to the move
 * @property {boolean} [opening] a referee chose the move, so it is no one's mistake
 */

/**
 * A review works back from the last move.
 * @typedef {object} Review
 * @property {unknown[]} findings for the next call
 * @property {(Verdict | null)[]} verdicts one for each move, or null if it is yet to be judged
 */

/** @typedef {{line: string[], lost: string[], gained: string[]}} Explanation good play after a move, and the cells that it costs and wins */

/** @typedef {{games: number, wins: number, draws: number, losses: number, resigned: number, meanMargin: number}} Tally */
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
