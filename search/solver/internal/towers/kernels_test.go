package towers

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/solvertest"
)

func TestTowersKernelsEqualTheirPortableTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(*solvertest.Seed, 0))
	for range 2000 {
		start, _ := position.Start(position.Towers, position.MinSize+random.IntN(5))
		var sides, others, grounds, wantGrounds quad
		var first, wantFirst leads
		for i := range sides {
			p := []func(*rand.Rand, position.Position, int) position.Position{solvertest.Played, solvertest.Scattered}[i%2](random, start, random.IntN(start.Board().Count()))
			sides[i], others[i] = p.Own(), p.Enemy()
		}
		rush(&sides, &others, &grounds, &first, &rules{start})
		portableRush(&sides, &others, &wantGrounds, &wantFirst, &rules{start})
		if grounds != wantGrounds || first != wantFirst {
			t.Fatalf("%x against %x: got %x %x, want %x %x", sides, others, grounds, first, wantGrounds, wantFirst)
		}

		inputs := make([]int16, []int{CountInputs, AllInputs}[random.IntN(2)])
		for i := range inputs {
			inputs[i] = int16(random.Uint32()) >> random.IntN(8)
		}
		var got, want [4]int32
		embeddedModels().Full.predict(inputs, &got)
		embeddedModels().Full.portablePredict(inputs, &want)
		if diff := cmp.Diff(want[:CostOutputs], got[:CostOutputs]); diff != "" {
			t.Fatalf("%v: %s", inputs, diff)
		}
	}
}
