package terminal

import "example.com/foothold/position"

func rulesOf(game position.Game) (rules string) {
	switch game {
	case position.Cotanak:
		rules = `Take an empty cell that touches one of yours along an edge. If it touches two or more
of yours, it also captures one enemy cell beside it that touches at most one of its own colour.
A captured cell changes to your colour.
A cell's influence is how many of each side's cells touch it.`
	case position.Towers:
		rules = `From an empty cell, look along the eight directions to the nearest tower in each.
Its influence is how many of those are each side's. Build where yours is the greater.`
	}
	return rules
}

const (
	legend = `Influence reads mover's/opponent's. [1/0] is a legal cell, ( R ) the last move, * R * a capture.`

	commands = `A side with no legal cell passes. When neither has one, the side with more cells wins.
Equal counts are a draw.

  a5     play that cell
  undo   take back your last move
  hint   ask for the best move
  board  draw the board again
  fen    print the position
  pgn    print the game so far
  resign give the game up, as a loss
  quit   leave the game, uncounted

A game with an undo or a hint is counted apart in the statistics.`
)
