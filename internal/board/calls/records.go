package calls

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

var errNoGame = refusal("noGame", errors.New("the text holds no FEN and no moves"))

type loadRequest struct {
	// Text is a FEN or a PGN.
	Text string `json:"text"`
	// Number is the game's place in a PGN, from 1.
	Number int `json:"number"`
	// Game is for a text that does not say.
	Game position.Game `json:"game"`
}

func load(_ context.Context, request loadRequest) (change, error) {
	if fen, ok := fenIn(request.Text); ok {
		return loadFEN(fen, request.Game)
	}
	r, err := request.record(false)
	if errors.Is(err, pgn.ErrTorn) {
		// People paste moves with no result after them. With no moves or FEN either, it is a scrap such as "42".
		if r, err = request.record(true); err == nil && len(r.Moves) == 0 && !hasFENTag(request.Text) {
			err = errNoGame
		}
	}
	if err != nil {
		return change{}, err
	}
	g, err := play.New(r.Start, [2]play.Player{}, r.Moves...)
	if err != nil {
		return change{}, err
	}
	g.ResignAs(r)
	return changeOf(g, sourceOf(r, lineOf(g)), 0), nil
}

func hasFENTag(text string) bool { return strings.Contains(strings.ToUpper(text), "[FEN") }

// record is the game of the PGN that is asked for.
func (request loadRequest) record(openEnded bool) (*pgn.Game, error) {
	count := 0
	for r, err := range pgn.Read(strings.NewReader(request.Text), "", pgn.Options{Game: &request.Game, OpenEnded: openEnded}) {
		if count++; count >= request.Number {
			return r, err
		}
	}
	if count == 0 {
		return nil, errNoGame
	}
	return nil, refusal("noSuchGame", fmt.Errorf("there is no game %d: the last is number %d", request.Number, count)).with(facts{"last": count})
}

// fenIn goes by the first word: no tag, comment or move has a slash.
func fenIn(text string) (fen string, ok bool) {
	words := strings.Fields(strings.TrimPrefix(text, "\uFEFF"))
	if len(words) == 0 || !strings.Contains(words[0], "/") || strings.ContainsAny(words[0], "[{;%") {
		return "", false
	}
	return strings.Join(words, " "), true
}

func loadFEN(fen string, game position.Game) (change, error) {
	if told, err := position.GameOfFEN(fen); err == nil {
		game = told
	}
	p, err := place{game, fen}.position()
	if err != nil {
		return change{}, err
	}
	return begin(p, [2]play.Player{}, line{})
}

type written struct {
	PGN string `json:"pgn"`
}

func export(_ context.Context, request matchRequest) (written, error) {
	g, err := request.Match.replay()
	if err != nil {
		return written{}, err
	}
	r := g.Record()
	if from := request.Match.Source; from != nil {
		from.restore(r, lineOf(g))
	}
	return written{r.PGN()}, nil
}
