package train

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/position"
)

func TestKernelsEqualTheirPortableTwins(t *testing.T) {
	const size = 8
	random := rand.New(rand.NewPCG(1, 1))
	fast := make([]row, 4*size)
	for r := range fast {
		for i := range fast[r] {
			fast[r][i] = random.Float32() - 0.3
		}
	}
	slow := slices.Clone(fast)
	run := func(rows []row, gather, scatter, dots func([]row, []term, *row), adam func(w, g, m, s []row, step *adamStep)) {
		terms := []term{{3, 0.25}, {0, -1.7}, {3, 0.1}}
		gather(rows, terms, &rows[4])
		dots(rows, terms, &rows[5])
		scatter(rows, terms, &rows[6])
		clear(rows[3*size:])
		adam(rows[:size], rows[size:2*size], rows[2*size:3*size], rows[3*size:], &adamStep{0.9, 0.1, 0.99, 0.01, 0.002, 0.999, 1e-6, 1e-15})
	}
	run(fast, gather, scatter, dots, adam)
	run(slow, portableGather, portableScatter, portableDots, portableAdam)
	if !slices.Equal(fast, slow) {
		t.Error("the kernels differ")
	}
}

// The model is only of use if its gradient is that of what the engine computes in whole numbers.
func TestLearningOnePositionTeachesTheEngineIt(t *testing.T) {
	p, err := position.New(position.Towers).PlayText("d5", "e5")
	check(t, err)
	s := sample{own: p.Own(), enemy: p.Enemy(), margin: 7.5, best: p.Moves()[3]}
	m, descent := newModel(Untrained(position.Towers, 1), 1), newOptimiser()
	for left := float32(100); left > 0; left-- {
		m.backpropagate(s)
		descent.step(m, left*1e-5)
	}
	var view network.View
	var promises [network.Cells]int32
	evaluator := rounded(position.Towers, m.weights).NewEvaluator()
	evaluator.Look(p, &view)
	evaluator.Promises(p, &view, &promises)
	if best := network.MostPromising(view.Own, &promises); best != s.best || math.Abs(float64(view.Score)-7.5*eval.Cell) > 15 {
		t.Errorf("got %v and %d, want %v and 750", best, view.Score, s.best)
	}
}

func TestWeightsSurviveTheModel(t *testing.T) {
	for _, game := range position.Games() {
		if n := network.BuiltIn(game); *rounded(game, weightsOf(n)) != *n {
			t.Errorf("the weights of %v changed", game)
		}
	}
}
