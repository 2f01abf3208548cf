package bench

import (
	"context"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

// BenchmarkSpeed is the work that internal/dev/targets times on each target. Each piece starts with empty tables.
func BenchmarkSpeed(b *testing.B) {
	b.Run("search", func(b *testing.B) {
		options := search.DefaultOptions()
		options.Seed, options.OwnBook = 1, false
		measure(b, func(ctx context.Context) uint64 {
			engine, err := search.New(options)
			if err != nil {
				b.Fatal(err)
			}
			defer engine.Close()
			return engine.Search(ctx, position.New(position.Towers), search.Limits{Nodes: 1_000_000}, nil).Nodes
		})
	})
	b.Run("prove", func(b *testing.B) { measureSolve(b, position.Towers, solver.Request{AtLeast: new(1)}) })
	b.Run("solve", func(b *testing.B) { measureSolve(b, position.Cotanak, solver.Request{}) })
}

func measureSolve(b *testing.B, game position.Game, request solver.Request) {
	measure(b, func(ctx context.Context) uint64 {
		s, err := solver.New(256, 1)
		if err != nil {
			b.Fatal(err)
		}
		defer s.Close()
		return s.Solve(ctx, position.New(game), request).Nodes
	})
}

func measure(b *testing.B, work func(context.Context) (nodes uint64)) {
	var nodes uint64
	for b.Loop() {
		nodes = work(b.Context())
	}
	b.ReportMetric(float64(nodes), "nodes")
}
