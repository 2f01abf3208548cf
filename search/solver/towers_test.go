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
)

// smallTowers is a played or scattered position of any size, with few enough empty cells for minimax.
func smallTowers(random *rand.Rand) position.Position {
	start, _ := position.Start(position.Towers, position.MinSize+random.IntN(5))
	if random.IntN(2) == 0 {
		return played(random, start, 1+random.IntN(*depth+2))
	}
	return scattered(random, start, 1+random.IntN(*depth+2))
}

func TestEveryZoneHoldsByMinimax(t *testing.T) {
	random, s, wider := rand.New(rand.NewPCG(*seed, 3)), mustSolver(t, 1<<16, 1), 0
	for range *rounds {
		p, truth := smallTowers(random), minimax{}
		lower, upper := Bounds(p)
		if lower == upper {
			continue
		}
		s.Clear()
		s.begin(context.Background(), p, 0)
		beta := lower + 1 + random.IntN(upper-lower)
		got := s.team.workers[0].proveTowers(towersNode{own: p.Own(), enemy: p.Enemy(), beta: beta}, 0, 0)
		if got.bound >= beta && truth.margin(p.WithPieces(p.Own(), got.zone)) < got.bound ||
			got.bound < beta && truth.margin(p.WithPieces(got.zone, p.Enemy())) > got.bound {
			t.Fatalf("%v against %d: %+v is wrong", p, beta, got)
		}
		for i := range s.table.buckets {
			for slot, k := range s.table.buckets[i].keys {
				if bound := int(s.table.buckets[i].entries[slot].lower); k != (key{}) && -truth.margin(p.WithPieces(k.b, k.a)) < bound {
					t.Fatalf("%v against %d: the table has %d for %x", p, beta, bound, k)
				}
			}
		}
		if got.zone&p.Empty() != 0 {
			wider++
		}
	}
	if wider < *rounds/20 {
		t.Errorf("only %d zones had an empty cell", wider)
	}
}

func TestMonotonicityByMinimax(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 4))
	for range *rounds / 4 {
		p, truth := smallTowers(random), minimax{}
		margin := truth.margin(p)
		if passed := -truth.margin(p.Swap()); passed > margin {
			t.Fatalf("%v is worth %d, and %d after a pass", p, margin, passed)
		}
		for cell := range p.Empty().Cells() {
			if truth.margin(p.WithPieces(p.Own()|cell.Bit(), p.Enemy())) < margin || truth.margin(p.WithPieces(p.Own(), p.Enemy()|cell.Bit())) > margin {
				t.Fatalf("%v: a tower on %v harms its side", p, cell)
			}
		}
	}
}

func TestAtLeastSettlesJustThat(t *testing.T) {
	random, s := rand.New(rand.NewPCG(*seed, 5)), mustSolver(t, 1<<18, 2)
	for i := range *rounds / 2 {
		p := smallTowers(random)
		if i%2 == 0 {
			p = played(random, position.New(position.Cotanak), 1+random.IntN(*depth))
		}
		margin := minimax{}.margin(p)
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
	random, solvers := rand.New(rand.NewPCG(*seed, 6)), []*Solver{mustSolver(t, 1<<20, 2), mustSolver(t, 0, 1)}
	for i := range 200 {
		start, _ := position.Start(position.Towers, position.MinSize+i%5)
		s, p := solvers[i/5%2], played(random, start, 20+random.IntN(20))
		if i%3 == 0 {
			p = smallTowers(random)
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

func TestTheIndexOfLemmasKeepsTheHardestWithinItsLimit(t *testing.T) {
	x := lemmaIndex{limit: 100}
	x.add(Lemma{First: 1, Second: 2, Lower: 3, Nodes: 1 << 40})
	for i := range 1000 {
		x.add(Lemma{First: bitboard(4 + i), Nodes: uint64(lemmaNodes * (1 + i%50))})
	}
	if kept := x.of(1); len(x.byWinner) > x.limit || !x.mayHold(1) || len(kept) != 1 || kept[0].outcome != (outcome{3, 2}) {
		t.Errorf("%d are left, and the hardest is %v", len(x.byWinner), kept)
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
