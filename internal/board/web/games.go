package web

import (
	"context"
	"errors"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/position"
)

// match is a game as the page keeps it.
type match struct {
	ID       string          `json:"id"`
	Game     position.Game   `json:"game"`
	Start    string          `json:"start"`
	Moves    []position.Move `json:"moves"`
	Players  [2]play.Player  `json:"players"`
	Assisted bool            `json:"assisted"`
	Source   *source         `json:"source,omitempty"`
}

// replay holds a match to the rules.
func (m match) replay() (*play.Game, error) {
	start, err := position.ParseFEN(m.Game, m.Start)
	if err != nil {
		return nil, err
	}
	g, err := play.New(start, m.Players, m.Moves...)
	if err != nil {
		return nil, err
	}
	g.ID, g.Assisted = clip(m.ID), g.Assisted || m.Assisted
	return g, nil
}

// change is a game, without the first frames, which the page has.
type change struct {
	Match  match   `json:"match"`
	Known  int     `json:"known"`
	Frames []frame `json:"frames"`
}

func changeOf(g *play.Game, from *source, known int) change {
	start := g.Positions()[0]
	moves := append([]position.Move{}, g.Moves()...)
	c := change{match{g.ID, start.Game(), start.FEN(), moves, g.Players, g.Assisted, from}, min(known, len(moves)+1), []frame{}}
	for plies := known; plies <= len(moves); plies++ {
		c.Frames = append(c.Frames, frameAt(g, plies))
	}
	return c
}

// edit replays a match and changes it.
func (m match) edit(apply func(*play.Game) error) (change, error) {
	g, err := m.replay()
	if err == nil {
		err = apply(g)
	}
	if err != nil {
		return change{}, err
	}
	return changeOf(g, m.Source.withoutEnding(), len(m.Moves)+1), nil
}

type offeredGame struct {
	Name position.Game `json:"name"`
	Size int           `json:"size"`
}

// offer is what a new game can be.
type offer struct {
	Games      []offeredGame `json:"games"`
	Sizes      []int         `json:"sizes"`
	Levels     []play.Player `json:"levels"`
	FirstLevel play.Player   `json:"firstLevel"`
	Strategies []play.Player `json:"strategies"`
}

func setup(context.Context, struct{}) (offer, error) {
	o := offer{Levels: play.Levels(), FirstLevel: play.AtLevel(stats.FirstLevel), Strategies: play.Classics()}
	for _, game := range position.Games() {
		o.Games = append(o.Games, offeredGame{game, game.UsualSize()})
	}
	for size := position.MinSize; size <= position.MaxSize; size++ {
		o.Sizes = append(o.Sizes, size)
	}
	return o, nil
}

type startRequest struct {
	place
	Size    int            `json:"size"`
	Players [2]play.Player `json:"players"`
}

func start(_ context.Context, request startRequest) (change, error) {
	p, err := position.Start(request.Game, request.Size)
	if request.FEN != "" {
		p, err = request.position()
	}
	if err != nil {
		return change{}, err
	}
	return begin(p, request.Players, nil)
}

func begin(start position.Position, players [2]play.Player, from *source, moves ...position.Move) (change, error) {
	g, err := play.New(start, players, moves...)
	if err != nil {
		return change{}, err
	}
	return changeOf(g, from, 0), nil
}

type matchRequest struct {
	Match match `json:"match"`
}

func show(_ context.Context, request matchRequest) (change, error) {
	g, err := request.Match.replay()
	if err != nil {
		return change{}, err
	}
	return changeOf(g, request.Match.Source, 0), nil
}

type moveRequest struct {
	Match match  `json:"match"`
	Move  string `json:"move"`
}

func move(_ context.Context, request moveRequest) (change, error) {
	return request.Match.edit(func(g *play.Game) error {
		move, err := g.Position().ParseMove(request.Move)
		if err != nil {
			return err
		}
		if g.Mover() != play.Human {
			return errors.New("it is the computer's move")
		}
		return g.Play(move)
	})
}

func undo(_ context.Context, request matchRequest) (change, error) {
	return request.Match.edit((*play.Game).Undo)
}
