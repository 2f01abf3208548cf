package search

import (
	"cmp"
	"slices"

	"example.com/foothold/eval"
	"example.com/foothold/position"
)

func (e *Engine) searchClassic(p position.Position, moves []rootMove, b *budget, progress func(Result)) (result Result) {
	strategy := e.options.Strategy
	if pool := definitions[strategy].drawsFrom; pool != nil {
		strategy = pool[e.random.IntN(len(pool))]
	}
	// Ranking is stable, so this is the uniform choice among the last ties.
	e.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })

	s := newClassicSearch(p, strategy, e.options.Weights, b)
	first, last := s.ownDepth(), s.ownDepth()
	if b.limits.Depth != 0 && strategy.HasFormula() {
		first, last = 1, b.maxDepth
	}
	for depth := first; depth <= last; depth++ {
		s.mustFinish = depth == first
		ranked := s.rankMoves(moves, depth, e.options.MultiPV)
		s.flush()
		if s.stopped {
			result.Nodes, result.Elapsed = b.nodes.Load(), b.elapsed()
			progress(result)
			break
		}
		b.depth.Store(int64(depth))
		result = resultOf(ranked, e.options.MultiPV, b)
		progress(result)
		if depth > 1 && !s.metHorizon || b.pastTarget() {
			break
		}
	}
	return result
}

// classicSearch is plain alpha-beta on a formula. It prunes nothing that could
// change a score and needs no table, so it is exact and costs nothing to set up.
type classicSearch struct {
	meter
	Formula
	root  position.Position
	depth int
	// metHorizon is whether some line was cut short of the game's end.
	metHorizon bool
	history    history
	lines      []variation
}

func newClassicSearch(p position.Position, strategy Strategy, weights eval.Weights, b *budget) classicSearch {
	return classicSearch{meter: meter{budget: b}, Formula: Formula{&definitions[strategy], weights}, root: p}
}

// ownDepth is at least 1, since a strategy with no formula still looks at each move.
func (s *classicSearch) ownDepth() int { return max(1, s.Depth()) }

// rankMoves is a copy of the moves, best first. The scores of the first multiPV
// moves, and of any that tie with them, are exact.
func (s *classicSearch) rankMoves(moves []rootMove, depth, multiPV int) []rootMove {
	s.depth, s.metHorizon, s.lines = depth, false, make([]variation, depth)
	moves = slices.Clone(moves)
	for i := range moves {
		floor := -infinity
		if i >= multiPV {
			floor = moves[multiPV-1].score - 1
		}
		if s.scoreMove(&moves[i], floor); s.stopped {
			break
		}
		for j := i; j > 0 && s.compare(moves[j], moves[j-1]) > 0; j-- {
			moves[j], moves[j-1] = moves[j-1], moves[j]
		}
	}
	return moves
}

func (s *classicSearch) scoreMove(m *rootMove, floor int) {
	switch {
	case s.definition.moveFormula != nil:
		s.count()
		m.score = s.definition.moveFormula(s.root, m.move)
	case s.definition.formula == nil:
		s.count()
	default:
		m.score = -s.search(s.root.Play(m.move), s.depth-1, -infinity, -floor)
		if m.score > floor && s.depth > 1 {
			m.line = s.lines[s.depth-1].after(m.move)
		}
	}
}

// compare orders two moves by score, and then by the strategy's tie-breaks.
func (s *classicSearch) compare(a, b rootMove) int {
	if a.score != b.score || s.definition.tieBreaks == nil {
		return cmp.Compare(a.score, b.score)
	}
	afterA, afterB := s.root.Play(a.move).Swap(), s.root.Play(b.move).Swap()
	for _, other := range s.definition.tieBreaks {
		tieBreak := &definitions[other]
		if tieBreak == s.definition {
			continue
		}
		if order := cmp.Compare(tieBreak.formula(s.weights, afterA), tieBreak.formula(s.weights, afterB)); order != 0 {
			return order
		}
	}
	return 0
}

func (s *classicSearch) search(p position.Position, depth, alpha, beta int) int {
	s.lines[depth].length = 0
	if s.count() {
		return 0
	}
	if depth == 0 {
		return s.leaf(p)
	}
	own, enemy := p.BothPlacements()
	if own|enemy == 0 {
		return eval.Finished(p)
	}
	var list moveList
	list.fill(own, &s.history[p.Turn()])
	best := -infinity
	for list.count > 0 && best < beta && !s.stopped {
		move, _ := list.next()
		score := -s.search(p.Play(move), depth-1, -beta, -max(alpha, best))
		if score > best {
			best = score
			s.lines[depth].set(move, &s.lines[depth-1])
		}
	}
	if best >= beta {
		s.history[p.Turn()].learn(s.lines[depth].moves[0], 0, depth)
	}
	return best
}

// leaf scores for the side that was asked to move, since not every formula is zero-sum.
func (s *classicSearch) leaf(p position.Position) int {
	if s.scoresEnd(s.depth) && p.Over() {
		return eval.Finished(p)
	}
	s.metHorizon = true
	score := s.Score(p, s.root.Turn())
	if p.Turn() != s.root.Turn() {
		return -score
	}
	return score
}
