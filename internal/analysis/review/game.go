package review

import (
	"context"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// Review is the verdicts on a whole game.
type Review struct {
	// Number is the game's place in its file, from 1.
	Number int           `json:"number"`
	Game   position.Game `json:"game"`
	FEN    string        `json:"fen"`
	Result string        `json:"result"`
	// Sides has Red first.
	Sides [2]Total `json:"sides"`
	Moves []Entry  `json:"moves"`
}

// Total is how well one side played.
type Total struct {
	Name     string  `json:"name"`
	Colour   string  `json:"colour"`
	Mistakes int     `json:"mistakes"`
	Lost     float64 `json:"lost"`
	Exact    bool    `json:"exact"`
}

// Entry is the verdict on one move of a game.
type Entry struct {
	// Number is the move's number in the record.
	Number int    `json:"number"`
	Colour string `json:"colour"`
	Verdict
}

// Game judges every move of a record.
func (r Reviewer) Game(ctx context.Context, g *pgn.Game) (Review, error) {
	p := g.Start
	review := Review{Game: p.Game(), FEN: p.FEN(), Result: pgn.ResultText(g.Result), Moves: []Entry{}}
	for side, name := range g.Players {
		review.Sides[side] = Total{Name: name, Colour: p.Game().Colour(position.Side(side)), Exact: true}
	}
	var findings []Finding
	for len(findings) <= len(g.Moves) {
		var err error
		findings, err = r.Step(ctx, p, g.Moves, findings)
		if err != nil {
			return review, err
		}
	}
	verdicts, err := Reconcile(p, g.Moves, findings, g.OpeningPlies())
	for i, verdict := range verdicts {
		ply := i + int(g.Start.Turn())
		total := &review.Sides[ply%2]
		if !verdict.Opening {
			total.add(verdict)
		}
		review.Moves = append(review.Moves, Entry{ply/2 + 1, total.Colour, verdict})
	}
	return review, err
}

func (t *Total) add(v Verdict) {
	t.Lost, t.Exact = tenths(t.Lost+v.Loss), t.Exact && v.Exact
	if v.Mistake {
		t.Mistakes++
	}
}
