package calls

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

type saved struct {
	// Earlier is set if the game was already counted with another ending, which stands.
	Earlier bool `json:"earlier,omitempty"`
	// Apart is set if it is counted among the games with help.
	Apart bool `json:"apart,omitempty"`
}

// save counts a game once, however often it is asked to.
func (s *Service) save(_ context.Context, request matchRequest) (saved, error) {
	g, err := request.Match.replay()
	if err == nil {
		err = stats.Counts(g)
	}
	if err != nil {
		return saved{}, err
	}
	g.ID = cmp.Or(g.ID, position.JoinMoves(g.Moves())) // A script may send none.
	s.saving.Lock()
	defer s.saving.Unlock()
	if first := stats.Find(s.config.Stats, g); first != nil {
		return saved{!lineOf(first).equals(lineOf(g)), first.Assisted}, nil
	}
	if err := s.config.Stats.Append(g.Record()); err != nil {
		if s.config.Log != nil {
			s.config.Log.Printf("%v\n%s", err, g.Record().PGN())
		}
		return saved{}, storeRefusal(NotSaved, s.config.Stats, err)
	}
	return saved{Apart: g.Assisted}, nil
}

func storeRefusal(code Code, store stats.Store, err error) error {
	return refusal(code, err).with(facts{"file": store.Path(), "forbidden": errors.Is(err, fs.ErrPermission)})
}

func (s *Service) stats(context.Context, struct{}) (*stats.Summary, error) {
	summary, err := stats.Summarise(s.config.Stats, nil)
	if err != nil {
		return nil, storeRefusal(NotRead, s.config.Stats, err)
	}
	return summary, nil
}

type historyRequest struct {
	// Count is how many of the latest games are wanted.
	Count int `json:"count"`
}

type pastGame struct {
	Match match  `json:"match"`
	Size  int    `json:"size"`
	Date  string `json:"date"`
	// Margin is the person's. It means nothing if the game was resigned.
	Margin int `json:"margin"`
}

type pastGames struct {
	// Games has the latest first.
	Games []pastGame `json:"games"`
}

func (s *Service) history(_ context.Context, request historyRequest) (pastGames, error) {
	games := []pastGame{}
	_, err := stats.Summarise(s.config.Stats, func(g *play.Game, r *pgn.Game) {
		side, _ := g.HumanSide()
		games = append(games, pastGame{matchOf(g, nil), g.Position().Size(), clip(r.Tag("Date")), g.Position().MarginOf(side)})
		games = games[max(0, len(games)-max(0, request.Count)):]
	})
	if err != nil {
		return pastGames{}, storeRefusal(NotRead, s.config.Stats, err)
	}
	slices.Reverse(games)
	return pastGames{games}, nil
}

// archive is the records of all the games that are counted.
func (s *Service) archive(context.Context, struct{}) (written, error) {
	var text strings.Builder
	if _, err := stats.Summarise(s.config.Stats, func(_ *play.Game, r *pgn.Game) { text.WriteString(r.PGN()) }); err != nil {
		return written{}, storeRefusal(NotRead, s.config.Stats, err)
	}
	return written{text.String()}, nil
}
