package network

import (
	"math/rand/v2"
	"testing"

	"example.com/foothold/position"
)

// kernels is those in use, or their twins.
type kernels struct {
	spread   func(*planes, *States)
	update   func(n *Network, l *layer, states *States, stage, active *Row)
	dots     func([]Row, bitboard, *Row, *[Cells]int32)
	sumUnits func(e *Evaluator, empty int, active *Row)
}

func TestKernelsAndTheirTwinsEqualPlainSums(t *testing.T) {
	for name, k := range map[string]kernels{
		"in use": {spread, update, dots, (*Evaluator).sumUnits},
		"twins":  {portableSpread, portableUpdate, portableDots, (*Evaluator).portableSumUnits},
	} {
		t.Run(name, func(t *testing.T) {
			k.check(t, Embedded())
			k.check(t, wild())
		})
	}
}

func (k kernels) check(t *testing.T, n *Network) {
	random, e := rand.New(rand.NewPCG(1, 1)), n.NewEvaluator()
	var digits planes
	for round := range 300 {
		// From none of the cells to all of them change.
		changed := ^bitboard(0) >> random.IntN(Cells+1) & bitboard(random.Uint64()|-uint64(round&1))
		var want layer
		for i := range digits {
			digits[i] ^= changed & bitboard(random.Uint64())
			for cell := range digits[i].Cells() {
				want.states[cell] |= 1 << i
			}
		}
		want.rebuild(n)
		empty, wantActive := random.IntN(Cells), Row{One}
		for i := 1; i < Width; i++ {
			wantActive[i] = max(want.sum[i]+n.Rows[StageRow(empty)][i], 0)
		}

		var states States
		var active Row
		k.spread(&digits, &states)
		k.update(n, &e.layers[0], &states, &n.Rows[StageRow(empty)], &active)
		if states != want.states || e.layers[0].sum != want.sum || active != wantActive {
			t.Fatalf("round %d: the first layer differs", round)
		}
		var products [Cells]int32
		k.dots(n.Rows[MoveRow(0):], changed, &active, &products)
		if products != plainDots(n.Rows[MoveRow(0):], changed, &active) {
			t.Fatalf("round %d: the products differ", round)
		}
		k.sumUnits(e, empty, &active)
		if e.dots != plainDots(n.Rows[UnitRow(empty, 0):], 1<<Units-1, &active) {
			t.Fatalf("round %d: the second layer differs", round)
		}
	}
}

func plainDots(rows []Row, wanted position.Bitboard, vector *Row) (products [Cells]int32) {
	for index := range wanted.Cells() {
		for i, weight := range rows[index] {
			products[index] += int32(weight) * int32(vector[i])
		}
	}
	return products
}
