package certify_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
	"example.com/foothold/search/solver"
	"example.com/foothold/search/solver/internal/solvertest"
)

// forger makes false certificates of Çotanak out of true ones. Every line stays well formed.
type forger struct {
	*testing.T
	random  *rand.Rand
	solver  *solver.Solver
	minimax solvertest.Minimax
}

func newForger(t *testing.T) *forger {
	s, err := solver.New(4, 1)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return &forger{t, rand.New(rand.NewPCG(*solvertest.Seed, 3)), s, solvertest.Minimax{}}
}

// The places of a certificate's lines.
const positionLine, claimLine, firstStepLine = 2, 3, 4

func (f *forger) margin(p position.Position, side position.Side) int {
	if side == p.Turn() {
		return f.minimax.Margin(p)
	}
	return -f.minimax.Margin(p)
}

// prove is the lines that prove a side's exact margin from below, and the positions of their steps.
func (f *forger) prove(p position.Position, side position.Side) (lines []string, steps []position.Position) {
	var text strings.Builder
	claim := certificate.Claim{Position: p, Side: side, Margin: f.margin(p, side)}
	if err := f.solver.Certify(context.Background(), &text, claim); err != nil {
		f.Fatal(p, err)
	}
	keep := func(_ certificate.Claim, s certificate.Step, _ []certificate.Answer) {
		steps = append(steps, p.WithPieces(s.Defender, s.Prover))
	}
	_, err := certificate.Verify(strings.NewReader(text.String()), keep)
	if err != nil {
		f.Fatal(p, err)
	}
	return strings.Split(text.String(), "\n"), steps
}

// refuse wants an altered proof to fail on its reasoning, by a line at the latest.
func (f *forger) refuse(lines []string, at int, altered string, latest int) {
	f.Helper()
	lines = slices.Clone(lines)
	lines[at] = altered
	text := strings.Join(lines, "\n")
	_, err := certificate.Verify(strings.NewReader(text), nil)
	failed := 0
	fmt.Sscanf(fmt.Sprint(err), "line %d", &failed) //nolint:errcheck // No number is a failure below.
	reasoned := func(word string) bool { return strings.Contains(fmt.Sprint(err), word) }
	if failed == 0 || failed-1 > latest || !slices.ContainsFunc([]string{"the claim", "falls short"}, reasoned) {
		f.Fatalf("got %v for line %d of\n%s", err, at+1, text)
	}
}

func TestFalseClaimsAreRefused(t *testing.T) {
	f := newForger(t)
	for i := range *solvertest.Rounds / 4 {
		clear(f.minimax)
		p, side := solvertest.Mixed(f.random, position.Cotanak, *solvertest.Empties), position.Side(i%2)
		lines, _ := f.prove(p, side)
		margin := f.margin(p, side)
		f.refuse(lines, claimLine, fmt.Sprint("claim ", p.Game().Colour(side), " ", margin+1), len(lines))
		for range 5 {
			if q := withCellChanged(f.random, p, p.Board()); f.margin(q, side) < margin {
				f.refuse(lines, positionLine, fmt.Sprint("position ", q), len(lines))
			}
		}
	}
}

// A false step is refused although it offers every move, with the bound and with each earlier step as its reason.
func TestFalseStepsAreRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes some seconds")
	}
	f, forged := newForger(t), 0
	for i := range *solvertest.Rounds / 4 {
		clear(f.minimax)
		p, side := solvertest.Mixed(f.random, position.Cotanak, *solvertest.Empties+1), position.Side(i%2)
		lines, steps := f.prove(p, side)
		for earlier, step := range steps {
			for range 4 {
				q := withCellChanged(f.random, withCellChanged(f.random, step, p.Board()), p.Board())
				if -f.minimax.Margin(q) >= f.margin(p, side) {
					continue
				}
				line := fmt.Appendf(nil, "step %x %x", uint64(q.Enemy()), uint64(q.Own()))
				for _, move := range append(slices.Collect(q.Empty().Cells()), position.Pass) {
					line = fmt.Append(line, " ", move.String())
					for reason := range earlier {
						line = fmt.Appendf(line, " %v:%d", move, reason+1)
					}
				}
				f.refuse(lines, firstStepLine+earlier, string(line), firstStepLine+earlier)
				forged++
			}
		}
	}
	if forged == 0 {
		t.Error("no step was forged")
	}
	t.Log(forged)
}

// Where any move does harm, a proof with the defender to move must not serve with the prover to move.
func TestTheProverMayNotPassAtWill(t *testing.T) {
	f := newForger(t)
	for found, tries := 0, 0; found < 3; tries++ {
		if tries == 1e6 {
			t.Fatal("no position was found in which a move does harm")
		}
		clear(f.minimax)
		p := solvertest.Mixed(f.random, position.Cotanak, 5)
		if f.margin(p, p.Turn()) < f.margin(p.Swap(), p.Turn()) {
			lines, _ := f.prove(p.Swap(), p.Turn())
			f.refuse(lines, positionLine, fmt.Sprint("position ", p), len(lines))
			found++
		}
	}
}

// The order of the search's moves decides a certificate's length, and a careless one multiplies it.
func TestTheUsualBoardHasAShortCertificate(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	s, err := solver.New(64, 2)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var text strings.Builder
	p := position.New(position.Cotanak)
	red := certificate.Claim{Position: p, Margin: 2}
	blue := certificate.Claim{Position: p, Side: position.Player2, Margin: -2}
	if err := s.Certify(context.Background(), &text, red, blue); err != nil {
		t.Fatal(err)
	}
	claims, err := certificate.Verify(strings.NewReader(text.String()), nil)
	if err != nil || claims[0].Steps+claims[1].Steps > 200_000 {
		t.Errorf("got %+v, %v", claims, err)
	}
}
