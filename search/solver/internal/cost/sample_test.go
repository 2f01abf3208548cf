package cost

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestResamplingKeepsTheTotalCost(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	total := func(probes []Probe[int]) (sum float64) {
		for _, p := range probes {
			sum += NodesOf(p.Weight + p.Rank)
		}
		return sum
	}
	for _, count := range []int{32, 128, 512} {
		probes := make([]Probe[int], 3000)
		for i := range probes {
			probes[i] = Probe[int]{Weight: random.Int32N(500), Rank: 2200 + random.Int32N(2000)}
		}
		want := total(probes)
		kept := resample(probes, count)
		if got := total(kept); len(kept) > count || len(kept) < count/2 || math.Abs(got/want-1) > 0.05 {
			t.Errorf("%d lines: kept %d that stand for %.0f nodes, want %.0f", count, len(kept), got, want)
		}
	}
}

func TestRanksAreLogarithmsToTheSameBitOnEveryProcessor(t *testing.T) {
	var digest uint64
	for rank := int32(-Hopeless); rank <= 2*Hopeless; rank++ {
		nodes := NodesOf(rank)
		if want := math.Exp(float64(rank) / (1 << Shift)); math.Abs(nodes/want-1) > 1e-9 {
			t.Fatalf("rank %d is %v nodes, want %v", rank, nodes, want)
		}
		if RankOf(nodes*0.999) != rank || RankOf(nodes) != rank || RankOf(nodes*1.003) != rank+1 {
			t.Fatalf("the nodes near rank %d have other ranks", rank)
		}
		digest = 31*digest + math.Float64bits(nodes)
	}
	if digest != 0xcb1fe791650ddad {
		t.Errorf("the digest of all the bits is %#x", digest)
	}
}
