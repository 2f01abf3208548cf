// Package proof is what the solvers of the two games share: the table, the team of threads,
// and the series of tests that narrows a margin. Each game brings a [Worker].
package proof

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"sync/atomic"

	"example.com/foothold/position"
	"example.com/foothold/search/internal/thread"
)

// Worker is one thread's search of one game. It embeds a [Thread].
type Worker interface {
	State() *Thread
	// RootMoves bounds some moves of a position.
	RootMoves(p position.Position, moves position.Bitboard) []RootMove
	// TestRoot records in the root whether some move reaches beta, unless the worker is halted first.
	TestRoot(r *Root, beta int)
	// FirstGuess is an estimate of the margin, or 0 if the game has none that repays its cost.
	FirstGuess(p position.Position) int
	// CarefulGuess is FirstGuess for a caller that cannot change its mind. It is the same on every machine.
	// There is none on a board without a network, or where a short proof would do better.
	CarefulGuess(p position.Position) (guess int, ok bool)
	// FirstChoice is the move that a test would try first, or NoMove if it needs none. It is the same on every machine.
	FirstChoice(p position.Position, beta int) position.Move
	// Recall takes a lemma on trust.
	Recall(Lemma)
	// Forget drops whatever the worker has learned.
	Forget()
}

// Team is the workers, and what they share.
//
// The threads follow ABDADA (Weill, 1996). All workers walk the same tree. Each marks the moves that it is in, and puts
// off those that another has marked, so they spread over a node's moves and pick
// up each other's proofs from the table.
type Team struct {
	Table *Table
	// Workers has one for each thread, once a game has taken the team. The first runs on the caller's goroutine.
	Workers []Worker
	// Yield makes way for other threads even on a busy machine.
	Yield bool
	// OnLemma, if not nil, is given each result that took much work. Any of the threads may call it.
	OnLemma func(Lemma)

	lemmas lemmaIndex
	done   <-chan struct{}
	// spent is the nodes reported so far. The whole call ends at lastNode, and the current test at testEnd.
	spent             atomic.Uint64
	lastNode, testEnd uint64
	// answered is set once a worker has finished the current test.
	answered atomic.Bool
}

// NewTeam makes a team whose table takes at most so many bytes.
func NewTeam(bytes, threads int) (*Team, error) {
	if threads < 1 {
		return nil, fmt.Errorf("a solver needs at least 1 thread, not %d", threads)
	}
	table, err := newTable(bytes, threads > 1)
	if err != nil {
		return nil, err
	}
	t := &Team{Table: table, Workers: make([]Worker, threads)}
	t.lemmas.limit = max(1<<10, table.Bytes()/lemmaShare/lemmaBytes)
	return t, nil
}

// Take gives the team to a game, with an empty table.
func (t *Team) Take(newWorker func() Worker) {
	for i := range t.Workers {
		t.Workers[i] = newWorker()
		*t.Workers[i].State() = Thread{Team: t, Table: t.Table, Branches: make([]Branch, 0, statusPlies)}
	}
	t.lemmas.clear()
	t.Table.clear()
}

// Clear forgets every proof.
func (t *Team) Clear() {
	t.Table.clear()
	if t.Workers[0] == nil {
		return
	}
	t.lemmas.clear()
	for _, w := range t.Workers {
		w.Forget()
		w.State().Stored = 0
	}
}

// Close frees the table.
func (t *Team) Close() { t.Table.block.Free() }

// Begin starts work that ends with ctx or, unless that is 0, after about maxNodes.
func (t *Team) Begin(ctx context.Context, maxNodes uint64) {
	t.done, t.lastNode, t.testEnd = ctx.Done(), cmp.Or(maxNodes, math.MaxUint64), math.MaxUint64
	t.Yield, t.OnLemma = false, nil
	t.spent.Store(0)
	t.answered.Store(false)
	t.Table.used = true
	for _, w := range t.Workers {
		w.State().begin()
	}
}

// Nodes is the work since Begin. No worker may be running.
func (t *Team) Nodes() (sum uint64) {
	for _, w := range t.Workers {
		sum += w.State().Nodes
	}
	return sum
}

// Spent is the nodes that the workers have reported so far.
func (t *Team) Spent() uint64 { return t.spent.Load() }

// First is the thread that runs on the caller's goroutine.
func (t *Team) First() *Thread { return t.Workers[0].State() }

func (t *Team) beginTest(nodes uint64) {
	t.testEnd = t.spent.Load() + nodes
	t.answered.Store(false)
}

// stopped reports whether the whole call must end.
func (t *Team) stopped() bool {
	if t.Yield {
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
func (t *Team) over() bool { return t.answered.Load() || t.spent.Load() >= t.testEnd || t.stopped() }
