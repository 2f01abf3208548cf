package position

import "testing"

func BenchmarkPerft(b *testing.B) {
	for game, depth := range map[Game]int{Cotanak: 12, Towers: 7} {
		b.Run(game.String(), func(b *testing.B) {
			var total uint64
			for b.Loop() {
				count, err := New(game).Perft(b.Context(), depth)
				if err != nil {
					b.Fatal(err)
				}
				total += count
			}
			b.ReportMetric(float64(total)/b.Elapsed().Seconds(), "sequences/s")
		})
	}
}
