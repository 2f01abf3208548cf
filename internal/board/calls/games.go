package calls

import (
	"context"
	"errors"

	"example.com/foothold/eval"
	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/position"
)

// match is a game as the page keeps it.
type match struct {
	ID       string         `json:"id"`
	Game     position.Game  `json:"game"`
	Start    string         `json:"start"`
	Line     line           `json:"moves"`
	Players  [2]play.Player `json:"players"`
	Assisted bool           `json:"assisted"`
	Source   *source        `json:"source,omitempty"`
}

// replay holds a match to the rules.
func (m match) replay() (*play.Game, error) {
	start, err := place{m.Game, m.Start}.position()
	if err != nil {
		return nil, err
	}
	g, err := m.Line.game(start, m.Players)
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

func matchOf(g *play.Game, from *source) match {
	start := g.Positions()[0]
	return match{g.ID, start.Game(), start.FEN(), lineOf(g), g.Players, g.Assisted, from}
}

func changeOf(g *play.Game, from *source, known int) change {
	frames := len(lineOf(g).words()) + 1
	c := change{matchOf(g, from), min(known, frames), []frame{}}
	for plies := known; plies < frames; plies++ {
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
	return changeOf(g, m.Source.of(m.Line), len(m.Line.words())+1), nil
}

type offeredGame struct {
	Name position.Game `json:"name"`
	Size int           `json:"size"`
	// Letters are the two sides' in a FEN.
	Letters string `json:"letters"`
}

type offeredWeight struct {
	Name  string `json:"name"`
	Usual int    `json:"usual"`
	Least int    `json:"least"`
	Most  int    `json:"most"`
}

// offer is what a new game can be.
type offer struct {
	Games      []offeredGame   `json:"games"`
	Sizes      []int           `json:"sizes"`
	Levels     []play.Player   `json:"levels"`
	FirstLevel play.Player     `json:"firstLevel"`
	Strategies []play.Player   `json:"strategies"`
	Bots       []play.Player   `json:"bots"`
	Weights    []offeredWeight `json:"weights"`
	// Starts are the FENs that no one has set up.
	Starts []string `json:"starts"`
}

func (s *Service) setup(context.Context, struct{}) (offer, error) {
	o := offer{Levels: play.Levels(), FirstLevel: play.AtLevel(stats.FirstLevel), Strategies: play.Classics(), Bots: s.bots()}
	for _, game := range position.Games() {
		o.Games = append(o.Games, offeredGame{game, game.UsualSize(), string([]byte{game.Letter(position.Player1), game.Letter(position.Player2)})})
	}
	for i, usual := range play.WeightsIn(new(eval.DefaultWeights())) {
		o.Weights = append(o.Weights, offeredWeight{play.WeightNames[i], *usual, -eval.MaxWeight, eval.MaxWeight})
	}
	for size := position.MinSize; size <= position.MaxSize; size++ {
		o.Sizes = append(o.Sizes, size)
		for _, game := range position.Games() {
			usual, _ := position.Start(game, size) // fails only for another size
			o.Starts = append(o.Starts, usual.FEN())
		}
	}
	return o, nil
}

type startRequest struct {
	place
	Size    int            `json:"size"`
	Players [2]play.Player `json:"players"`
	// Line is that of an earlier game that this one goes on from.
	Line line `json:"moves"`
}

func start(_ context.Context, request startRequest) (change, error) {
	p, err := position.Start(request.Game, request.Size)
	if request.FEN != "" {
		p, err = request.position()
	}
	if err != nil {
		return change{}, err
	}
	c, err := begin(p, request.Players, request.Line)
	c.Match.Assisted = c.Match.Assisted || len(request.Line.Moves) > 0
	return c, err
}

func begin(start position.Position, players [2]play.Player, moves line) (change, error) {
	g, err := moves.game(start, players)
	if err != nil {
		return change{}, err
	}
	return changeOf(g, nil, 0), nil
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

var errComputersMove = errors.New("it is the computer's move")

func move(_ context.Context, request moveRequest) (change, error) {
	return request.Match.edit(func(g *play.Game) error {
		if request.Move == resignWord {
			return resign(g)
		}
		move, err := g.Position().ParseMove(request.Move)
		if err != nil {
			return err
		}
		if g.Mover() != play.Human {
			return errComputersMove
		}
		return g.Play(move)
	})
}

func undo(_ context.Context, request matchRequest) (change, error) {
	return request.Match.edit((*play.Game).Undo)
}
