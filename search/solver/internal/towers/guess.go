package towers

import (
	"math"

	"example.com/foothold/position"
)

// worthAGuess is the fewest empty cells at which the network's guess at the margin pays.
const worthAGuess = 40

// FirstGuess implements [proof.Worker].
func (w *Worker) FirstGuess(p position.Position) int {
	if !w.hasNetwork || p.Empty().Count() < worthAGuess {
		return 0
	}
	return int(math.Round(w.Estimator.Margin(p, max(0, p.Empty().Count()-44)/2)))
}

// CarefulGuess implements [proof.Worker].
func (w *Worker) CarefulGuess(p position.Position) (guess int, ok bool) {
	if !w.hasNetwork || p.Empty().Count() < worthAGuess {
		return 0, false
	}
	return int(math.Round(w.Estimator.CarefulMargin(p))), true
}
