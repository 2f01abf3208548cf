package search

import (
	"testing"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

// BenchmarkPerfectCotanak counts the moves that give up margin at 50 ms, at
// plies 12 to 18, where the book thins out and a proof takes longest.
func BenchmarkPerfectCotanak(b *testing.B) {
	engine := newEngine(b, func(o *Options) { o.Hash = DefaultOptions().Hash })
	var seed uint64
	var errors, unproven float64
	for b.Loop() {
		seed++
		p := playOut(position.New(position.Cotanak), 22-int(seed%7), seed)
		engine.NewGame()
		result := engine.Search(b.Context(), p, Limits{MoveTime: 50 * time.Millisecond}, nil)
		if !result.Lines[0].Proven {
			unproven++
		}
		margin := engine.Solve(b.Context(), p, solver.Request{}).Lower
		if -engine.Solve(b.Context(), p.Play(result.Move), solver.Request{Guess: -margin}).Lower != margin {
			errors++
		}
	}
	b.ReportMetric(errors, "errors")
	b.ReportMetric(unproven, "unproven")
}
