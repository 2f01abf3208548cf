package solver

import (
	"bytes"
	"context"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"example.com/foothold/internal/format/epd"
	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
	"example.com/foothold/search/solver/internal/solvertest"
)

func TestAtLeastSettlesJustThat(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes some seconds")
	}
	random, s := rand.New(rand.NewPCG(*solvertest.Seed, 5)), mustSolver(t, 1<<18, 2)
	for i := range *solvertest.Rounds / 2 {
		p := solvertest.Mixed(random, position.Towers, *solvertest.Empties+2)
		if i%2 == 0 {
			p = solvertest.Played(random, position.New(position.Cotanak), 1+random.IntN(*solvertest.Empties))
		}
		margin := solvertest.Minimax{}.Margin(p)
		for _, asked := range []int{margin + 1, margin, -200, 200} {
			if got := s.Solve(context.Background(), p, Request{AtLeast: &asked}); !got.Settles(asked) || got.Lower > margin || got.Upper < margin {
				t.Fatalf("%v, which is worth %d, at least %d: got %+v", p, margin, asked, got)
			}
		}
	}
}

func bothClaims(p position.Position, margin int) []certificate.Claim {
	return []certificate.Claim{{Position: p, Side: p.Turn(), Margin: margin}, {Position: p, Side: p.Turn().Other(), Margin: -margin}}
}

func TestCertificatesVerifyWhateverTheTableHasLost(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes some seconds")
	}
	random, solvers := rand.New(rand.NewPCG(*solvertest.Seed, 6)), []*Solver{mustSolver(t, 1<<20, 2), mustSolver(t, 0, 1)}
	for i := range 400 {
		game, empties := position.Towers, 20+random.IntN(20)
		if i >= 200 {
			game, empties = position.Cotanak, random.IntN(17)
		}
		start, _ := position.Start(game, position.MinSize+i%5)
		s, p := solvers[i/5%2], solvertest.Played(random, start, empties)
		if i%3 == 0 {
			p = solvertest.Mixed(random, game, *solvertest.Empties+2)
		}
		margin := s.Solve(context.Background(), p, Request{}).Lower
		var proof bytes.Buffer
		if err := s.Certify(context.Background(), &proof, bothClaims(p, margin)...); err != nil {
			t.Fatalf("%v: %v", p, err)
		}
		if claims, err := certificate.Verify(&proof, nil); err != nil || len(claims) != 2 || claims[0].Margin != margin || claims[1].Margin != -margin {
			t.Fatalf("%v: got %v, %v", p, claims, err)
		}
		for _, claim := range bothClaims(p, margin) {
			claim.Margin++
			if err := s.Certify(context.Background(), &proof, claim); err == nil || !strings.Contains(err.Error(), "is false") {
				t.Fatalf("%v: got %v", claim, err)
			}
		}
	}
}

// gather returns a request's handler of lemmas.
func gather(lemmas *[]Lemma) func(Lemma) {
	var mutex sync.Mutex
	return func(l Lemma) {
		mutex.Lock()
		defer mutex.Unlock()
		*lemmas = append(*lemmas, l)
	}
}

func TestLemmasSaveTheirWork(t *testing.T) {
	towers, _ := position.ParseFEN(position.Towers, "r6g/2r5/3r4/3r1r2/3g2gg/4g3/1gr4r/g6r g")
	for p, margin := range map[position.Position]int{position.New(position.Cotanak): 2, towers: -7} {
		var lemmas []Lemma
		first := mustSolver(t, 16<<20, 1).Solve(context.Background(), p, Request{OnLemma: gather(&lemmas)})
		resumed := mustSolver(t, 16<<20, 1)
		for _, l := range lemmas {
			resumed.Recall(p, l)
		}
		if again := resumed.Solve(context.Background(), p, Request{}); first.Lower != margin || again.Lower != margin || !again.Exact() || again.Nodes >= first.Nodes*3/4 {
			t.Errorf("%v: got %+v, and after %d lemmas %+v", p, first, len(lemmas), again)
		}
	}
}

func TestThreadsAgreeOnOpenPositions(t *testing.T) {
	entries, err := epd.ReadFile("../../testdata/vectors/towers-open.epd", nil)
	if err != nil || len(entries) == 0 {
		t.Fatal(len(entries), err)
	}
	for _, entry := range entries[:3] {
		p := entry.Position
		margin, _ := entry.Int("margin")
		for _, threads := range []int{1, 3} {
			if got := mustSolver(t, 4<<20, threads).Solve(context.Background(), p, Request{}); got.Lower != margin || got.Upper != margin {
				t.Errorf("%v on %d threads: got %+v, want %d", p, threads, got, margin)
			}
		}
	}
}
