package towers

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestResamplingKeepsTheTotalCost(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	total := func(probes []probe) (sum float64) {
		for _, p := range probes {
			sum += nodesOf(p.weight + p.rank)
		}
		return sum
	}
	for _, count := range []int{32, 128, 512} {
		probes := make([]probe, 3000)
		for i := range probes {
			probes[i] = probe{weight: random.Int32N(500), rank: LookaheadFrom + random.Int32N(2000)}
		}
		want := total(probes)
		kept := resample(probes, count)
		if got := total(kept); len(kept) > count || len(kept) < count/2 || math.Abs(got/want-1) > 0.05 {
			t.Errorf("%d lines: kept %d that stand for %.0f nodes, want %.0f", count, len(kept), got, want)
		}
	}
}
