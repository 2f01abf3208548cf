package grade

import "slices"

func loopBugs() []bug {
	return []bug{
		{
			name:   "a child's value is not negated, or the opponent maximises too",
			advice: "The opponent picks the move that is worst for you. In negamax a move is worth minus the value of the position after it.",
			forms: []change{
				func(m *model) {
					neverNegates(m)
					m.top.backUp = m.max.backUp
				},
				neverNegates,
				opponentHelps,
				everywhere(func(r *nodeRules) { r.backUp = func(best, child int) int { return max(best, child) } }),
			},
			unsought: true, byStyle: true,
		},
		{
			name:   "the best value starts too high",
			advice: "Start the best value, and α, below every score. A lost game scores less than -10000.",
			forms: slices.Concat(
				floorAt(0), floorAt(-1000), floorAt(-9999),
				[]change{func(m *model) { m.max.floor, m.top.floor = 0, 0 }}),
		},
		{
			name:    "a node returns its last move's value",
			advice:  "Keep the best value of all the moves so far, and return that.",
			forms:   []change{everywhere(func(r *nodeRules) { r.backUp = func(_, child int) int { return -child } })},
			byStyle: true,
		},
		{
			name:   "it always plays the first move of its list, or the last",
			advice: "At the root, try every move, and remember the one that gave the best value. Play that one.",
			forms: []change{func(m *model) {
				m.top.tries = func(moves []*node) []*node { return moves[:1] }
			}},
			unsought: true, byStyle: true,
		},
		{
			name:   "some moves are never searched",
			advice: "Try every legal move, unless α ≥ β. Look at the bounds of the loop, and at any limit on the number of moves.",
			forms: slices.Concat(
				tried(func(moves []*node) []*node { return moves[:max(1, len(moves)-1)] }),
				tried(func(moves []*node) []*node { return moves[min(1, len(moves)-1):] }),
				tried(func(moves []*node) []*node { return moves[:min(4, len(moves))] }),
				tried(func(moves []*node) []*node { return moves[:min(8, len(moves))] })),
			byStyle: true,
		},
	}
}

func neverNegates(m *model) {
	everywhere(func(r *nodeRules) { r.backUp = func(best, child int) int { return max(best, child) } })(m)
	neverCuts(m)
}

func opponentHelps(m *model) {
	m.min.floor, m.min.backUp = infinity, func(best, child int) int { return min(best, -child) }
	neverCuts(m)
}

func floorAt(floor int) []change {
	return []change{everywhere(func(r *nodeRules) { r.floor = floor }), func(m *model) { m.top.floor = floor }}
}

func tried(pick func([]*node) []*node) []change {
	return []change{everywhere(func(r *nodeRules) { r.tries = pick })}
}

const (
	windowAdvice = "Negamax searches a child with the window (-β, -α): both bounds are negated, and they change places. A search with a max and a min function hands (α, β) down unchanged."
	cutAdvice    = "A max node raises α and stops once its value is at least β. A min node lowers β and stops once its value is at most α."
)

func windowBugs() []bug {
	return []bug{
		{
			name: "a wrong alpha-beta window: it is negated or swapped only in part, or not at all", advice: windowAdvice, byStyle: true,
			forms: slices.Concat(
				windowOf(func(alpha, beta int) (int, int) { return -alpha, -beta }),
				windowOf(func(alpha, beta int) (int, int) { return beta, alpha }),
				windowOf(func(alpha, beta int) (int, int) { return alpha, beta }),
				windowOf(func(alpha, beta int) (int, int) { return -beta, alpha }),
				windowOf(func(alpha, beta int) (int, int) { return beta, -alpha })),
		},
		{
			name: "a cut at the wrong bound", advice: cutAdvice, byStyle: true,
			forms: slices.Concat(
				eitherSide(func(r *nodeRules) { r.cuts = func(alpha, _, best int) bool { return best >= alpha } }),
				eitherSide(func(r *nodeRules) { r.cuts = func(alpha, _, best int) bool { return best <= alpha } }),
				[]change{everywhere(func(r *nodeRules) { r.cuts = func(_, beta, best int) bool { return best <= beta } })},
				[]change{everywhere(func(r *nodeRules) { r.cuts = func(_, beta, best int) bool { return best >= -beta } })}),
		},
		{
			name: "a cut that comes too early", advice: cutAdvice + " A value just short of the bound is no reason to stop.", byStyle: true, rare: true,
			forms: []change{cutsEarly(1), cutsEarly(4)},
		},
		{
			name: "the wrong bound is updated", advice: cutAdvice, byStyle: true,
			forms: eitherSide(func(r *nodeRules) {
				r.narrow = func(alpha, beta, best int) (int, int) { return alpha, min(beta, best) }
			}),
		},
		{
			name: "a cut returns the wrong value", advice: "A node that stops early returns the value that made it stop, or else the bound that the value passed.", byStyle: true,
			forms: []change{
				everywhere(func(r *nodeRules) { r.onCut = func(alpha, _ int) int { return alpha } }),
				everywhere(func(r *nodeRules) { r.onCut = func(_, before int) int { return before } }),
			},
		},
		{
			name:    "a bound taken for a tie at the root",
			advice:  "After a cut, a move's value is only a bound: the move may be far worse. Replace the best move only on a greater value, or search every root move with the full window.",
			forms:   []change{func(m *model) { m.takesTies = true }},
			byStyle: true,
		},
		{
			name: "α and β are shared between nodes", advice: "Each call needs its own α and β. Pass them as arguments, and keep them out of fields and globals.", byStyle: true,
			forms: []change{func(m *model) {
				alpha, minusBeta := -infinity, -infinity
				share(&m.top, &alpha, &minusBeta)
				share(&m.max, &alpha, &minusBeta)
				share(&m.min, &minusBeta, &alpha)
			}},
		},
		{
			name: "the window is not turned round after a pass", advice: passAdvice + " " + windowAdvice, byStyle: true, rare: true,
			forms: []change{func(m *model) {
				m.pass = func(n *node, depth, alpha, beta int) int { return -m.search(&m.expand(n)[0], depth-1, alpha, beta) }
			}},
		},
		{
			name:    "a transposition table that takes a bound for a value",
			advice:  "A value outside the window is only a bound. Store which kind each entry is, and use a bound only where it causes a cut.",
			forms:   []change{func(m *model) { m.table = valueTable{} }},
			rare:    true,
			byStyle: true,
		},
		{
			name: "a transposition table whose key lacks the mover",
			advice: "After a pass the board is the same, and the other side is to move. " +
				"Make the mover part of the key.",
			forms: []change{func(m *model) {
				m.pass = func(n *node, depth, alpha, beta int) int {
					if depth > 1 { // The child is taken for this node, as the last iteration stored it.
						return -m.search(n, depth-1, -infinity, infinity)
					}
					return m.tryMoves(n, depth, alpha, beta)
				}
			}},
		},
		{
			name:   "a transposition table that ignores the depth",
			advice: "Store the depth with each entry, and use the entry only for a search that is no deeper.",
			// Every iteration finds the root's children as the first stored them.
			forms: []change{
				depthOf(func(int) int { return 1 }), depthOf(func(asked int) int { return min(asked, 2) }),
			},
			unsought: true,
		},
		{
			name: "a null window that is never searched again",
			advice: "A null window only tells whether a move beats α. If it does, and is below β, search the move " +
				"again with the whole window.",
			forms: []change{
				func(m *model) { m.top.scouts, m.max.scouts, m.min.scouts = true, true, true },
				everywhere(func(r *nodeRules) { r.scouts = true }),
				func(m *model) { m.top.scouts = true },
			},
			byStyle: true,
		},
	}
}

// windowOf is a wrong window below the root, or in the root's own loop, or in both.
func windowOf(window func(alpha, beta int) (int, int)) []change {
	below := everywhere(func(r *nodeRules) { r.window = window })
	atRoot := func(m *model) { m.top.window = window }
	return []change{below, atRoot, func(m *model) {
		below(m)
		atRoot(m)
	}}
}

func cutsEarly(by int) change {
	return everywhere(func(r *nodeRules) {
		sound := r.cuts
		r.cuts = func(alpha, beta, best int) bool { return sound(alpha, beta-by, best) }
	})
}

// share makes a node's lower bound outlive the node.
func share(r *nodeRules, own, other *int) {
	r.cuts = func(_, _, best int) bool {
		*own = max(*own, best)
		return *own >= -*other
	}
}

// everywhere edits every node below the root.
func everywhere(edit func(*nodeRules)) change {
	return func(m *model) {
		edit(&m.max)
		edit(&m.min)
	}
}

// eitherSide edits the nodes of both sides, as in negamax, or only the max or the min function.
func eitherSide(edit func(*nodeRules)) []change {
	return []change{everywhere(edit), func(m *model) { edit(&m.max) }, func(m *model) { edit(&m.min) }}
}

// neverCuts keeps a change that would also spoil the cuts from depending on them.
func neverCuts(m *model) {
	everywhere(func(r *nodeRules) { r.cuts = func(_, _, _ int) bool { return false } })(m)
}
