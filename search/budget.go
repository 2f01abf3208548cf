package search

import (
	"context"
	"math"
	"sync/atomic"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/search/internal/thread"
)

const (
	// maxDepth is the longest game: a pass before every placement.
	maxDepth = 2 * position.MaxSize * position.MaxSize
	// defaultTime leaves room under the second that a search with no limit may take.
	defaultTime = 950 * time.Millisecond
	forever     = time.Duration(math.MaxInt64 / 4)
)

// budget holds one search to its limits. Every thread may consult it.
type budget struct {
	limits Limits
	ctx    context.Context
	cancel context.CancelFunc
	start  time.Time

	maxDepth int
	maxNodes uint64
	// The search plans to take about target, and is cut off at deadline.
	target, deadline time.Duration

	// bindsFrom is how long after start the limits began to count. While pondering it is forever.
	bindsFrom atomic.Int64
	nodes     atomic.Uint64
	// depth is the last iteration completed.
	depth atomic.Int64
}

func newBudget(ctx context.Context, p position.Position, limits Limits, overhead time.Duration) *budget {
	if limits.Infinite {
		limits = Limits{Infinite: true, Moves: limits.Moves}
	}
	b := &budget{limits: limits, start: time.Now(), maxDepth: maxDepth, maxNodes: math.MaxUint64, target: forever, deadline: forever}
	b.ctx, b.cancel = context.WithCancel(ctx)
	if limits.Depth != 0 {
		b.maxDepth = max(1, min(limits.Depth, maxDepth))
	}
	if limits.Nodes != 0 {
		b.maxNodes = uint64(max(1, limits.Nodes))
	}
	if limits.Clock != nil {
		b.target, b.deadline = limits.Clock.allot(p, overhead)
	}
	if limits.MoveTime != 0 {
		b.deadline = min(b.deadline, max(0, limits.MoveTime))
	}
	if limits.Depth == 0 && limits.Nodes == 0 && limits.MoveTime == 0 && limits.Clock == nil && !limits.Infinite {
		b.deadline = defaultTime
	}
	if limits.PonderHit != nil {
		b.bindsFrom.Store(int64(forever))
		go b.awaitPonderHit()
	}
	return b
}

func (b *budget) close() { b.cancel() }

func (b *budget) awaitPonderHit() {
	select {
	case <-b.ctx.Done():
		return
	case <-b.limits.PonderHit:
	}
	b.bindsFrom.Store(int64(b.elapsed()))
	if !b.exhausted() {
		// A solver that began while pondering knows no deadline, only the context.
		select {
		case <-b.ctx.Done():
		case <-time.After(b.deadline):
		}
	}
	b.cancel()
}

func (b *budget) elapsed() time.Duration { return time.Since(b.start) }

func (b *budget) pondering() bool { return b.bindsFrom.Load() == int64(forever) }

// awaitsStop reports whether only the caller can end the search. It then puts a quick
// answer before its share of a busy machine, which a search on a clock cannot afford.
func (b *budget) awaitsStop() bool { return b.limits.Infinite || b.pondering() }

// spent is the time that counts against the limits. It is negative while pondering.
func (b *budget) spent() time.Duration { return b.elapsed() - time.Duration(b.bindsFrom.Load()) }

// nodesLeft is how many more nodes may be searched.
func (b *budget) nodesLeft() uint64 {
	if b.pondering() {
		return math.MaxUint64
	}
	return b.maxNodes - min(b.maxNodes, b.nodes.Load())
}

// interrupted reports whether work must stop now, whatever depth it has reached.
func (b *budget) interrupted() bool {
	return b.ctx.Err() != nil || b.nodesLeft() == 0 || b.spent() >= b.deadline
}

// exhausted reports whether any limit is reached.
func (b *budget) exhausted() bool {
	return b.interrupted() || int(b.depth.Load()) >= b.maxDepth
}

// pastTarget reports whether a clock makes it unwise to begin more work.
func (b *budget) pastTarget() bool { return b.spent() >= b.target }

func (b *budget) shareOfDeadline(share float64) time.Duration {
	if b.deadline >= forever {
		return forever
	}
	return time.Duration(share * float64(b.deadline))
}

// until is a context that ends when so much time is spent.
func (b *budget) until(spent time.Duration) (context.Context, context.CancelFunc) {
	if spent >= forever || b.pondering() {
		return context.WithCancel(b.ctx)
	}
	return context.WithTimeout(b.ctx, spent-b.spent())
}

// meter counts one thread's nodes, and looks at the budget only now and then.
type meter struct {
	budget *budget
	// halt, if not nil, stops a helper thread.
	halt *atomic.Bool
	// mustFinish is set for the least search, which no limit cuts short.
	mustFinish bool
	stopped    bool
	unreported uint64
	nextLook   uint64
}

// lookEvery nodes is some tens of microseconds.
const lookEvery = 256

// count adds a node, and reports whether the search must unwind.
func (m *meter) count() bool {
	m.unreported++
	if m.unreported >= m.nextLook {
		m.look()
	}
	return m.stopped
}

func (m *meter) look() {
	if m.budget.awaitsStop() {
		thread.Yield()
	} else {
		thread.YieldIfCheap()
	}
	m.flush()
	m.nextLook = lookEvery
	if !m.mustFinish {
		m.nextLook = min(lookEvery, m.budget.nodesLeft())
		m.stopped = m.stopped || m.budget.exhausted() || m.halt != nil && m.halt.Load()
	}
}

func (m *meter) flush() {
	m.budget.nodes.Add(m.unreported)
	m.unreported, m.nextLook = 0, 0
}
