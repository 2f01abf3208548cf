package book

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/foothold/position"
)

// hardNodes makes a proof hard. It is about a third of what fits in 50 ms.
const hardNodes = 70_000

// Make solves every position within so many plies of the start, and returns the book's file.
// At the full [Plies] it goes on to the later positions that are slow to prove.
// If progress is not nil, it is told of each position solved, one call at a time.
func Make(ctx context.Context, plies, threads int, progress func(ply, solved, total int)) ([]byte, error) {
	if plies < 0 || plies > Plies {
		return nil, fmt.Errorf("%d plies is out of range: use 0 to %d", plies, Plies)
	}
	m := maker{plies: plies, hardNodes: hardNodes, threads: threads, progress: progress}
	if plies == Plies {
		m.hardPlies = hardPlies
	}
	return m.makeFrom(ctx, position.New(position.Cotanak))
}

type maker struct {
	plies, hardPlies int
	hardNodes        uint64
	threads          int
	progress         func(ply, solved, total int)
}

func (m maker) makeFrom(ctx context.Context, start position.Position) ([]byte, error) {
	levels := reachable(start, m.plies)
	proofs, err := m.solveAll(ctx, m.plies, levels[m.plies])
	if err != nil {
		return nil, err
	}
	entries := workBack(levels[:m.plies], proofs)
	hard := m.hardAmong(proofs)
	// A hard position nearly always follows from another, so the rest are not looked at.
	for ply := m.plies + 1; ply <= m.hardPlies; ply++ {
		var parents []position.Position
		for _, p := range hard {
			parents = append(parents, p.position)
		}
		if proofs, err = m.solveAll(ctx, ply, successors(parents)); err != nil {
			return nil, err
		}
		hard = m.hardAmong(proofs)
		for _, p := range hard {
			entries = append(entries, p.entry)
		}
	}
	slices.Sort(entries)
	bytes := []byte(header)
	for _, e := range entries {
		bytes = e.appendTo(bytes)
	}
	return bytes, nil
}

func (m maker) hardAmong(proofs []proof) []proof {
	return slices.DeleteFunc(slices.Clone(proofs), func(p proof) bool { return p.nodes < m.hardNodes })
}

// workBack is the entries of a ply's proofs, and of every second level before it.
func workBack(earlier [][]position.Position, proofs []proof) (kept []entry) {
	known := map[position.Position]entry{}
	for _, p := range proofs {
		known[p.position], kept = p.entry, append(kept, p.entry)
	}
	for ply, level := range slices.Backward(earlier) {
		for _, p := range level {
			reply := func(move position.Move) int { return known[p.Play(move)].margin() }
			best := slices.MinFunc(p.Moves(), func(a, b position.Move) int { return reply(a) - reply(b) })
			if known[p] = newEntry(p, -reply(best), best); (len(earlier)-ply)%2 == 0 {
				kept = append(kept, known[p])
			}
		}
	}
	return kept
}

// reachable is the positions at each ply.
func reachable(start position.Position, plies int) [][]position.Position {
	levels := [][]position.Position{{start}}
	for ply := range plies {
		levels = append(levels, successors(levels[ply]))
	}
	return levels
}

// successors is the positions one move later, each once.
func successors(positions []position.Position) (next []position.Position) {
	for _, p := range positions {
		for _, move := range p.Moves() {
			next = append(next, p.Play(move))
		}
	}
	slices.SortFunc(next, func(a, b position.Position) int {
		return cmp.Or(cmp.Compare(a.Own(), b.Own()), cmp.Compare(a.Enemy(), b.Enemy()))
	})
	return slices.Compact(next)
}
