package search

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/foothold/eval"
	"example.com/foothold/position"
)

// Formula is how a strategy scores the leaves of its search. Make one with [Strategy.Formula].
type Formula struct {
	definition *definition
	weights    eval.Weights
}

// HasFormula reports whether the strategy searches by a fixed formula for positions.
func (s Strategy) HasFormula() bool { return s.check() == nil && definitions[s].formula != nil }

// Formula is the strategy's formula. Only [Weighted] uses the weights.
func (s Strategy) Formula(weights eval.Weights) (Formula, error) {
	if err := cmp.Or(s.check(), weights.Check()); err != nil {
		return Formula{}, err
	}
	if !s.HasFormula() {
		others := slices.DeleteFunc(Strategies(), func(other Strategy) bool { return !other.HasFormula() })
		return Formula{}, fmt.Errorf("%v has no fixed formula for a position: use one of %s", s, joinNames(others))
	}
	return Formula{&definitions[s], weights}, nil
}

// Depth is how many plies the strategy searches unless told otherwise.
func (f Formula) Depth() int { return f.definition.depth }

// Score is the formula alone, for a side, whoever is to move and even if the game is over.
// Not every formula is zero-sum: one side's score need not be minus the other's.
func (f Formula) Score(p position.Position, side position.Side) int {
	if p.Turn() != side {
		p = p.Swap()
	}
	return f.definition.formula(f.weights, p)
}

// Leaf is the value of a position at which a search of so many plies stops, for
// the side that was asked to move. It is [Formula.Score], or [eval.Finished] for
// a finished game; at depth 1 the four Towers strategies never use the second.
func (f Formula) Leaf(p position.Position, side position.Side, depth int) int {
	switch {
	case !f.scoresEnd(depth) || !p.Over():
		return f.Score(p, side)
	case p.Turn() == side:
		return eval.Finished(p)
	default:
		return -eval.Finished(p)
	}
}

func (f Formula) scoresEnd(depth int) bool { return depth > 1 || !f.definition.ignoresEnd }
