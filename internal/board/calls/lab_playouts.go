package calls

import (
	"context"
	"fmt"

	"example.com/foothold/internal/analysis/playouts"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

const (
	labMostPlayouts = 100_000
	labProvingNodes = 3_000_000
)

type playoutRequest struct {
	place
	playouts.Settings
	// Step is one of the playout to tell, counted from 1 through the whole search.
	Step int `json:"step"`
}

// playoutCall begins a search afresh for every request. Its seed makes it the same search.
func playoutCall[Answer any](s *Service, answer func(context.Context, *playouts.Search, int) (Answer, error)) handler {
	return call(func(ctx context.Context, request playoutRequest) (none Answer, err error) {
		p, err := request.position()
		if err != nil {
			return none, err
		}
		if request.Playouts > labMostPlayouts {
			return none, fmt.Errorf("%d playouts is out of range: use 1 to %d", request.Playouts, labMostPlayouts)
		}
		begun, err := playouts.New(p, request.Settings)
		if err != nil {
			return none, err
		}
		return with(ctx, s.analysts, func(*search.Engine) (Answer, error) { return answer(ctx, begun, request.Step) })
	})
}

// labOutcome is a whole search. That of a finished game has no steps.
type labOutcome struct {
	Steps  int               `json:"steps"`
	Moves  []position.Move   `json:"moves"`
	Growth []playouts.Moment `json:"growth"`
	// Line is the root and the nodes of the most visited line, each with its children.
	Line []*playouts.Node `json:"line"`
}

func labPlayouts(ctx context.Context, s *playouts.Search, _ int) (labOutcome, error) {
	err := s.Run(ctx, nil)
	return labOutcome{s.Steps(), s.Moves(), s.Growth(), s.Along(s.Line())}, err
}

// labPlayout is the playout that holds a step, or the last one. A finished game has none.
func labPlayout(ctx context.Context, s *playouts.Search, step int) (*playouts.Playout, error) {
	err := s.Run(ctx, func() bool { return s.Steps() < step })
	if err != nil || s.Playouts() == 0 {
		return nil, err
	}
	return new(s.Latest()), nil
}

func (s *Service) labExact(ctx context.Context, request place) ([]playouts.Exact, error) {
	p, err := request.position()
	if err != nil {
		return nil, err
	}
	return with(ctx, s.analysts, func(engine *search.Engine) ([]playouts.Exact, error) {
		engine.NewGame() // What it proves within the limit must not depend on what was asked before.
		return playouts.ExactValues(ctx, engine, p, labProvingNodes)
	})
}
