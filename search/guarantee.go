package search

import (
	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search/book"
	"example.com/foothold/search/solver"
)

const (
	// guaranteeDepth gives the search a fair move and score before the solver takes any time.
	guaranteeDepth = 4
	// hopefulNodes is what the solver gets where the book does not show that the margin holds.
	hopefulNodes = 400_000
)

// guarantee keeps 8×8 Towers to the margin that is proved from the start. Once one move is sure
// of it, the search's own choice is played only if the solver shows that to be sure of it too.
type guarantee struct {
	book.Guarantee
	applies, sought bool
	// unsafe is the moves that are proved to fall short, and fallback the latest choice that was sure.
	unsafe   position.Bitboard
	fallback position.Move
}

func (s *bestSearch) readGuarantee() {
	if s.mayReadBook() && len(s.moves) > 1 {
		s.guarantee.Guarantee, s.guarantee.applies = book.LookupTowers(s.root)
		s.guarantee.fallback = s.guarantee.Moves.First()
	}
}

// keepGuarantee follows each iteration, and leaves a move that is sure first if one is known.
func (s *bestSearch) keepGuarantee(depth int) {
	g := &s.guarantee
	if !g.applies || s.proved > 0 {
		return
	}
	if g.Moves == 0 && !g.sought && depth >= guaranteeDepth {
		s.seekSureMove()
	}
	if g.Moves == 0 {
		return
	}
	choice := s.moves[0].move
	if !(g.Moves | g.unsafe).Has(choice) && depth >= guaranteeDepth {
		s.testMargin(choice.Bit(), 4*s.searched, 1)
	}
	if g.Moves.Has(choice) {
		g.fallback = choice
		return
	}
	for _, m := range s.moves {
		if m.move == g.fallback {
			m.score = max(m.score, eval.Cell*g.Margin)
			s.promote(m)
			return
		}
	}
}

// seekSureMove finds the move that the book left out. Further on, the solver's table usually has it from the move before.
func (s *bestSearch) seekSureMove() {
	const doubt = 3 * eval.Cell
	g := &s.guarantee
	switch g.sought = true; {
	case g.Holds:
		s.testMargin(0, 100*hopefulNodes, 0.95)
	case s.moves[0].score+doubt >= eval.Cell*g.Margin:
		s.testMargin(0, hopefulNodes, 0.2)
	}
	g.fallback = g.Moves.First()
}

// testMargin asks whether one of the moves is sure of the margin, within so many nodes and a share of the time.
func (s *bestSearch) testMargin(moves position.Bitboard, nodes uint64, share float64) {
	if s.interrupted() {
		return
	}
	g := &s.guarantee
	ctx, cancel := s.until(s.shareOfDeadline(share))
	defer cancel()
	switch result := s.solve(ctx, s.root, solver.Request{Moves: moves, AtLeast: &g.Margin, MaxNodes: nodes}); {
	case result.Lower >= g.Margin:
		g.Moves |= result.Move.Bit()
	case result.Upper < g.Margin:
		g.unsafe |= moves
	}
}
