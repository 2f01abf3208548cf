package solver

import (
	"context"
	"sync/atomic"

	"example.com/foothold/position"
)

const pollInterval = 256

// team is what the workers share besides the table.
type team struct {
	done     <-chan struct{}
	maxNodes uint64
	spent    atomic.Uint64
	answered atomic.Bool
}

func (t *team) reset(ctx context.Context, maxNodes uint64) {
	t.done, t.maxNodes = ctx.Done(), maxNodes
	t.spent.Store(0)
	t.answered.Store(false)
}

type worker struct {
	table  *table
	team   *team
	nodes  uint64
	halted bool
}

func (w *worker) reset(position.Position) { w.nodes, w.halted = 0, false }

func (w *worker) poll() {
	t := w.team
	select {
	case <-t.done:
		w.halted = true
	default:
		w.halted = t.answered.Load() || t.maxNodes != 0 && t.spent.Add(pollInterval) >= t.maxNodes
	}
}

func (w *worker) estimate(p position.Position) int {
	own, enemy := p.BothPlacements()
	return 2*p.Margin() + own.Count() - enemy.Count()
}

// prove bounds the final margin: from below if the result reaches beta, else from above.
func (w *worker) prove(p position.Position, beta int) int {
	if w.nodes++; w.nodes%pollInterval == 0 {
		w.poll()
	}
	own, enemy := p.BothPlacements()
	if own|enemy == 0 || w.halted {
		return p.Margin()
	}
	if own == 0 {
		return -w.prove(p.Swap(), 1-beta)
	}
	k := key{p.Own(), p.Enemy()}
	b := w.table.bucket(k)
	known := w.table.load(b, k)
	if int(known.lower) >= beta {
		return int(known.lower)
	}
	if int(known.upper) < beta {
		return int(known.upper)
	}
	var order [64]int
	for move := range own.Cells() {
		order[move] = -w.estimate(p.Play(move))
	}
	best, before := -unbounded, w.nodes
	for own != 0 && best < beta {
		next := own.First()
		for move := range own.Cells() {
			if order[move] > order[next] {
				next = move
			}
		}
		own &^= next.Bit()
		best = max(best, -w.prove(p.Play(next), 1-beta))
		if w.halted {
			return 0
		}
	}
	if known = unknown; best >= beta {
		known.lower = int8(best)
	} else {
		known.upper = int8(best)
	}
	w.table.store(b, k, known, w.nodes-before)
	return best
}
