package tree

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// Breakdown is a move's value, taken apart at the leaf that it comes from.
type Breakdown struct {
	Move  position.Move `json:"move"`
	Value int           `json:"value"`
	// Line is the best play from Move to that leaf.
	Line []position.Move `json:"line"`
	// Leads is the mover's lead in each term at the leaf. Times the weights, they add up to Value.
	// It is nil for a formula without these terms, and for a finished game, which is scored by its result.
	Leads *eval.Weights `json:"leads,omitempty"`
}

// Terms is the weights of a formula that is made of the four terms.
func (s Settings) Terms() (weights eval.Weights, ok bool) {
	if s.Strategy == search.Hard {
		return eval.DefaultWeights(), true
	}
	return s.Weights, s.Strategy == search.Weighted
}

// BreakDown takes every move's value apart, the best first. It gives up with [ErrTooLarge] after so many nodes.
func BreakDown(ctx context.Context, p position.Position, settings Settings, maxNodes uint64) ([]Breakdown, error) {
	values, err := valuesWithin(ctx, p, settings, maxNodes)
	if err != nil {
		return nil, err
	}
	moves := []Breakdown{}
	_, hasTerms := settings.Terms()
	for _, v := range values {
		b, leaf := Breakdown{Move: v.Move, Value: v.Value, Line: v.Line}, p
		for _, move := range v.Line {
			leaf = leaf.Play(move)
		}
		if hasTerms && !leaf.Over() {
			own, other := eval.TermsOf(leaf, p.Turn()), eval.TermsOf(leaf, p.Turn().Other())
			b.Leads = &eval.Weights{
				Territory: own.Territory - other.Territory, Mobility: own.Mobility - other.Mobility,
				Connectivity: own.Connectivity - other.Connectivity, Expansion: own.Expansion - other.Expansion,
			}
		}
		moves = append(moves, b)
	}
	slices.SortStableFunc(moves, func(a, b Breakdown) int { return cmp.Compare(b.Value, a.Value) })
	return moves, nil
}

// PlayPair tries weights against [search.Hard] in two games from one random opening, and gives their
// margins as Red and as the other side. The pair's number settles the opening and every tie, so
// Hard's own weights come out exactly even.
func PlayPair(ctx context.Context, start position.Position, weights eval.Weights, number uint64) (margins [2]int, err error) {
	const openingPlies = 4
	random := rand.New(rand.NewPCG(number, 0))
	for ply := 0; ply < openingPlies && !start.Over(); ply++ {
		start = start.Play(start.Placements().Random(random))
	}
	options := search.DefaultOptions()
	options.Weights, options.Seed = weights, random.Uint64()|1
	for _, side := range []position.Side{position.Player1, position.Player2} {
		var engines [2]*search.Engine
		for player, strategy := range map[position.Side]search.Strategy{side: search.Weighted, side.Other(): search.Hard} {
			options.Strategy = strategy
			if engines[player], err = search.New(options); err != nil {
				return margins, err
			}
		}
		p := start
		for !p.Over() && ctx.Err() == nil {
			p = p.Play(engines[p.Turn()].Search(ctx, p, search.Limits{}, nil).Move)
		}
		margins[side] = p.MarginOf(side)
	}
	return margins, ctx.Err()
}
