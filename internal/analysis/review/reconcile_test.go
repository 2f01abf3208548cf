package review

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func record(t *testing.T, text string) *pgn.Game {
	for g, err := range pgn.Read(strings.NewReader(text), "", pgn.Options{}) {
		return must(g, err)
	}
	t.Fatal("no game")
	return nil
}

func TestEachLossIsTheStepBetweenTwoScores(t *testing.T) {
	estimated := 0
	for seed := range uint64(12) {
		g, r := randomGame(position.Games()[seed%2], 5+int(seed%4), seed), newReviewer(t, 30<<(seed/2))
		p, findings := g.Start, []Finding{}
		for _, move := range g.Moves {
			findings = append(findings, must(r.Examine(t.Context(), p, move)))
			p = p.Play(move)
			verdicts := must(Reconcile(g.Start, findings, 0))
			for i, v := range verdicts {
				if !v.Exact {
					estimated++
				}
				if v.Loss < 0 || v.Loss != tenths(v.BestScore-v.Score) || (v.Loss == 0) != (v.Best == v.Move) {
					t.Fatalf("seed %d, ply %d: got %+v", seed, i, v)
				}
				if i > 0 && (verdicts[i-1].Score != -v.BestScore || *verdicts[i-1].Reply != v.Best) {
					t.Fatalf("seed %d, ply %d: %+v follows %+v", seed, i, v, verdicts[i-1])
				}
			}
			if last := verdicts[len(verdicts)-1]; p.Over() && (last.Score != -float64(p.Margin()) || last.Reply != nil) {
				t.Errorf("seed %d: the game ends at %d, but its last verdict is %+v", seed, -p.Margin(), last)
			}
		}
	}
	if estimated == 0 {
		t.Error("every score was exact")
	}
}

func TestAProofAfterAMoveBuysOneBeforeIt(t *testing.T) {
	g := record(t, `[FEN "r5g/7/7/7/7/7/g5r r"] 1. c5 e5 *`)
	v := must(newReviewer(t, UsualNodes).judge(t.Context(), g.Start.Play(g.Moves[0]), g.Moves[1]))
	if !v.Exact || v.Loss != 2 || v.Score != -19 {
		t.Errorf("e5 loses 2 cells, to -19: got %+v", v)
	}
}

func TestAReviewDoesNotDependOnTheEngine(t *testing.T) {
	g, used := randomGame(position.Towers, 7, 3), newReviewer(t, 3000)
	want := must(newReviewer(t, 3000).Game(t.Context(), g))
	must(used.Game(t.Context(), g))
	options := search.DefaultOptions()
	options.Threads, options.Hash, options.Strategy, options.OwnBook = 2, 1, search.Easy, false
	must(0, used.Engine.SetOptions(options))
	if diff := cmp.Diff(want, must(used.Game(t.Context(), g))); diff != "" {
		t.Error(diff)
	}
}

func TestNoSecondTryBeatsTheBest(t *testing.T) {
	g, r := randomGame(position.Towers, 7, 1), newReviewer(t, 300)
	p := g.Start
	for _, entry := range must(r.Game(t.Context(), g)).Moves[:12] {
		for _, move := range p.Moves() {
			got := must(r.Retry(t.Context(), p, entry.Verdict, move))
			listed, known := map[position.Move]float64{entry.Move: entry.Score, entry.Best: entry.BestScore}[move]
			if got.Move != move || got.BestScore != entry.BestScore || got.Loss < 0 || known && got.Score != listed {
				t.Errorf("%v: got %+v after %+v", p, got, entry)
			}
		}
		p = p.Play(entry.Move)
	}
}

func TestAnExactExplanationEndsAtItsScores(t *testing.T) {
	r, mistakes := newReviewer(t, UsualNodes), 0
	for _, game := range position.Games() {
		g := randomGame(game, 5, 2)
		p := g.Start
		for _, entry := range must(r.Game(t.Context(), g)).Moves {
			if entry.Mistake {
				mistakes++
				e := must(r.Explain(t.Context(), p, entry.Verdict))
				end, bestEnd := (&pgn.Game{Start: p, Moves: e.Line}).Final(), (&pgn.Game{Start: p, Moves: e.BestLine}).Final()
				side := p.Turn()
				worth := func(at position.Position, cell position.Move) int {
					return (at.Pieces(side) & cell.Bit()).Count() - (at.Pieces(side.Other()) & cell.Bit()).Count()
				}
				lost, gained := 0, 0
				for _, cell := range e.Lost {
					lost += max(0, worth(bestEnd, cell)-worth(end, cell))
				}
				for _, cell := range e.Gained {
					gained += max(0, worth(end, cell)-worth(bestEnd, cell))
				}
				if float64(end.MarginOf(side)) != entry.Score || float64(bestEnd.MarginOf(side)) != entry.BestScore || e.Line[1] != *entry.Reply ||
					float64(lost-gained) != entry.Loss {
					t.Errorf("%v: got %+v for %+v", p, e, entry)
				}
			}
			p = p.Play(entry.Move)
		}
	}
	if mistakes == 0 {
		t.Error("random play made no mistake")
	}
}

func TestFindingsOfAnotherGameAreRefused(t *testing.T) {
	p := position.New(position.Cotanak)
	b6, f1 := must(position.ParseMove("b6")), must(position.ParseMove("f1"))
	for _, f := range []Finding{{Move: f1, Rival: b6}, {Move: b6, Rival: f1}, {Move: b6, Rival: b6, BestScore: new(0), Score: new(4)}} {
		if verdicts, err := Reconcile(p, []Finding{f}, 0); err == nil {
			t.Errorf("%+v gave %+v", f, verdicts)
		}
	}
}

func TestACellThatTheOpponentGainsFromNoOneIsLost(t *testing.T) {
	best, played := must(position.ParseFEN(position.Towers, "rr1g/4/4/g2r r")), must(position.ParseFEN(position.Towers, "r1gg/4/4/gr1r r"))
	if got := position.JoinMoves(worseFor(position.Player1, played, best)); got != "b4 c4" {
		t.Errorf("got %s, want b4 c4", got)
	}
}
