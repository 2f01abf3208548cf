package review

import (
	"slices"
	"strings"
	"testing"

	"example.com/foothold/internal/dev/golden"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

func TestOpeningMovesAreNoOnesMistakes(t *testing.T) {
	r := newReviewer(t, UsualNodes)
	g := record(t, `[White "Ada"] [FEN "4/4/3r/1r1b r"] [OpeningPlies "1"] 1. a1 c1 *`)
	review, summary := must(r.Game(t.Context(), g)), must(r.Player(t.Context(), []*pgn.Game{g}, "Ada"))
	if first := review.Moves[0]; !first.Opening || first.Mistake || first.Score != 12 || review.Sides[0].Lost != 0 || review.Moves[1].Opening || summary.Moves != 0 {
		t.Errorf("a1 would lose 2 cells if Ada had chosen it: got %+v and %+v", review, summary)
	}
}

func TestSummaryAddsUpOnePlayersChoices(t *testing.T) {
	var games []*pgn.Game
	var losses []float64
	plain, total := minimax{}, 0.0
	for seed := range uint64(18) {
		g := randomGame(position.Games()[seed%2], 4, seed)
		g.Players = [][2]string{{"Zoe\u0308", "Bo"}, {"Bo", "Zoë"}, {"Bo", "Cy"}}[seed%3]
		games = append(games, g)
		p := g.Start
		for _, move := range g.Moves {
			if g.Players[p.Turn()][0] == 'Z' && len(p.Moves()) > 1 {
				losses = append(losses, plain.value(p)+plain.value(p.Play(move)))
				total += losses[len(losses)-1]
			}
			p = p.Play(move)
		}
	}
	s := must(newReviewer(t, UsualNodes).Player(t.Context(), games, "Zoë"))
	if s.Games != 12 || s.Moves != len(losses) || s.Lost != total || len(s.Worst) != 10 || s.Worst[0].Loss != slices.Max(losses) {
		t.Errorf("got %+v, want %v cells lost in %v", s, total, losses)
	}
	var text strings.Builder
	s.Worst = nil // Which of several best moves is named may change with the solver.
	s.Print(&text)
	golden.Check(t, "testdata/player.txt", strings.TrimSuffix(text.String(), "\nNo move lost a cell.\n"))
}
