package search

import (
	"context"
	"slices"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/position"
)

// Opinion is what a strategy makes of a position.
type Opinion struct {
	Strategy Strategy
	// Scores is its formula's value for each side, indexed by [position.Side], with
	// no search. For [Best], 100 is one cell of final margin. It is nil for [Easy],
	// [Medium], [Classic] and [MCTS], which have no formula for a position.
	Scores []int
	// Moves is every move that a classic strategy may play at its own depth, sorted
	// by name. It is empty for one whose move depends on its time.
	Moves []position.Move
}

// Opinions is every strategy's view of a position, in the order of [Strategies].
// It changes nothing in the engine.
func (e *Engine) Opinions(p position.Position) []Opinion {
	var opinions []Opinion
	for _, strategy := range Strategies() {
		opinion := Opinion{Strategy: strategy}
		switch definitions[strategy].method {
		case byDeepening:
			score := e.estimate(p)
			opinion.Scores = bySide(p, score, -score)
		case byPlayouts: // It has no view without a search.
		case byFormula:
			cells := strategy.choicesBy(e.options.Weights, p)
			opinion.Moves = slices.DeleteFunc(p.Moves(), func(m position.Move) bool { return m != position.Pass && !cells.Has(m) })
		}
		if formula, err := strategy.Formula(e.options.Weights); err == nil {
			opinion.Scores = []int{formula.Leaf(p, position.Player1, 1), formula.Leaf(p, position.Player2, 1)}
		}
		opinions = append(opinions, opinion)
	}
	return opinions
}

func bySide(p position.Position, mover, opponent int) []int {
	scores := make([]int, 2)
	scores[p.Turn()], scores[p.Turn().Other()] = mover, opponent
	return scores
}

func (e *Engine) estimate(p position.Position) int {
	if p.Over() {
		return eval.Cell * p.Margin()
	}
	if evaluator := e.evaluator(p); evaluator != nil {
		var view network.View
		evaluator.Look(p, &view)
		return view.Score
	}
	return eval.Estimate(p)
}

// choices is every placement that a classic strategy may play at its own depth.
func (s Strategy) choices(p position.Position) position.Bitboard {
	return s.choicesBy(eval.DefaultWeights(), p)
}

func (s Strategy) choicesBy(weights eval.Weights, p position.Position) (cells position.Bitboard) {
	if pool := definitions[s].drawsFrom; pool != nil {
		for _, drawn := range pool {
			cells |= drawn.choicesBy(weights, p)
		}
		return cells
	}
	b := newBudget(context.Background(), p, Limits{Infinite: true}, 0)
	defer b.close()
	search := newClassicSearch(p, s, weights, b)
	ranked := search.rankMoves(rootMoves(p, 0), search.ownDepth(), 1)
	for _, m := range ranked {
		if search.compare(m, ranked[0]) == 0 {
			cells |= m.move.Bit()
		}
	}
	return cells
}
