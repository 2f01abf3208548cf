package playouts

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/foothold/internal/dev/golden"
	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(fen string) position.Position {
	game, _ := position.GameOfFEN(fen)
	return must(position.ParseFEN(game, fen))
}

var fens = []string{"r3/4/4/3b r", "r2g/4/4/g2r g", "rrr1/rrrr/bbrr/bbbr b", "r6g/8/8/8/8/8/8/g6r r"}

func TestItIsTheEnginesSearch(t *testing.T) {
	for _, fen := range fens {
		p, settings := parse(fen), Settings{Playouts: 3000, Exploration: 70, Seed: 5}
		options := settings.options()
		options.Strategy = search.MCTS
		want := must(search.New(options)).Search(t.Context(), p, search.Limits{Nodes: 3000}, nil).Lines[0].Moves
		s := must(New(p, settings))
		if err := s.Run(t.Context(), nil); err != nil || !slices.Equal(s.Line(), want) {
			t.Errorf("%s: got %v, %v; the engine has %v", fen, s.Line(), err, want)
		}
		for _, moment := range s.Growth() {
			var sum int64
			for _, visits := range moment.Visits {
				sum += visits
			}
			if sum != int64(moment.Playouts) || moment.Visits[slices.Index(p.Moves(), moment.Move)] != slices.Max(moment.Visits) {
				t.Errorf("%s: %+v", fen, moment)
			}
		}
	}
}

// A second search, one playout behind, shows the tree as each playout found it.
func TestAPlayoutIsToldAsItHappened(t *testing.T) {
	reasons := map[Reason]bool{}
	for _, fen := range fens {
		p, settings := parse(fen), Settings{Playouts: 300, Exploration: 141, Seed: 1}
		s, behind, step := must(New(p, settings)), must(New(p, settings)), 1
		err := s.Run(t.Context(), func() bool {
			told := s.Latest()
			var line []position.Move
			for ply, choice := range told.Choices {
				line, reasons[choice.Reason] = append(line, must(position.ParseMove(choice.Move))), true
				checkReason(t, told.Before[ply], choice)
			}
			if diff := cmp.Diff(behind.Along(line), told.Before, cmpopts.EquateEmpty()); diff != "" || told.FirstStep != step {
				t.Fatalf("%s: playout %d begins at step %d, want %d (-want +got):\n%s", fen, told.Number, told.FirstStep, step, diff)
			}
			step += stepsOf(len(told.Choices))
			return behind.Run(t.Context(), func() bool { return false }) == nil
		})
		if err != nil || s.Steps() != step-1 {
			t.Errorf("%s: %d steps, want %d: %v", fen, s.Steps(), step-1, err)
		}
	}
	if len(reasons) != 4 {
		t.Errorf("the only reasons were %v", reasons)
	}
}

func checkReason(t *testing.T, parent *Node, choice Choice) {
	t.Helper()
	if choice.Reason == Only {
		if len(parent.Children) != 1 {
			t.Errorf("%s is not the only move of %s", choice.Move, parent.FEN)
		}
		return
	}
	chosen, rival := parent.child(choice.Move), parent.child(choice.Rival)
	lead := chosen.upperBound() - rival.upperBound()
	holds := map[Reason]bool{
		ByLot:   max(lead, -lead) < 1e-9,
		ByBonus: lead > 0 && rival.Mean > chosen.Mean && rival.Visits > chosen.Visits,
		ByMean:  lead > 0 && !slices.ContainsFunc(parent.Children, func(n *Node) bool { return n.Mean > chosen.Mean }),
	}
	if !holds[choice.Reason] {
		t.Errorf("%+v is not true of %+v and %+v", choice, chosen, rival)
	}
}

func TestExactValuesAreProvedOrUnknown(t *testing.T) {
	engine := must(search.New(search.DefaultOptions()))
	defer engine.Close()
	small := parse("r3g/5/5/5/g3r r")
	for _, exact := range must(ExactValues(t.Context(), engine, small, provingNodes)) {
		if want := -engine.Solve(t.Context(), small.Play(exact.Move), solver.Request{}).Lower; exact.Margin == nil || *exact.Margin != want {
			t.Errorf("%v %v, want %d", exact.Move, exact, want)
		}
	}
	for fen, want := range map[string]string{"r5/6/6/6/6/5b r": "wins by 2", "r7/8/8/8/8/8/8/7b r": "unknown"} {
		if got := must(ExactValues(t.Context(), engine, parse(fen), 1000)); got[0].String() != want {
			t.Errorf("%s: %v, want %s", fen, got, want)
		}
	}
}

func TestReports(t *testing.T) {
	for name, test := range map[string]struct {
		fen      string
		playouts int
	}{"lesson": {"rr4/6/6/6/5b/5b r", 12}, "pass": {"rrr1/rrrr/bbrr/bbbr b", 3}, "finished": {"rrrr/rrrr/bbrr/bbbr b", 3}} {
		settings := Settings{Playouts: test.playouts, Exploration: 141, Seed: 1}
		report := must(Show(t.Context(), parse(test.fen), settings, Showing{Told: 3, Depth: 9, Nodes: 12}))
		var out strings.Builder
		if err := report.WriteText(&out); err != nil {
			t.Fatal(err)
		}
		report.WriteDot(&out)
		golden.Check(t, "testdata/"+name+".txt", out.String())
	}
}
