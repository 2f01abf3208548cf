package review

import (
	"context"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/foothold/internal/dev/golden"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

func newReviewer(t testing.TB, nodes int64) Reviewer {
	options := search.DefaultOptions()
	options.Hash, options.Seed = 4, 1
	engine, err := search.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engine.Close)
	return Reviewer{engine, nodes}
}

func randomGame(game position.Game, size int, seed uint64) *pgn.Game {
	p, _ := position.Start(game, size)
	g, random := &pgn.Game{Start: p}, rand.New(rand.NewPCG(seed, 0))
	for moves := p.Moves(); len(moves) > 0; moves = p.Moves() {
		move := moves[random.IntN(len(moves))]
		p, g.Moves = p.Play(move), append(g.Moves, move)
	}
	g.Finish()
	return g
}

func reviewEach(t *testing.T, r Reviewer, g *pgn.Game, each func(Entry)) (Review, error) {
	review, err := r.Game(t.Context(), g)
	for _, entry := range review.Moves {
		each(entry)
	}
	return review, err
}

// minimax is the plain value of each position.
type minimax map[position.Position]float64

func (m minimax) value(p position.Position) float64 {
	if p.Over() {
		return float64(p.Margin())
	}
	if _, known := m[p]; !known {
		best := math.Inf(-1)
		for _, move := range p.Moves() {
			best = max(best, -m.value(p.Play(move)))
		}
		m[p] = best
	}
	return m[p]
}

func TestSmallGamesAreReviewedAndAnalysedAsMinimaxWould(t *testing.T) {
	r, plain := newReviewer(t, UsualNodes), minimax{}
	for seed := range uint64(8) {
		g := randomGame(position.Games()[seed%2], 4, seed)
		p := g.Start
		review, err := reviewEach(t, r, g, func(e Entry) {
			if !e.Exact || e.BestScore != plain.value(p) || e.Score != -plain.value(p.Play(e.Move)) || e.BestScore != -plain.value(p.Play(e.Best)) {
				t.Errorf("%v: got %+v, but the value is %v", p, e, plain.value(p))
			}
			checkAnalysis(t, r, p, plain)
			p = p.Play(e.Move)
		})
		if end := plain.value(g.Start) - review.Sides[0].Lost + review.Sides[1].Lost; err != nil || end != float64(g.Margin) {
			t.Errorf("the losses lead to a margin of %v (%v), but it was %d", end, err, g.Margin)
		}
	}
}

func TestWhatLittleWorkCallsExactIsRight(t *testing.T) {
	plain, exact := minimax{}, 0
	for seed := range uint64(8) {
		g := randomGame(position.Games()[seed%2], 4, seed)
		p := g.Start
		_, err := reviewEach(t, newReviewer(t, 4<<seed), g, func(e Entry) {
			if e.Exact {
				exact++
				if e.Score != -plain.value(p.Play(e.Move)) || e.BestScore != -plain.value(p.Play(e.Best)) {
					t.Errorf("%v: got %+v", p, e)
				}
			}
			p = p.Play(e.Move)
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if exact == 0 {
		t.Error("not even the last moves were exact")
	}
}

func TestALopsidedBoardIsProvedWithLittleWork(t *testing.T) {
	p := must(position.ParseFEN(position.Towers, "r7/8/8/8/8/8/8/8 r"))
	if v := must(newReviewer(t, 20_000).judge(t.Context(), p, p.Moves()[0])); !v.Exact || v.Score != 64 {
		t.Errorf("with no opponent: got %+v, want the whole board", v)
	}
}

func checkAnalysis(t *testing.T, r Reviewer, p position.Position, plain minimax) {
	analysis, err := Analyse(t.Context(), r.Engine, p, search.Limits{Nodes: r.Nodes})
	if err != nil || !analysis.Final || len(analysis.Moves) != len(p.Moves()) || analysis.Moves[0].Score != plain.value(p) {
		t.Fatalf("%v: got %+v, %v", p, analysis, err)
	}
	for _, scored := range analysis.Moves {
		if want := -plain.value(p.Play(scored.Move)); scored.Score != want {
			t.Errorf("%v: %v scores %v, want %v", p, scored.Move, scored.Score, want)
		}
	}
}

func TestEveryMoveOfTheOpeningIsScored(t *testing.T) {
	for _, game := range position.Games() {
		g, r := randomGame(game, game.UsualSize(), 1), newReviewer(t, 1)
		p := g.Start
		for _, move := range g.Moves[:14] {
			if analysis, err := Analyse(t.Context(), r.Engine, p, search.Limits{Nodes: 1}); err != nil || len(analysis.Moves) != len(p.Moves()) {
				t.Errorf("%v: got %+v, %v, want a score for each of %v", p, analysis, err, p.Moves())
			}
			if verdict, err := r.judge(t.Context(), p, move); err != nil || verdict.Move != move || verdict.Loss < 0 {
				t.Errorf("%v: %v was judged as %+v, %v", p, move, verdict, err)
			}
			p = p.Play(move)
		}
	}
}

func TestEstimatesAreMarkedAndNeverGain(t *testing.T) {
	g := randomGame(position.Towers, 8, 1)
	g.Start, g.Moves = must(positionsOf(g.Start, g.Moves))[2], g.Moves[2:8]
	review, err := reviewEach(t, newReviewer(t, 2000), g, func(e Entry) {
		if e.Exact || e.Loss < 0 || (e.Loss == 0) != (e.Best == e.Move) {
			t.Errorf("got %+v", e)
		}
	})
	if err != nil || review.Sides[0].Exact || review.Sides[0].Lost+review.Sides[1].Lost == 0 {
		t.Errorf("random play was reviewed as %+v, %v", review.Sides, err)
	}
}

func TestWhatIsAMistake(t *testing.T) {
	for _, test := range []struct {
		played, best float64
		exact, want  bool
	}{{5, 7, true, true}, {6, 7, true, false}, {0, 1, true, true}, {-1, 0, true, true}, {-0.5, 0.5, false, false}, {0.3, 2.3, false, true}} {
		if got := compare(Scored{Score: test.played, Exact: test.exact}, Scored{Score: test.best, Exact: test.exact}); got.Mistake != test.want {
			t.Errorf("got %+v, want a mistake: %v", got, test.want)
		}
	}
}

func TestPrint(t *testing.T) {
	const file = "[White \"Işıl\x1b[2J\"] [FEN \"4/4/3r/1r1b r\"] 1. a1 c1 *"
	var text strings.Builder
	for g, err := range pgn.Read(strings.NewReader(file), "", pgn.Options{}) {
		if err == nil {
			err = newReviewer(t, UsualNodes).Print(t.Context(), &text, g, 1)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if strings.Contains(text.String(), "\x1b") {
		t.Error("a name's escape reached the terminal")
	}
	golden.Check(t, "testdata/review.txt", text.String())
}

// judge finds how many cells a move loses, with no regard to the rest of its game.
func (r Reviewer) judge(ctx context.Context, p position.Position, move position.Move) (Verdict, error) {
	review, err := r.Game(ctx, &pgn.Game{Start: p, Moves: []position.Move{move}})
	if err != nil {
		return Verdict{}, err
	}
	return review.Moves[0].Verdict, nil
}
