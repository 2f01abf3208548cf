package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// savesRemembered bounds [Server.saved]. The statistics drop any repeat that gets past it.
const savesRemembered = 1000

// source is what a pasted record says beyond its moves.
type source struct {
	Names [2]string `json:"names"`
	// Result and Termination are set for a game that was decided off the board.
	Result      string `json:"result"`
	Termination string `json:"termination"`
}

func sourceOf(r *pgn.Game) *source {
	s := &source{}
	for side, name := range r.Players {
		if name != "?" {
			s.Names[side] = clip(name)
		}
	}
	if r.Result != position.Unfinished && r.Termination != pgn.Normal {
		s.Result, s.Termination = pgn.ResultText(r.Result), clip(string(r.Termination))
	}
	return s
}

// withoutEnding is the source of a game whose moves have changed.
func (s *source) withoutEnding() *source {
	if s == nil {
		return nil
	}
	return &source{Names: s.Names}
}

// restore puts back into a record what was pasted.
func (s *source) restore(r *pgn.Game) {
	r.Players, r.Tags = s.Names, nil
	switch how := pgn.Termination(s.Termination); s.Result {
	case pgn.ResultText(position.Player1Wins):
		r.Forfeit(position.Player2, how, "")
	case pgn.ResultText(position.Player2Wins):
		r.Forfeit(position.Player1, how, "")
	case pgn.ResultText(position.Draw):
		r.Result, r.Margin, r.Termination = position.Draw, 0, how
	}
}

// clip keeps pasted text short enough to travel with every call.
func clip(text string) string { return fmt.Sprintf("%.200s", text) }

type loadRequest struct {
	// Text is a FEN or a PGN.
	Text string `json:"text"`
	// Number is the game's place in a PGN, from 1.
	Number int `json:"number"`
	// Game is for a text that does not say.
	Game position.Game `json:"game"`
}

func load(_ context.Context, request loadRequest) (change, error) {
	text := strings.TrimSpace(strings.TrimPrefix(request.Text, "\ufeff"))
	if isFEN(text) {
		return loadFEN(text, request.Game)
	}
	count := 0
	for r, err := range pgn.Read(strings.NewReader(text), "", pgn.Options{Game: &request.Game, OpenEnded: true}) {
		if count++; count < request.Number {
			continue
		}
		if err != nil {
			return change{}, err
		}
		return begin(r.Start, [2]play.Player{}, sourceOf(r), r.Moves...)
	}
	if count == 0 {
		return change{}, failure{http.StatusBadRequest, "noGame", errors.New("the text holds no FEN and no game")}
	}
	return change{}, fmt.Errorf("there is no game %d: the last is number %d", request.Number, count)
}

// isFEN goes by the first word: no tag, comment or move has a slash.
func isFEN(text string) bool {
	for word := range strings.FieldsSeq(text) {
		return strings.Contains(word, "/") && !strings.ContainsAny(word, "[{;%")
	}
	return false
}

func loadFEN(fen string, game position.Game) (change, error) {
	if told, err := position.GameOfFEN(fen); err == nil {
		game = told
	}
	p, err := position.ParseFEN(game, fen)
	if err != nil {
		return change{}, err
	}
	return begin(p, [2]play.Player{}, nil)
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
		from.restore(r)
	}
	return written{r.PGN()}, nil
}

func (s *Server) save(_ context.Context, request matchRequest) (done struct{}, err error) {
	g, err := request.Match.replay()
	if err == nil {
		err = stats.Counts(g)
	}
	if err != nil {
		return done, err
	}
	s.saving.Lock()
	defer s.saving.Unlock()
	if slices.Contains(s.saved, g.Key()) {
		return done, nil
	}
	if err := s.config.Stats.Save(g); err != nil {
		s.log.Printf("%v\n%s", err, g.Record().PGN())
		return done, failure{http.StatusInternalServerError, "", err}
	}
	s.saved = append(s.saved[max(0, len(s.saved)-savesRemembered):], g.Key())
	return done, nil
}

func (s *Server) stats(context.Context, struct{}) (*stats.Summary, error) {
	summary, err := s.config.Stats.Read()
	if err != nil {
		return nil, failure{http.StatusInternalServerError, "", err}
	}
	return summary, nil
}
