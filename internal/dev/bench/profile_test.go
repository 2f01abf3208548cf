package bench

import (
	"testing"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

// BenchmarkProfile is the work that default.pgo is a profile of: counting, proving and searching in both games.
func BenchmarkProfile(b *testing.B) {
	engine, err := search.New(search.DefaultOptions())
	if err != nil {
		b.Fatal(err)
	}
	defer engine.Close()
	for b.Loop() {
		for game, depth := range map[position.Game]int{position.Cotanak: 14, position.Towers: 7} {
			if _, err := position.New(game).Perft(b.Context(), depth); err != nil {
				b.Fatal(err)
			}
			large, _ := position.Start(game, 7)
			engine.Solve(b.Context(), large, solver.Request{MaxNodes: 4_000_000})
			largest, _ := position.Start(game, position.MaxSize)
			engine.Solve(b.Context(), largest, solver.Request{MaxNodes: 4_000_000})
			engine.Search(b.Context(), largest, search.Limits{MoveTime: time.Second}, nil)
		}
	}
}
