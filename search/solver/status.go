package solver

import (
	"time"

	"example.com/foothold/position"
)

// StatusInterval is the time between calls of [Request.OnStatus].
const StatusInterval = 10 * time.Second

// Status is how far a long test has come.
type Status struct {
	// AtLeast is the margin under test.
	AtLeast int
	// Path is where the search is, for its first few plies.
	Path    []Branch
	Nodes   uint64
	Elapsed time.Duration
}

// Branch is a move that is being searched, after so many of its position's moves were refuted.
type Branch struct {
	Move           position.Move
	Refuted, Total int
}

// statusPlies is the longest path in a status.
const statusPlies = 8

// reporter calls for a status now and then. Only the first worker has one, so it runs on the caller's goroutine.
type reporter struct {
	onStatus    func(Status)
	start, last time.Time
}

// enter notes the move that the worker is about to search.
func (w *worker) enter(ply int, move position.Move, left, total int) {
	if ply < statusPlies {
		w.branches = append(w.branches[:ply], Branch{move, total - left, total})
	}
}

func (w *worker) report() {
	r := &w.reporter
	if r.onStatus == nil || time.Since(r.last) < StatusInterval {
		return
	}
	r.last = time.Now()
	r.onStatus(Status{w.rootBeta, append([]Branch(nil), w.branches...), w.team.spent.Load(), time.Since(r.start)})
}
