package grade

import (
	"slices"

	"example.com/foothold/position"
)

const infinity = 1_000_000

// model is an alpha-beta search, in negamax form, whose every part a bug can replace.
type model struct {
	*gameTree
	style
	// max and min are the nodes of the root's mover and of the opponent. top is the root itself.
	max, min, top nodeRules
	// depth is how far it searches when asked for a depth.
	depth func(asked int) int
	// leaf and end score an unfinished and a finished game, for its mover.
	leaf func(n *node) int
	end  func(n *node, depth int) int
	// pass, if set, scores a node whose mover must pass.
	pass func(n *node, depth, alpha, beta int) int
	// table, if set, remembers every value as if it were exact.
	table valueTable
	// takesTies makes a later root move replace one with the same value.
	takesTies bool
	// printed is the score that it reports for a value.
	printed func(value int) int

	nodes int
}

type valueTable map[position.Position]int

// nodeRules are the lines of the loop over a node's moves.
type nodeRules struct {
	// floor is the best value before any move is tried.
	floor int
	// tries picks from the ordered moves.
	tries func(children []*node) []*node
	// window is what a child is searched with.
	window func(alpha, beta int) (int, int)
	// scouts gives every child but the first a null window.
	scouts bool
	// backUp is the best value so far, given one more child's value for its own mover.
	backUp func(best, child int) int
	narrow func(alpha, beta, best int) (int, int)
	// cuts is given the window from before it was narrowed.
	cuts func(alpha, beta, best int) bool
	// onCut, if set, is what a cut returns, given the best value before the move that caused it.
	onCut func(alpha, before int) int
}

func (r *nodeRules) windowOf(child, alpha, beta int) (int, int) {
	if r.scouts && child > 0 && alpha > -infinity {
		beta = alpha + 1
	}
	return r.window(alpha, beta)
}

// newModel is a correct search, until the changes are made.
func newModel(tree *gameTree, style style, changes ...change) *model {
	rules := nodeRules{
		floor:  -infinity,
		tries:  func(children []*node) []*node { return children },
		window: func(alpha, beta int) (int, int) { return -beta, -alpha },
		backUp: func(best, child int) int { return max(best, -child) },
		narrow: func(alpha, beta, best int) (int, int) { return max(alpha, best), beta },
		cuts:   func(_, beta, best int) bool { return best >= beta },
	}
	if style.cutTest == byAlpha {
		rules.cuts = func(alpha, beta, best int) bool { return max(alpha, best) >= beta }
	}
	same := func(n int) int { return n }
	m := &model{
		gameTree: tree, style: style, max: rules, min: rules, top: rules, depth: same, printed: same,
		leaf: func(n *node) int { return n.value },
		end:  func(n *node, _ int) int { return n.finished() },
	}
	for _, change := range changes {
		change(m)
	}
	return m
}

// outcome is a search's answer: the moves that it may play, and the score that it prints.
type outcome struct {
	moves position.Bitboard
	score int
}

// run searches the root, which must have a placement.
func (m *model) run(asked int) outcome {
	depth := m.depth(asked)
	if depth <= 0 {
		return outcome{m.root.own, m.printed(m.leaf(&m.root))}
	}
	children := m.ordered(&m.root, m.order)
	for d := 1; m.deepens && d < depth; d++ {
		clear(m.table)
		chosen := m.searchRoot(children, d).moves
		i := slices.IndexFunc(children, func(n *node) bool { return chosen.Has(n.move) })
		children = slices.Concat(children[i:i+1], children[:i], children[i+1:])
	}
	clear(m.table)
	best := m.searchRoot(children, depth)
	return outcome{best.moves, m.printed(best.score)}
}

func (m *model) searchRoot(children []*node, depth int) outcome {
	rules := &m.top
	if m.rootLoop == likeAnyNode {
		rules = &m.max
	}
	alpha, beta, best := -infinity, infinity, outcome{score: -2 * infinity}
	for i, child := range rules.tries(children) {
		childAlpha, childBeta := rules.windowOf(i, alpha, beta)
		value := rules.backUp(-infinity, m.search(child, depth-1, childAlpha, childBeta))
		switch {
		case value > best.score, value == best.score && m.takesTies:
			best = outcome{child.move.Bit(), value}
		case value == best.score && m.rootLoop == fullWindows:
			best.moves |= child.move.Bit()
		}
		if m.rootLoop == fullWindows || m.rootLoop == fullWindowsFirst {
			continue
		}
		if rules.cuts(alpha, beta, best.score) {
			break
		}
		alpha, beta = rules.narrow(alpha, beta, best.score)
	}
	if best.score <= rules.floor { // No move beat the floor, so it plays whatever it began with.
		return outcome{m.root.own, rules.floor}
	}
	return best
}

func (m *model) search(n *node, depth, alpha, beta int) int {
	m.nodes++
	switch {
	case n.over():
		return m.end(n, depth)
	case depth <= 0:
		return m.leaf(n)
	case n.mustPass() && m.pass != nil:
		return m.pass(n, depth, alpha, beta)
	case m.table == nil:
		return m.tryMoves(n, depth, alpha, beta)
	}
	value, known := m.table[n.Position]
	if !known {
		value = m.tryMoves(n, depth, alpha, beta)
		m.table[n.Position] = value
	}
	return value
}

func (m *model) tryMoves(n *node, depth, alpha, beta int) int {
	rules := &m.max
	if m.sign(n) < 0 {
		rules = &m.min
	}
	best := rules.floor
	for i, child := range rules.tries(m.ordered(n, m.order)) {
		before := best
		childAlpha, childBeta := rules.windowOf(i, alpha, beta)
		best = rules.backUp(best, m.search(child, depth-1, childAlpha, childBeta))
		cut := rules.cuts(alpha, beta, best)
		switch {
		case cut && rules.onCut != nil:
			return rules.onCut(alpha, before)
		case cut && m.cutTest == failHard && best >= beta:
			return beta
		case cut:
			return best
		}
		alpha, beta = rules.narrow(alpha, beta, best)
	}
	if m.cutTest == failHard {
		return alpha
	}
	return best
}
