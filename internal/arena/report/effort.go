package report

import (
	"time"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// effort adds up what the comments say of one player's moves.
type effort struct {
	moves, movesWithDepth, depth int
	time                         time.Duration
}

func (e *effort) add(g *pgn.Game, side position.Side) {
	first := 0
	if side != g.Start.Turn() {
		first = 1
	}
	for ply := first; ply < len(g.Comments); ply += 2 {
		if thought, ok := pgn.ParseThought(g.Comments[ply]); ok {
			e.moves++
			e.time += thought.Time
			e.movesWithDepth += min(1, thought.Depth)
			e.depth += thought.Depth
		}
	}
}

// means are nil where no comment gave a figure.
func (e effort) means() (depth, milliseconds *float64) {
	if e.movesWithDepth > 0 {
		depth = new(float64(e.depth) / float64(e.movesWithDepth))
	}
	if e.moves > 0 {
		milliseconds = new(float64(e.time) / float64(time.Millisecond) / float64(e.moves))
	}
	return depth, milliseconds
}
