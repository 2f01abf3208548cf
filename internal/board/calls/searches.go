package calls

import (
	"context"
	"fmt"
	"time"

	"example.com/foothold/eval"
	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// usualEfforts are the looks that the page takes at a position, one after another.
var usualEfforts = []search.Limits{
	{MoveTime: 40 * time.Millisecond}, {MoveTime: 400 * time.Millisecond}, {MoveTime: 3 * time.Second}, {MoveTime: 20 * time.Second},
}

// place is a position.
type place struct {
	Game position.Game `json:"game"`
	FEN  string        `json:"fen"`
}

func (p place) position() (position.Position, error) {
	at, err := position.ParseFEN(p.Game, p.FEN)
	if err != nil {
		return at, refusal("badFEN", err)
	}
	return at, nil
}

func (p place) positionAndMove(name string) (position.Position, position.Move, error) {
	at, err := p.position()
	if err != nil {
		return at, position.NoMove, err
	}
	move, err := at.ParseMove(name)
	return at, move, err
}

type analyseRequest struct {
	place
	Effort int `json:"effort"`
}

type analysis struct {
	review.Analysis
	Terms [2]terms `json:"terms"`
}

// terms is [eval.Terms] with names for JSON.
type terms struct {
	Territory    int `json:"territory"`
	Mobility     int `json:"mobility"`
	Connectivity int `json:"connectivity"`
	Expansion    int `json:"expansion"`
}

func (s *Service) analyse(ctx context.Context, request analyseRequest) (analysis, error) {
	p, err := request.position()
	if err != nil {
		return analysis{}, err
	}
	if request.Effort < 0 || request.Effort >= len(s.config.Efforts) {
		return analysis{}, fmt.Errorf("effort %d is out of range: use 0 to %d", request.Effort, len(s.config.Efforts)-1)
	}
	scores, err := with(ctx, s.analysts, func(engine *search.Engine) (review.Analysis, error) {
		limits := s.config.Efforts[request.Effort]
		limits.MoveTime = s.analysts.share(limits.MoveTime)
		return review.Analyse(ctx, engine, p, limits)
	})
	return analysis{scores, [2]terms{terms(eval.TermsOf(p, position.Player1)), terms(eval.TermsOf(p, position.Player2))}}, err
}
