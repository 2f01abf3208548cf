package tree

import (
	"fmt"
	"slices"

	"example.com/foothold/position"
)

// maxEntries keeps the table within about half a gigabyte. To drop an entry would change the counts.
const maxEntries = 10_000_000

var errTableFull = fmt.Errorf("the table would hold more than %d positions: use a smaller depth", maxEntries)

// table is one ply's part of the transposition table. The ply settles the mover and
// the plies that remain, so a key needs only the pieces. Nothing is hashed away.
type table map[[2]position.Bitboard]entry

func keyOf(p position.Position) [2]position.Bitboard {
	return [2]position.Bitboard{p.Own(), p.Enemy()}
}

// entry is what the latest search of a position brought back. As in the textbook,
// a value is exact if it fell inside that search's window, and otherwise a bound.
type entry struct {
	value           int32
	atLeast, atMost bool
	best            position.Move
}

func (e entry) bound() Bound {
	switch {
	case e.atLeast:
		return Lower
	case e.atMost:
		return Upper
	}
	return Exact
}

// settles reports whether a search with this window could learn nothing that it needs.
func (e entry) settles(alpha, beta Limit) bool {
	switch {
	case e.atLeast:
		return Limit(e.value) >= beta
	case e.atMost:
		return Limit(e.value) <= alpha
	}
	return true
}

// probe finds an entry that ends the node, and recalls its best line.
func (s *searcher) probe(p position.Position, ply int, alpha, beta Limit) (entry, bool) {
	frame := &s.stack[ply]
	hit, found := frame.table[keyOf(p)]
	if !found || !hit.settles(alpha, beta) {
		return entry{}, false
	}
	s.hits++
	for next := hit; found; next, found = s.stack[ply].table[keyOf(p)] {
		frame.line = append(frame.line, next.best)
		p, ply = p.Play(next.best), ply+1
	}
	return hit, true
}

func (s *searcher) store(p position.Position, ply int, alpha, beta Limit, value int) {
	frame := &s.stack[ply]
	if frame.table == nil || s.err != nil {
		return
	}
	s.entries -= len(frame.table)
	frame.table[keyOf(p)] = entry{int32(value), Limit(value) >= beta, Limit(value) <= alpha, frame.line[0]}
	s.entries += len(frame.table)
	if s.entries > maxEntries {
		s.err = errTableFull
	}
}

func (s *searcher) emptyTable() {
	s.entries = 0
	for ply := range s.depth {
		s.stack[ply].table = table{}
	}
}

// traceHits tells each hit at or under n where its entry came from. stored has the latest line to each position.
func (n *Node) traceHits(line []string, stored map[string][]string) {
	key := fmt.Sprint(len(line), n.FEN)
	if n.Hit {
		n.From = stored[key]
		return
	}
	stored[key] = line
	for _, child := range n.Children {
		child.traceHits(append(slices.Clip(line), child.Move), stored)
	}
}
