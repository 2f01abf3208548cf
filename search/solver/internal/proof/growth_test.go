package proof_test

import (
	"bytes"
	"context"
	"math/rand/v2"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
	"example.com/foothold/search/solver/internal/certify"
	"example.com/foothold/search/solver/internal/cotanak"
	"example.com/foothold/search/solver/internal/proof"
	"example.com/foothold/search/solver/internal/solvertest"
)

func solve(team *proof.Team, p position.Position, guess int, maxNodes uint64) proof.RootMove {
	team.Begin(context.Background(), maxNodes)
	root := team.NewRoot(p, 0)
	proof.Tests{Team: team, Root: root}.MTDF(guess)
	return root.Known()
}

func TestGrowingKeepsTheProofs(t *testing.T) {
	p := solvertest.Played(rand.New(rand.NewPCG(1, 1)), position.New(position.Cotanak), 22)
	team := solvertest.NewTeam(t, 4<<20, 1)
	cotanak.Take(team, p)
	first := solve(team, p, 0, 0)
	nodes, stored := team.Nodes(), team.Table.StoredCount()
	team.Table.GrowOneStep()
	team.Table.MakeRoom(0)
	again := solve(team, p, first.Lower, 0)
	if again.Lower != first.Lower || team.Nodes() > nodes/100 || team.Table.BytesInUse() == proof.FirstBytes {
		t.Errorf("got %+v in %d nodes, then %+v in %d", first, nodes, again, team.Nodes())
	}
	team.Clear()
	solve(team, p, 0, 0)
	if team.Nodes() != nodes || team.Table.StoredCount() != stored {
		t.Errorf("took %d nodes and %d entries after Clear, and %d and %d when new",
			team.Nodes(), team.Table.StoredCount(), nodes, stored)
	}
}

func TestASolveCanBeStoppedWhileTheTableGrows(t *testing.T) {
	random, start := rand.New(rand.NewPCG(*solvertest.Seed, 2)), position.New(position.Cotanak)
	interrupted, plain := solvertest.NewTeam(t, 4<<20, 1), solvertest.NewTeam(t, 1<<18, 1)
	cotanak.Take(interrupted, start)
	cotanak.Take(plain, start)
	for range 4 {
		p := solvertest.Played(random, start, 20)
		interrupted.Clear()
		solve(interrupted, p, 0, 2000)
		interrupted.Table.GrowOneStep()
		got, want := solve(interrupted, p, 0, 0), solve(plain, p, 0, 0)
		if got.Lower != want.Lower || got.Upper != want.Upper {
			t.Errorf("%v: got %+v, want %+v", p, got, want)
		}
	}
}

func TestACertificateCanFollowAStopWhileTheTableGrows(t *testing.T) {
	p := solvertest.Played(rand.New(rand.NewPCG(1, 1)), position.New(position.Cotanak), 20)
	team := solvertest.NewTeam(t, 4<<20, 1)
	cotanak.Take(team, p)
	want := solve(team, p, 0, 0)
	team.Table.GrowOneStep()
	team.Begin(t.Context(), 0)
	var text bytes.Buffer
	claims := []certificate.Claim{{Position: p, Side: p.Turn(), Margin: want.Lower}}
	if err := certify.Write(t.Context(), &text, team, claims, certify.Cotanak); err != nil || team.Table.Growing() {
		t.Fatalf("got %v, and the table is still growing: %v", err, team.Table.Growing())
	}
	if _, err := certificate.Verify(&text, nil); err != nil {
		t.Error(err)
	}
	if got := solve(team, p, 0, 0); got.Lower != want.Lower {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
