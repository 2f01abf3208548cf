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

// report has the first thread call for a status now and then, so that it comes on the caller's goroutine.
func (s *Solver) report(start time.Time, onStatus func(Status)) {
	thread, last := s.team.First(), start
	thread.OnPoll = func() {
		if time.Since(last) < StatusInterval {
			return
		}
		last = time.Now()
		status := Status{AtLeast: thread.Beta, Nodes: s.team.Spent(), Elapsed: time.Since(start)}
		for _, branch := range thread.Branches {
			status.Path = append(status.Path, Branch(branch))
		}
		onStatus(status)
	}
}
