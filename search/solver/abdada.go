package solver

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"sync/atomic"

	"example.com/foothold/search/internal/thread"
)

// team is what the workers share besides the table.
//
// The threads follow ABDADA (Weill, 1996). All workers walk the same tree. Each marks the moves that it is in, and puts
// off those that another has marked, so they spread over a node's moves and pick
// up each other's proofs from the table.
type team struct {
	workers []*worker
	done    <-chan struct{}
	yield   bool
	onLemma func(Lemma)
	// spent is the nodes reported so far. The whole call ends at lastNode, and the current test at testEnd.
	spent             atomic.Uint64
	lastNode, testEnd uint64
	// answered is set once a worker has finished the current test.
	answered atomic.Bool
	// marks holds the hashes of Çotanak nodes. A collision only changes the order of the work.
	marks [1 << 12]atomic.Uint64
	// judgements holds the results of Towers' lookaheads: see judgeMoves.
	judgements [1 << 12]atomic.Uint64
}

func (t *team) reset(ctx context.Context, maxNodes uint64) {
	t.done, t.lastNode, t.testEnd = ctx.Done(), cmp.Or(maxNodes, math.MaxUint64), math.MaxUint64
	t.yield, t.onLemma = false, nil
	t.spent.Store(0)
	t.answered.Store(false)
}

func (t *team) beginTest(nodes uint64) {
	t.testEnd = t.spent.Load() + nodes
	t.answered.Store(false)
}

// stopped reports whether the whole call must end.
func (t *team) stopped() bool {
	if t.yield {
		thread.Yield()
	} else {
		thread.YieldIfCheap()
	}
	if runtime.GOARCH == "wasm" {
		runtime.Gosched() // WebAssembly has no preemption, so timers fire only here.
	}
	select {
	case <-t.done:
		return true
	default:
		return t.spent.Load() >= t.lastNode
	}
}

// over reports whether the current test must end.
func (t *team) over() bool { return t.answered.Load() || t.spent.Load() >= t.testEnd || t.stopped() }

func (t *team) mark(n *node) *atomic.Uint64 { return &t.marks[n.key.hash()>>52] }

func (t *team) marked(n *node) bool { return t.mark(n).Load() == n.key.hash() }
