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
		g.Moves = g.Moves[:len(g.Moves)>>(seed%3)]
		p, findings := g.Final(), []Finding{}
		for len(findings) <= len(g.Moves) {
			findings = must(r.Step(t.Context(), g.Start, g.Moves, findings))
			verdicts := must(Reconcile(g.Start, g.Moves, findings, 0))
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

func TestAnUnfinishedGameIsProvedToo(t *testing.T) {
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
	// The page's steps come to any engine, with other work between them.
	var findings []Finding
	for len(findings) <= len(g.Moves) {
		must(Analyse(t.Context(), used.Engine, g.Start, search.Limits{Nodes: 1000}))
		findings = must(used.Step(t.Context(), g.Start, g.Moves, findings))
	}
	for i, got := range must(Reconcile(g.Start, g.Moves, findings, 0)) {
		if diff := cmp.Diff(want.Moves[i].Verdict, got); diff != "" {
			t.Error(diff)
		}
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

func TestAnEstimatedExplanationAgreesWithItsVerdict(t *testing.T) {
	r, shown := newReviewer(t, 10_000), 0
	games := []*pgn.Game{
		record(t, `[FEN "r7/8/8/8/8/8/8/7b r"] a7 g1 b7 g2 c7 g3 b8 *`),
		record(t, `[Variant "towers"] e4 d4 c6 d1 h4 *`),
	}
	for _, g := range games {
		positions := must(positionsOf(g.Start, g.Moves))
		for ply, entry := range must(r.Game(t.Context(), g)).Moves {
			if entry.Loss == 0 {
				continue
			}
			// No play can bear out the second of these.
			for _, loss := range []float64{entry.Loss, 60} {
				p, v := positions[ply], entry.Verdict
				v.Loss = loss
				e := must(r.Explain(t.Context(), p, v))
				if len(e.Lost)+len(e.Gained) == 0 && len(e.Line) == 2 {
					continue
				}
				shown++
				end := (&pgn.Game{Start: p, Moves: e.Line}).Final()
				bestEnd := (&pgn.Game{Start: p, Moves: e.BestLine}).Final()
				lost := float64(bestEnd.MarginOf(p.Turn()) - end.MarginOf(p.Turn()))
				if lost <= 0 || lost < loss-1 || lost > loss+1 {
					t.Errorf("%v: the lines of %+v differ by %v", p, v, lost)
				}
			}
		}
	}
	if shown == 0 {
		t.Error("no explanation showed any cells")
	}
}

func TestAMirrorImageOfTheBestMoveIsNoMistake(t *testing.T) {
	for _, move := range []string{"a6", "b7"} {
		g := record(t, `[FEN "r6/7/7/7/7/7/6b r"] `+move+" *")
		if v := must(newReviewer(t, UsualNodes/4).Game(t.Context(), g)).Moves[0]; v.Mistake || v.Loss > 0.5 {
			t.Errorf("got %+v", v)
		}
	}
}

func TestTheBooksProveOpeningsWithNoWork(t *testing.T) {
	for text, want := range map[string]float64{`[Variant "cotanak"] a5 *`: 2, `[Variant "towers"] e4 *`: 9} {
		if v := must(newReviewer(t, 1).Game(t.Context(), record(t, text))).Moves[0]; !v.Exact || v.Score != want {
			t.Errorf("%s: got %+v, want exactly %v", text, v, want)
		}
	}
}

func TestAMistakeIsProvedOrConfirmed(t *testing.T) {
	g := record(t, `[Variant "cotanak"] a5 e1 *`)
	b6, f2 := must(position.ParseMove("b6")), must(position.ParseMove("f2"))
	open := Finding{Lower: -36, Upper: 36, Rival: f2, Lead: -1}
	for name, test := range map[string]struct {
		first, second Finding
		loss          float64
		want          bool
	}{
		"confirmed":         {Finding{Lower: -36, Upper: 36, Lead: 2.5}, open, 2.5, true},
		"only left over":    {Finding{Lower: 4, Upper: 4, Lead: 1}, open, 4, false},
		"proved by bounds":  {Finding{Lower: 2, Upper: 36, Lead: 1}, Finding{Rival: f2}, 2, true},
		"a win proved lost": {Finding{Lower: 1, Upper: 36}, Finding{Rival: f2}, 1, true},
		"disproved":         {Finding{Lower: -36, Upper: 1, Lead: 3}, Finding{Lower: -1, Upper: -1, Rival: f2}, 0, false},
	} {
		test.first.Rival = b6
		end := Finding{Lower: -test.second.Upper, Upper: -test.second.Lower, Rival: b6}
		if test.second == open {
			end = Finding{Rival: b6}
		}
		v := must(Reconcile(g.Start, g.Moves, []Finding{test.first, test.second, end}, 0))[0]
		if v.Mistake != test.want || v.Loss != test.loss {
			t.Errorf("%s: got %+v", name, v)
		}
	}
}

func TestAVerdictIsExactOnlyIfItsBestMoveIsProved(t *testing.T) {
	g := record(t, `[Variant "cotanak"] a5 e1 *`)
	b6, f2 := must(position.ParseMove("b6")), must(position.ParseMove("f2"))
	// Red's book move shows that Blue can get -2, but f2 may be proved to get less.
	for lower, want := range map[int]bool{-2: true, -4: false} {
		findings := []Finding{
			{Lower: 2, Upper: 2, Rival: g.Moves[0], Sure: true},
			{Lower: lower, Upper: 36, Rival: f2, Sure: true},
			{Lower: 6, Upper: 6, Rival: b6, Sure: true},
		}
		if v := must(Reconcile(g.Start, g.Moves, findings, 0))[1]; v.Exact != want || v.Loss != 4 || !v.Mistake {
			t.Errorf("with f2 sure of %d: got %+v", lower, v)
		}
	}
}

func TestFindingsOfAnotherGameAreRefused(t *testing.T) {
	p := position.New(position.Cotanak)
	b6, f1 := must(position.ParseMove("b6")), must(position.ParseMove("f1"))
	end := Finding{Rival: must(position.ParseMove("e1"))}
	for _, f := range [][]Finding{
		{}, {end, end, end}, {{Rival: f1}, end}, {{Rival: b6, Lower: 4, Upper: 4}, end}, {{Rival: b6, Upper: 99}, end},
	} {
		if verdicts, err := Reconcile(p, []position.Move{b6}, f, 0); err == nil {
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
