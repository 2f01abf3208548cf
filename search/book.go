package search

import (
	"example.com/foothold/position"
	"example.com/foothold/search/book"
)

// mayReadBook is false where the caller asks for a search as such, or for weak play.
func (s *bestSearch) mayReadBook() bool {
	return s.options.OwnBook && s.options.MultiPV == 1 && s.options.Level == MaxLevel &&
		s.limits.Depth == 0 && s.limits.Moves == 0 && !s.limits.Infinite
}

// lookUp is a position's exact margin and moves that keep it, if the book may tell.
func (s *bestSearch) lookUp(p position.Position) (margin int, best position.Bitboard, ok bool) {
	if !s.mayReadBook() {
		return 0, 0, false
	}
	margin, best, ok = book.Lookup(p)
	return margin, best, ok && best != 0
}

// readBook takes the book's word for a proof, and of its moves the one that ranks highest so far.
func (s *bestSearch) readBook() {
	margin, best, ok := s.lookUp(s.root)
	for i := 0; ok && s.proved == 0 && i < len(s.moves); i++ {
		if move := s.moves[i].move; best.Has(move) {
			s.acceptProof(move, margin)
		}
	}
}

// bookLine is a move, and best play after it for as long as the book knows it.
func (s *bestSearch) bookLine(move position.Move) []position.Move {
	line := []position.Move{move}
	for p := s.root.Play(move); ; p = p.Play(line[len(line)-1]) {
		_, best, ok := s.lookUp(p)
		if !ok {
			return line
		}
		line = append(line, best.First())
	}
}
