package playouts

import (
	"context"

	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/book"
	"example.com/foothold/search/solver"
)

// Exact is a move, and the mover's final margin after it under perfect play, or nil if that is not known.
type Exact struct {
	Move   position.Move `json:"move"`
	Margin *int          `json:"margin"`
}

// ExactValues takes each move's margin from the book, or else proves it, for as long as maxNodes last.
// A node of Towers takes about as long as ten of Çotanak, and counts so.
func ExactValues(ctx context.Context, engine *search.Engine, p position.Position, maxNodes uint64) ([]Exact, error) {
	if p.Game() == position.Towers {
		maxNodes /= 10
	}
	values := []Exact{}
	for _, move := range p.Moves() {
		reply, _, known := book.Lookup(p.Play(move))
		if !known && maxNodes > 0 {
			result := engine.Solve(ctx, p.Play(move), solver.Request{MaxNodes: maxNodes})
			reply, known = result.Lower, result.Exact()
			maxNodes -= min(maxNodes, result.Nodes)
		}
		value := Exact{Move: move}
		if known {
			value.Margin = new(-reply)
		}
		values = append(values, value)
	}
	return values, ctx.Err()
}
