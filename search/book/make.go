package book

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

const (
	// parts is fixed, and each has a new table, so the book is the same on any number of threads.
	parts     = 8
	partTable = 256 // MiB
)

// Make solves every position within so many plies of the start, and returns the book's file.
// If progress is not nil, it is told of each position solved, one call at a time.
func Make(ctx context.Context, plies, threads int, progress func(solved, total int)) ([]byte, error) {
	return makeFrom(ctx, position.New(position.Cotanak), plies, threads, progress)
}

func makeFrom(ctx context.Context, start position.Position, plies, threads int, progress func(solved, total int)) ([]byte, error) {
	if plies < 0 || plies > Plies {
		return nil, fmt.Errorf("%d plies is out of range: use 0 to %d", plies, Plies)
	}
	levels := reachable(start, plies)
	last, err := solveAll(ctx, levels[plies], threads, progress)
	if err != nil {
		return nil, err
	}
	return assemble(levels, last), nil
}

// assemble works back from the answers at the last ply.
func assemble(levels [][]position.Position, last []entry) []byte {
	known, kept, plies := map[position.Position]entry{}, slices.Clone(last), len(levels)-1
	for i, p := range levels[plies] {
		known[p] = last[i]
	}
	for ply, level := range slices.Backward(levels[:plies]) {
		for _, p := range level {
			reply := func(move position.Move) int { return known[p.Play(move)].margin() }
			best := slices.MinFunc(p.Moves(), func(a, b position.Move) int { return reply(a) - reply(b) })
			if known[p] = newEntry(p, -reply(best), best); (plies-ply)%2 == 0 {
				kept = append(kept, known[p])
			}
		}
	}
	slices.Sort(kept)
	bytes := []byte(header)
	for _, e := range kept {
		bytes = e.appendTo(bytes)
	}
	return bytes
}

// reachable is the positions at each ply, with like ones side by side.
func reachable(start position.Position, plies int) [][]position.Position {
	levels := [][]position.Position{{start}}
	for ply := range plies {
		var next []position.Position
		for _, p := range levels[ply] {
			for _, move := range p.Moves() {
				next = append(next, p.Play(move))
			}
		}
		slices.SortFunc(next, func(a, b position.Position) int {
			return cmp.Or(cmp.Compare(a.Own(), b.Own()), cmp.Compare(a.Enemy(), b.Enemy()))
		})
		levels = append(levels, slices.Compact(next))
	}
	return levels
}

func solveAll(ctx context.Context, positions []position.Position, threads int, progress func(solved, total int)) ([]entry, error) {
	var mutex sync.Mutex
	solved, entries := 0, make([]entry, len(positions))
	record := func(i int, result solver.Result) {
		mutex.Lock()
		defer mutex.Unlock()
		entries[i] = newEntry(positions[i], result.Lower, result.Move)
		if solved++; progress != nil {
			progress(solved, len(positions))
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(threads, 1))
	for part := range parts {
		group.Go(func() error {
			s, err := solver.New(partTable, 1)
			if err != nil {
				return err
			}
			defer s.Close()
			var result solver.Result
			for i := part * len(positions) / parts; i < (part+1)*len(positions)/parts; i++ {
				if result = s.Solve(ctx, positions[i], solver.Request{Guess: result.Lower}); ctx.Err() != nil {
					return context.Cause(ctx)
				}
				record(i, result)
			}
			return nil
		})
	}
	return entries, group.Wait()
}
