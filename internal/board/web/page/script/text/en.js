// English. The other languages are checked against its shape.

/** @param {string | number} count */
const cells = (count) => `${count} ${String(count) === "1" ? "cell" : "cells"}`;

export const en = {
  decimalMark: ".",
  games: { cotanak: "Age of Çotanak", towers: "Towers of Influence" },
  /** @type {Record<string, string>} */
  colours: { red: "Red", blue: "Blue", green: "Green" },
  /** @type {(game: string, size: number) => string} */
  boardName: (game, size) => `${game} · ${size}×${size}`,

  howToPlay: "How to play", statistics: "Statistics", language: "Language", theme: "Light or dark", close: "Close",
  undo: "Undo", hint: "Hint", pause: "Pause", resume: "Resume", newGame: "New game", backToGame: "Back to game",
  moves: "Moves", noMoves: "No moves yet.", pass: "pass",
  first: "First position", previous: "Previous move", next: "Next move", last: "Last position",

  board: "Board", empty: "empty", influence: "influence", you: "You",
  /** @type {Record<string, string>} */
  marks: { legal: "legal", last: "last move", captured: "captured", hinted: "suggested",
    mistake: "the mistake", reply: "the reply", lost: "lost in the end", gained: "won in the end" },

  resign: "Resign", reallyResign: "Really resign?", resigns: "resigns", youResigned: "Resigned",
  /** @type {(loser: string, winner: string) => string} */
  resigned: (loser, winner) => `${loser} resigned, and ${winner} wins`,
  /** @type {(count: number) => string} */
  resignations: (count) => `Games resigned: ${count}. They are among the losses, but not in the margins.`,

  /** @type {(player: string) => string} */
  noMoveFrom: (player) => `${player} has made no move`,
  yourMove: "Your move", paused: "Paused", searching: "Searching…", exploring: "You are trying out moves.",
  /** @type {(colour: string) => string} */
  toMove: (colour) => `${colour} to move`,
  /** @type {(player: string) => string} */
  thinking: (player) => `${player} is thinking…`,
  /** @type {(colour: string, cell: string) => string} */
  placed: (colour, cell) => `${colour} played ${cell}.`,
  /** @type {(colour: string, cell: string, taken: string) => string} */
  captured: (colour, cell, taken) => `${colour} played ${cell} and captured ${taken}.`,
  /** @type {(colour: string) => string} */
  passes: (colour) => `${colour} had no legal cell and passed.`,
  /** @type {(cell: string) => string} */
  hinted: (cell) => `Try ${cell}.`,
  /** @type {(margin: number) => string} */
  youWin: (margin) => `You win by ${cells(margin)}`,
  /** @type {(colour: string, margin: number) => string} */
  wins: (colour, margin) => `${colour} wins by ${cells(margin)}`,
  /** @type {(count: number) => string} */
  drawn: (count) => `A draw, ${count} to ${count}`,
  /** @type {(how: string) => string} */
  recordEnds: (how) => `The record ends here: ${how}.`,
  saved: "Added to your statistics.",
  savedApart: "Added to your statistics, among the games with help.",

  game: "Game", size: "Size", players: "Players", opponent: "Opponent", yourColour: "Your colour", alternate: "Alternate",
  modes: { computer: "Computer", people: "Two people", watch: "Watch" },
  firstPlayer: "First player", secondPlayer: "Second player", firstColour: "First player’s colour",
  brisk: "The computer moves without a pause", fromBoard: "Play on from the position on the board", start: "Start",
  levels: "Levels", classics: "Classic strategies",
  /** @type {(level: string) => string} */
  level: (level) => `Level ${level}`,
  levelsHabit: "Foothold’s own play. Level 1 is close to random, a beginner can beat 2 and 3, and 10 is full strength.",
  /** @type {Record<string, string[]>} each a name and a habit */
  strategies: {
    easy: ["Easy", "Plays any legal cell, at random."],
    medium: ["Medium", "Takes the cell where its influence is strongest, and does not look ahead."],
    hard: ["Hard", "Looks three moves ahead, for more cells and more choice than you."],
    grabber: ["Grabber", "Wants as many legal cells as it can get."],
    limiter: ["Limiter", "Leaves you as few legal cells as it can."],
    maximalist: ["Maximalist", "Wants the widest lead in legal cells."],
    globalist: ["Globalist", "Wants the most influence, summed over the whole board."],
    classic: ["Classic", "Plays each move as Grabber, Limiter, Maximalist or Globalist, chosen at random."],
    weighted: ["Weighted", "Plays as Hard does, with your own weights for the four terms."],
    mcts: ["Monte Carlo", "Plays many random games to the end, most of them after the moves that have been winning."],
  },
  /** @type {Record<string, string>} as they follow a player's name */
  settings: {
    territory: "territory", mobility: "mobility", connectivity: "connectivity", expansion: "expansion",
    exploration: "exploration", depth: "depth", nodes: "nodes",
  },

  analysis: "Analysis", exact: "exact", deeper: "Deeper", bestLine: "Best line",
  analysisCounts: "A game with analysis is counted apart.",
  /** @type {(colour: string) => string} */
  forSide: (colour) => `for ${colour}`,
  /** @type {(plies: number) => string} */
  depth: (plies) => `depth ${plies}`,
  scoresExplained: "A score is the number of cells by which the mover can expect to win (+) or lose (−) after playing there. "
    + "A tick marks one that is proved. A move that loses two cells or more, or a proved win or draw, is a mistake.",
  terms: {
    territory: ["Territory", "The cells that a side holds."],
    mobility: ["Mobility", "The cells where it could play now."],
    connectivity: ["Connectivity", "The cells in its largest joined group."],
    expansion: ["Future expansion", "In Çotanak, the empty cells that it is nearer to. In Towers, the cells that one move could open to it."],
  },

  review: "Review", reviewGame: "Review game", scoreGraph: "The score through the game", mistakes: "Mistakes", cellsLost: "Cells lost",
  pickMistake: "Pick a mistake to try again.", noMistakes: "No mistakes found.", reveal: "Show the best", nextMistake: "Next mistake",
  /** @type {(colour: string) => string} */
  findBetter: (colour) => `Find a better move for ${colour}`,
  /** @type {(move: string, loss: string) => string} */
  cost: (move, loss) => `${move} lost ${cells(loss)}.`,
  /** @type {(move: string, loss: string) => string} */
  stillCosts: (move, loss) => `${move} loses ${cells(loss)}. Try another.`,
  /** @type {(move: string, loss: string) => string} */
  isGood: (move, loss) => `${move} is good: within ${cells(loss)} of the best.`,
  /** @type {(move: string) => string} */
  isBest: (move) => `No move is better than ${move}.`,
  /** @type {(move: string) => string} */
  seemsBest: (move) => `No move seems better than ${move}.`,
  estimated: "This is an estimate.", stop: "Stop",
  playOut: "Play it out", opening: "opening",
  /** @type {(colour: string, move: string) => string} */
  punishedBy: (colour, move) => `${colour} answers ${move}\u00a0(!).`,
  /** @type {(list: string) => string} */
  cellsGoing: (list) => `Set against the best move, it ends up giving away the striped cells: ${list}.`,
  /** @type {(list: string) => string} */
  cellsComing: (list) => `It wins back the dotted ones: ${list}.`,

  position: "Position (FEN)", record: "Game (PGN)", paste: "Paste a FEN, a PGN or a link", gameNumber: "Game number", load: "Load",
  sideLineLink: "Link to the game, at this side line", sideLinePosition: "Position in a side line (FEN)",
  sideLineRecord: "Side line (PGN)",
  copy: "Copy", copied: "Copied.", copyByHand: "The text is selected: copy it with the keyboard or the menu.",
  /** @type {(cause: string) => string} */
  notLoaded: (cause) => `Not loaded: ${cause}`,

  winCount: "Wins", drawCount: "Draws", lossCount: "Losses", meanMargin: "Mean margin", allOpponents: "All", trend: "Trend", play: "Play",
  shortHeadings: ["W", "D", "L", "Margin"],
  unaided: "On your own", assisted: "With undo, hints, analysis or a set-up position",
  noGames: "No games yet. Finish one against the computer, and it will be here.",
  /** @type {(games: number, margin: string) => string} */
  recent: (games, margin) => `Mean margin in the last ${games} games: ${margin}.`,
  /** @type {(games: number, margin: string) => string} */
  earlier: (games, margin) => `In the ${games} before: ${margin}.`,
  /** @type {(level: string) => string} */
  suits: (level) => `${level} suits you next.`,
  /** @type {(count: number) => string} */
  unreadable: (count) => `Records left out: ${count}. “foothold stats” says why.`,
  /** @type {(file: string) => string} */
  keptIn: (file) => `Your games are kept in ${file}`,

  keptInBrowser: "Your games are kept in this browser only. Clearing its data removes them, so save them as PGN.",
  pastGames: "Past games", keptGames: "Unfinished and other games", open: "Open", showMore: "Show more", savePGN: "Save as PGN",
  person: "Person", withHelp: "with help",
  /** @type {(count: number) => string} */
  plies: (count) => `${count} ${count === 1 ? "move" : "moves"}`,
  countedBefore: "This game is already in your statistics, with its first ending.",

  puzzles: "Puzzles", nextPuzzle: "Next puzzle", puzzleLink: "Link to this puzzle",
  loading: "Loading…", lab: "Lab", link: "Link to this position", sideLine: "Side line", playOn: "Play on from here", previousGame: "Previous game",
  staysKept: "The game on the board is kept. Go back to it with Previous game, or from Statistics.",
  lookingBack: "An earlier position", elsewhere: "Paused after a move in another tab",
  earlierPosition: "To move, choose Back to game. To try other moves here, turn on Analysis.",
  notYourTurn: "It is the computer’s move.", mustPass: "The mover has no legal cell here, and passes. Step forward.",
  setUp: "Set up a position", mover: "To move", clear: "Clear", usePosition: "Use this position",
  editorHelp: "Each click on a cell changes it: Red, the other side, empty.",

  bots: "Your bots", botScore: "score", botLine: "line", standIn: "Let Foothold make this move",
  botsHabit: "Your own program, started afresh for each game. Its games are not counted in the statistics.",
  /** @type {Record<string, string>} by a record's Termination tag */
  terminations: {
    "illegal move": "illegal move", "time forfeit": "out of time", crash: "crash", hang: "no answer",
    "failed to start": "failed to start", abandoned: "abandoned", adjudication: "adjudicated", unterminated: "unfinished",
    resignation: "resignation",
  },

  tryAgain: "Try again", details: "Details", overdue: "There is no answer yet. Wait, or try again.",
  showProblem: "Show the problem",
  unexpected: "Something went wrong. Your game is kept.", forbidden: "Foothold has no permission to use it.",
  notKept: "This browser will not store the game. It lasts as long as this tab, and the address holds its moves.",
  /** @type {(cause: string) => string} */
  badLink: (cause) => `This link cannot be opened, and your games are as they were. ${cause}`,
  /** @type {(cause: string) => string} */
  badKept: (cause) => `Your latest game cannot be shown, but is still kept. ${cause}`,
  /** @type {(part: string) => string} */
  badLinkPart: (part) => `The link’s “${part}” is not understood, and was left out.`,
  /** @type {Record<string, string>} by a refusal's code; its facts go in the braces */
  refusals: {
    offline: "The server does not answer. Is “foothold serve” still running?",
    noEngine: "The engine could not be loaded, or has stopped. Check your connection.",
    noBook: "The opening book of Towers could not be loaded, and Foothold cannot play or judge this position without it. Check your connection.",
    busy: "The server is busy. Try again shortly.",
    tooLarge: "The text is over 1 MiB.",
    noGame: "The text holds no FEN and no moves.",
    noSuchGame: "There is no game with that number: the last is number {last}.",
    badRequest: "It names a game, a size or a move that does not exist.",
    badPlayer: "It names a player that does not exist.",
    badFEN: "The FEN is not valid. It needs 4 to 8 rows with as many cells in each, then a space and the mover, as in “r3/4/4/3b r”.",
    badMove: "The move {move} is illegal. {rule}",
    badPuzzle: "Its position is no puzzle: no one move is proved to stand out.",
    badRecord: "The record has a fault on line {line}.",
    illegalOver: "The game is over.",
    illegalPass: "A side with a legal cell may not pass.",
    illegalOutside: "The board has no such cell.",
    illegalTaken: "That cell is taken.",
    illegalApart: "Choose a cell that touches your own along an edge.",
    illegalInfluence: "Your influence there must be greater than your opponent’s.",
    notSaved: "A result is not in your statistics yet, since {file} could not be written.",
    notStored: "A result is not in your statistics yet, since this browser’s storage is full or forbidden.",
    notRead: "The statistics in {file} could not be read.",
    botFailed: "{name} made no move: {how}. Try again starts it afresh.",
    noSuchBot: "There is no bot named {name} here. Give its command to “foothold serve --bot”.",
  },

  onTheBoard: "On the board",
  legend: [
    ["Dashed cell", "The mover may play there."],
    ["Amber frame", "The last move."],
    ["Black or white frame", "The cell that the last move captured in Çotanak. It has changed colour, and now counts for the side that took it."],
    ["Double frame", "The cell that a hint suggests."],
    ["Faded board", "An earlier position of a game that you are still playing."],
  ],

  advice: "Advice", opponents: "Opponents", keyboard: "Keyboard",
  ending: "A side with no legal cell passes. When neither has one, the game ends, and the side with more cells wins. Equal counts are a draw.",
  guides: {
    cotanak: {
      rules: [
        "Red (circles) and Blue (diamonds) start in opposite corners, and Red moves first. "
          + "Take an empty cell that touches one of yours along an edge. Those cells are dashed.",
        "If the new cell touches two or more of yours, it captures one weak enemy cell beside it. "
          + "A cell is weak if it touches at most one of its own colour. Of two such cells, the first in reading order falls.",
      ],
      advice: [
        ["The centre", "Head there first. The corner behind you will still be yours at the end."],
        ["Connected ground", "A cell with two friendly neighbours cannot be captured. The tip of a thin arm can."],
        ["Bottlenecks", "Look for the one cell that lets your opponent into a region, and get there first."],
        ["Open and close", "Ask what a move opens to you and closes to your opponent. Fill your walled-off ground last."],
      ],
    },
    towers: {
      rules: [
        "Red (battlements) and Green (spires) start with two towers each, and Red moves first. "
          + "From an empty cell, look along the eight directions to the nearest tower in each, however far.",
        "4/3 means that the cell sees four of the mover’s towers and three of the opponent’s. Build where the first number is greater. "
          + "Nothing is captured. Point at a cell, or hold a finger on it, to see its lines.",
      ],
      advice: [
        ["The centre", "A central tower shines down the longest lines, and so counts on the most cells."],
        ["Connected ground", "Cells ringed by your towers stay yours. Save them for the end."],
        ["Bottlenecks", "A tower right in front of an enemy one cuts its whole line, and puts yours in its place."],
        ["Open and close", "Watch the cells that are level or one apart: a single line can open them to you, or close them."],
      ],
    },
  },
  keys: [
    ["Tab", "Goes to the board and the buttons."],
    ["Arrows, Enter", "On the board, choose a cell and play it. Esc leaves the board."],
    ["← → Home End", "Off the board, step through the game."],
    [", .", "Step back and forward, on the board too."],
    ["N", "Goes to the next puzzle."],
    ["Ctrl+V", "Pastes a FEN, a PGN or a link."],
  ],
};
