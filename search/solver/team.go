package solver

import (
	"context"
	"sync/atomic"
)

// team is what the workers share besides the table.
//
// All workers walk the same tree. Each marks the moves that it is in, and puts
// off those that another has marked, so they spread over a node's moves and pick
// up each other's proofs from the table.
type team struct {
	done     <-chan struct{}
	maxNodes uint64
	spent    atomic.Uint64
	// answered is set once a worker has finished the current test.
	answered atomic.Bool
	// marks holds hashes. A collision only changes the order of the work.
	marks [1 << 12]atomic.Uint64
}

func (t *team) reset(ctx context.Context, maxNodes uint64) {
	t.done, t.maxNodes = ctx.Done(), maxNodes
	t.spent.Store(0)
	t.answered.Store(false)
}

// over counts a worker's latest nodes, and reports whether it must stop.
func (t *team) over(nodes uint64) bool {
	select {
	case <-t.done:
		return true
	default:
		return t.answered.Load() || t.maxNodes != 0 && t.spent.Add(nodes) >= t.maxNodes
	}
}

func (t *team) mark(n *node) *atomic.Uint64 { return &t.marks[n.key.hash()>>52] }

func (t *team) marked(n *node) bool { return t.mark(n).Load() == n.key.hash() }
