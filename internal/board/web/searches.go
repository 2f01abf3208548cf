package web

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/foothold/eval"
	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/board/play"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

// usualEfforts are the looks that the page takes at a position, one after another.
var usualEfforts = [...]search.Limits{
	{MoveTime: 40 * time.Millisecond}, {MoveTime: 400 * time.Millisecond}, {MoveTime: 3 * time.Second}, {MoveTime: 20 * time.Second},
}

// place is a position.
type place struct {
	Game position.Game `json:"game"`
	FEN  string        `json:"fen"`
}

func (p place) position() (position.Position, error) { return position.ParseFEN(p.Game, p.FEN) }

func (s *Server) choose(ctx context.Context, player play.Player, p position.Position) (position.Move, error) {
	return with(ctx, s.players, func(engine *search.Engine) (position.Move, error) {
		return player.Choose(ctx, engine, p, s.players.share(play.ThinkTime))
	})
}

func (s *Server) reply(ctx context.Context, request matchRequest) (change, error) {
	return request.Match.edit(func(g *play.Game) error {
		if g.Mover() == play.Human && !g.Position().Over() {
			return errors.New("it is a person's move")
		}
		move, err := s.choose(ctx, g.Mover(), g.Position())
		if err != nil {
			return err
		}
		return g.Play(move)
	})
}

type advice struct {
	Move position.Move `json:"move"`
}

func (s *Server) hint(ctx context.Context, request place) (advice, error) {
	p, err := request.position()
	if err != nil {
		return advice{}, err
	}
	move, err := s.choose(ctx, play.Adviser, p)
	return advice{move}, err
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

func (s *Server) analyse(ctx context.Context, request analyseRequest) (analysis, error) {
	p, err := request.position()
	if err != nil {
		return analysis{}, err
	}
	if request.Effort < 0 || request.Effort >= len(s.efforts) {
		return analysis{}, fmt.Errorf("effort %d is out of range: use 0 to %d", request.Effort, len(s.efforts)-1)
	}
	scores, err := with(ctx, s.analysts, func(engine *search.Engine) (review.Analysis, error) {
		limits := s.efforts[request.Effort]
		limits.MoveTime = s.analysts.share(limits.MoveTime)
		return review.Analyse(ctx, engine, p, limits)
	})
	return analysis{scores, [2]terms{terms(eval.TermsOf(p, position.Player1)), terms(eval.TermsOf(p, position.Player2))}}, err
}

type judgeRequest struct {
	place
	Move string `json:"move"`
}

func (s *Server) judge(ctx context.Context, request judgeRequest) (review.Verdict, error) {
	p, err := request.position()
	if err != nil {
		return review.Verdict{}, err
	}
	move, err := p.ParseMove(request.Move)
	if err != nil {
		return review.Verdict{}, err
	}
	return with(ctx, s.analysts, func(engine *search.Engine) (review.Verdict, error) {
		return review.Reviewer{Engine: engine, Nodes: s.reviewNodes}.Judge(ctx, p, move)
	})
}
