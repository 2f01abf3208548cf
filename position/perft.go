package position

import (
	"context"
	"sync/atomic"
)

// Perft counts the move sequences of exactly depth plies. A pass is a ply, and
// a game that ends sooner counts nothing. A depth of 0 or less counts 1.
// If ctx ends first, Perft returns its error.
func (p Position) Perft(ctx context.Context, depth int) (uint64, error) {
	var counter perftCounter
	defer context.AfterFunc(ctx, func() { counter.stopped.Store(true) })()
	count := counter.count(p, depth)
	if counter.stopped.Load() {
		return 0, ctx.Err()
	}
	return count, nil
}

type perftCounter struct{ stopped atomic.Bool }

func (c *perftCounter) count(p Position, depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	own, enemy := p.BothPlacements()
	switch {
	case own|enemy == 0 || c.stopped.Load():
		return 0
	case own == 0:
		return c.count(p.Swap(), depth-1)
	case depth == 1:
		return uint64(own.Count())
	}
	var sum uint64
	for ; own != 0; own &= own - 1 {
		sum += c.count(p.Play(own.First()), depth-1)
	}
	return sum
}
