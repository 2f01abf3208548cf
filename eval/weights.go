package eval

import (
	"fmt"

	"example.com/foothold/position"
)

// MaxWeight is the largest weight of either sign. It keeps every score below that of a won game.
const MaxWeight = 30

// Weights say how much each of the [Terms] counts.
type Weights struct {
	Territory    int `json:"territory"`
	Mobility     int `json:"mobility"`
	Connectivity int `json:"connectivity"`
	Expansion    int `json:"expansion"`
}

// DefaultWeights are those at which [Weights.Score] equals [Hard].
func DefaultWeights() Weights { return Weights{Territory: 10, Mobility: 3} }

// Check refuses a weight beyond [MaxWeight].
func (w Weights) Check() error {
	for _, weight := range []int{w.Territory, w.Mobility, w.Connectivity, w.Expansion} {
		if weight < -MaxWeight || weight > MaxWeight {
			return fmt.Errorf("a weight of %d is out of range: use %d to %d", weight, -MaxWeight, MaxWeight)
		}
	}
	return nil
}

// Score is the sum, over the four terms, of the weight times the mover's lead in that term.
func (w Weights) Score(p position.Position) int {
	own, enemy := p.BothPlacements()
	score := w.Territory*p.Margin() + w.Mobility*(own.Count()-enemy.Count())
	// These two cost many times the others, and usually have no weight.
	if w.Connectivity != 0 {
		score += w.Connectivity * (largestGroup(p.Own()) - largestGroup(p.Enemy()))
	}
	if w.Expansion != 0 {
		score += w.Expansion * (expansion(p).Count() - expansion(p.Swap()).Count())
	}
	return score
}
