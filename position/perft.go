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
	case depth == 2 && p.Game() == Towers:
		total, silencing := towersReplies(p.own, p.enemy, p.Empty(), own)
		return total + c.countEach(p, silencing, 1)
	case depth == 2 && enemy&(enemy-1) != 0:
		// In Çotanak, a move that captures nothing takes only its own cell from the replies.
		capturing := own & p.own.TouchingTwice() & (p.enemy &^ p.enemy.TouchingTwice()).Touching()
		quiet := own ^ capturing
		return uint64(quiet.Count()*enemy.Count()-(quiet&enemy).Count()) + c.countEach(p, capturing, 1)
	}
	return c.countEach(p, own, depth-1)
}

func (c *perftCounter) countEach(p Position, moves Bitboard, depth int) uint64 {
	var sum uint64
	for ; moves != 0; moves &= moves - 1 {
		sum += c.count(p.Play(moves.First()), depth)
	}
	return sum
}
