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
	// Where the book does not show that the margin holds, the solver gets hopefulNodes once the score is near it.
	// Whatever the score it gets glanceNodes, since its table may have the proof from the move before.
	hopefulNodes = 400_000
	glanceNodes  = 20_000
)

// guarantee keeps 8×8 Towers to the margin that is proved from the start. Once one move is sure
// of it, the search's own choice is played only if the solver shows that to be sure of it too.
type guarantee struct {
	book.Guarantee
	applies bool
	// sought is the most nodes that the solver has been offered to find a sure move.
	sought uint64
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
	if g.Moves == 0 && depth >= guaranteeDepth {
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

// seekSureMove finds the move that the book left out. It tries again only if there is now more reason to hope.
func (s *bestSearch) seekSureMove() {
	const doubt = 3 * eval.Cell
	g := &s.guarantee
	nodes, share := uint64(glanceNodes), 0.2
	switch {
	case g.Holds:
		nodes, share = 100*hopefulNodes, 0.95
	case s.moves[0].score+doubt >= eval.Cell*g.Margin:
		nodes = hopefulNodes
	}
	if nodes > g.sought {
		s.testMargin(0, nodes, share)
		g.sought, g.fallback = nodes, g.Moves.First()
	}
}

// testMargin asks whether one of the moves is sure of the margin, within so many nodes and a share of the search's limits.
func (s *bestSearch) testMargin(moves position.Bitboard, nodes uint64, share float64) {
	if s.interrupted() {
		return
	}
	g := &s.guarantee
	ctx, cancel := s.until(s.shareOfDeadline(share))
	defer cancel()
	nodes = uint64(min(float64(nodes), share*float64(s.maxNodes)))
	switch result := s.solve(ctx, s.root, solver.Request{Moves: moves, AtLeast: &g.Margin, MaxNodes: nodes}); {
	case result.Lower >= g.Margin:
		g.Moves |= result.Move.Bit()
	case result.Upper < g.Margin:
		g.unsafe |= moves
	}
}
