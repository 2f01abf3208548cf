package book

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

// proof is a position's entry, and what it cost.
type proof struct {
	position position.Position
	entry    entry
	nodes    uint64
}

// tableFor is the MiB that suit one proof at a ply. A larger table would only be slower to clear.
func tableFor(ply int) int { return min(2<<max(0, Plies-ply), 32) }

// solveAll proves each position from an empty table, as a new game might have to.
// That also makes the book the same on any number of threads.
func (m maker) solveAll(ctx context.Context, ply int, positions []position.Position) ([]proof, error) {
	var mutex sync.Mutex
	solved, proofs := 0, make([]proof, len(positions))
	record := func(i int, result solver.Result) {
		mutex.Lock()
		defer mutex.Unlock()
		proofs[i] = proof{positions[i], newEntry(positions[i], result.Lower, result.Move), result.Nodes}
		if solved++; m.progress != nil {
			m.progress(ply, solved, len(positions))
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	threads := min(max(m.threads, 1), len(positions))
	for first := range threads {
		group.Go(func() error {
			s, err := solver.New(tableFor(ply), 1)
			if err != nil {
				return err
			}
			defer s.Close()
			for i := first; i < len(positions); i += threads {
				s.Clear()
				result := s.Solve(ctx, positions[i], solver.Request{})
				if ctx.Err() != nil {
					return context.Cause(ctx)
				}
				record(i, result)
			}
			return nil
		})
	}
	return proofs, group.Wait()
}
