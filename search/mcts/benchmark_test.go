package mcts

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"example.com/foothold/position"
)

// BenchmarkPlayout gives a playout's cost as a multiple of a bare random game's, which is the third step alone.
// The two take turns, so that a change in the machine's speed falls on both.
func BenchmarkPlayout(b *testing.B) {
	small, _ := position.Start(position.Cotanak, 4) // Its tree soon holds most of a game, which is the dearest case.
	for _, p := range []position.Position{position.New(position.Cotanak), position.New(position.Towers), small} {
		for _, playouts := range []int{1000, 100_000, 1_000_000} {
			b.Run(fmt.Sprint(p.Game(), "/", p.Size(), "/", playouts), func(b *testing.B) {
				const turn = 1000
				random := rand.New(rand.NewPCG(1, 2))
				room := make([]Node, 1<<23)
				var searching, bare time.Duration
				for b.Loop() {
					tree := New(p, math.Sqrt2, random, room)
					for range playouts / turn {
						searching += timed(turn, tree.Playout)
						bare += timed(turn, func() { tree.simulate(p) })
					}
				}
				b.ReportMetric(float64(searching)/float64(b.N*playouts), "ns/playout")
				b.ReportMetric(float64(searching)/float64(bare), "games/playout")
			})
		}
	}
}

func timed(times int, work func()) time.Duration {
	start := time.Now()
	for range times {
		work()
	}
	return time.Since(start)
}
