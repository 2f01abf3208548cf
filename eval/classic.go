package eval

import "example.com/foothold/position"

// win is what [Finished] adds for a won game: more than any formula can reach.
const win = 10000

// Medium scores a placement: three times the mover's influence on the cell, less the opponent's.
func Medium(p position.Position, cell position.Move) int {
	own, enemy := p.Influence()
	return 3*own.At(cell) - enemy.At(cell)
}

// Hard is ten times the margin, plus three times the lead in placements.
func Hard(p position.Position) int {
	own, enemy := p.BothPlacements()
	return 10*p.Margin() + 3*(own.Count()-enemy.Count())
}

// Finished is how a classic search scores a game that is over:
// the margin, plus 10000 if won or minus 10000 if lost.
func Finished(p position.Position) int {
	margin := p.Margin()
	return margin + win*max(-1, min(margin, 1))
}

// Grabber is the number of empty cells where the mover's influence is the greater.
func Grabber(p position.Position) int {
	own, enemy := p.Influence()
	return own.Greater(enemy).Count()
}

// Limiter is minus the number of empty cells where the opponent's influence is the greater.
func Limiter(p position.Position) int { return -Grabber(p.Swap()) }

// Maximalist is [Grabber] plus [Limiter].
func Maximalist(p position.Position) int {
	own, enemy := p.Influence()
	return own.Greater(enemy).Count() - enemy.Greater(own).Count()
}

// Globalist is the sum, over the empty cells, of the mover's influence less the opponent's.
func Globalist(p position.Position) int {
	own, enemy := p.Influence()
	return own.Total() - enemy.Total()
}
