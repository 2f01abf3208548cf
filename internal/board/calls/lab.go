package calls

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/foothold/eval"
	"example.com/foothold/internal/analysis/playouts"
	"example.com/foothold/internal/analysis/tree"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// The Lab's work is bounded so that it follows a slider, even as WebAssembly.
const (
	labDepth        = 6
	labNodes        = 3_000_000
	labCountedNodes = 300_000
	labDrawnNodes   = 1500
)

// labCalls are the Lab's calls, by name. page/script/lab/types.js describes their answers.
func (s *Service) labCalls() map[string]handler {
	return map[string]handler{
		"lab-setup": call(labSetup), "lab-tree": labCall(s, labTree), "lab-counts": labCall(s, labCounts),
		"lab-terms": labCall(s, labTerms), "lab-choices": labCall(s, labChoices), "lab-pair": labCall(s, labPair),
		"lab-playouts": playoutCall(s, labPlayouts), "lab-playout": playoutCall(s, labPlayout),
		"lab-exact": call(s.labExact),
	}
}

type labRequest struct {
	place
	Strategy string       `json:"strategy"`
	Weights  eval.Weights `json:"weights"`
	Depth    int          `json:"depth"`
	tree.Method
	// Pair numbers the pairs of a match.
	Pair uint64 `json:"pair"`
}

// labQuestion is a request that has been checked.
type labQuestion struct {
	position position.Position
	settings tree.Settings
	pair     uint64
}

// labCall checks a request, and answers it when a search may run.
func labCall[Answer any](s *Service, answer func(context.Context, labQuestion) (Answer, error)) handler {
	return call(func(ctx context.Context, request labRequest) (none Answer, err error) {
		q := labQuestion{settings: tree.Settings{Weights: request.Weights, Depth: request.Depth, Method: request.Method}, pair: request.Pair}
		if q.position, err = request.position(); err != nil {
			return none, err
		}
		if q.settings.Strategy, err = search.ParseStrategy(request.Strategy); err != nil {
			return none, err
		}
		if request.Depth < 1 || request.Depth > labDepth {
			return none, fmt.Errorf("depth %d is out of range: use 1 to %d", request.Depth, labDepth)
		}
		if err := q.settings.Check(); err != nil {
			return none, err
		}
		return with(ctx, s.analysts, func(*search.Engine) (Answer, error) { return answer(ctx, q) })
	})
}

type labOffer struct {
	Strategies []string     `json:"strategies"`
	Orders     []tree.Order `json:"orders"`
	Weights    eval.Weights `json:"weights"`
	MaxWeight  int          `json:"maxWeight"`
	MaxDepth   int          `json:"maxDepth"`
	// MonteCarlo is the usual settings of mcts.
	MonteCarlo     playouts.Settings `json:"monteCarlo"`
	MaxPlayouts    int               `json:"maxPlayouts"`
	MaxExploration int               `json:"maxExploration"`
}

func labSetup(context.Context, struct{}) (labOffer, error) {
	offer := labOffer{
		Orders: tree.Orders(), Weights: eval.DefaultWeights(), MaxWeight: eval.MaxWeight, MaxDepth: labDepth,
		MonteCarlo: playouts.DefaultSettings(), MaxPlayouts: labMostPlayouts, MaxExploration: search.MaxExploration,
	}
	for _, strategy := range search.Strategies() {
		if strategy.HasFormula() || strategy == search.MCTS {
			offer.Strategies = append(offer.Strategies, strategy.String())
		}
	}
	return offer, nil
}

// labSearch has no iterations if the search would visit more than Nodes.
type labSearch struct {
	Nodes      uint64         `json:"nodes"`
	Iterations []labIteration `json:"iterations"`
}

type labIteration struct {
	Depth      int        `json:"depth"`
	DrawnDepth int        `json:"drawnDepth"`
	Tree       *tree.Node `json:"tree"`
}

func labTree(ctx context.Context, q labQuestion) (labSearch, error) {
	result, err := tree.SearchWithin(ctx, q.position, q.settings, tree.Drawing{Depth: labDepth, Nodes: labDrawnNodes}, labNodes)
	answer := labSearch{Nodes: result.Nodes, Iterations: []labIteration{}}
	if errors.Is(err, tree.ErrTooLarge) {
		answer.Nodes, err = labNodes, nil
	}
	for _, iteration := range result.Iterations {
		answer.Iterations = append(answer.Iterations, labIteration{iteration.Depth, iteration.DrawnDepth, iteration.Tree})
	}
	return answer, err
}

func labCounts(ctx context.Context, q labQuestion) ([]tree.Count, error) {
	return tree.Counts(ctx, q.position, q.settings, labCountedNodes)
}

// labScores are by the tree's own formula.
type labScores struct {
	// Moves is null if they cannot all be scored within the Lab's work.
	Moves []tree.Breakdown `json:"moves"`
	// Weights is there if the formula is made of the four terms.
	Weights *eval.Weights `json:"weights,omitempty"`
}

func labTerms(ctx context.Context, q labQuestion) (scores labScores, err error) {
	weights, hasTerms := q.settings.Terms()
	if hasTerms {
		scores.Weights = &weights
	}
	scores.Moves, err = tree.BreakDown(ctx, q.position, q.settings, labNodes)
	if errors.Is(err, tree.ErrTooLarge) {
		err = nil
	}
	return scores, err
}

// labChoice is what a strategy may play, and what Medium and Hard each make of the first of those moves.
type labChoice struct {
	Moves []position.Move `json:"moves"`
	// Influence is the mover's and the opponent's on the cell, from which Medium makes its Score.
	Influence [2]int         `json:"influence"`
	Score     int            `json:"score"`
	Searched  tree.Breakdown `json:"searched"`
}

// labChoices is by strategy, and is empty if the mover has no placement.
func labChoices(ctx context.Context, q labQuestion) (map[string]labChoice, error) {
	p, choices := q.position, map[string]labChoice{}
	if p.Placements() == 0 {
		return choices, nil
	}
	hard, err := search.Hard.Formula(eval.DefaultWeights())
	if err != nil {
		return nil, err
	}
	searched, err := tree.BreakDown(ctx, p, tree.Settings{Strategy: search.Hard, Depth: hard.Depth()}, labNodes)
	if err != nil {
		return nil, err
	}
	engine, err := search.New(search.DefaultOptions())
	if err != nil {
		return nil, err
	}
	opinions := engine.Opinions(p)
	own, enemy := p.Influence()
	for _, strategy := range []search.Strategy{search.Medium, search.Hard} {
		moves := opinions[strategy].Moves
		first := searched[slices.IndexFunc(searched, func(b tree.Breakdown) bool { return b.Move == moves[0] })]
		choices[strategy.String()] = labChoice{moves, [2]int{own.At(first.Move), enemy.At(first.Move)}, eval.Medium(p, first.Move), first}
	}
	return choices, nil
}

func labPair(ctx context.Context, q labQuestion) ([2]int, error) {
	start, err := position.Start(q.position.Game(), q.position.Size())
	if err != nil {
		return [2]int{}, err
	}
	return tree.PlayPair(ctx, start, q.settings.Weights, q.pair)
}
