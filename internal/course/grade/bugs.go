package grade

import (
	"slices"

	"example.com/foothold/position"
)

// bug is a mistake that students make.
type bug struct {
	name, advice string
	// forms are the ways to make it.
	forms []change
	// byStyle is set if the answers depend on the search's [style].
	byStyle bool
	// unsought is set if any positions would do to show it, so that none are chosen for it.
	unsought bool
	// rare is set if it so seldom changes the move that its positions are sought for longer.
	rare bool
	// aboutFormula is set if the right formula should follow the advice.
	aboutFormula bool
}

// change makes a correct model go wrong.
type change func(*model)

// bugs has the commonest first, since the first of two that fit equally well is the one named.
func bugs() []bug {
	return slices.Concat(depthBugs(), viewBugs(), passBugs(), endBugs(), formulaBugs(), loopBugs(), windowBugs())
}

func depthBugs() []bug {
	return []bug{
		{
			name:   "a depth off by one: one ply too few",
			advice: "go depth N counts the root's move as the first of N plies. At depth 1, play each move and score the position after it. A clock that ends the search early has the same effect.",
			forms:  []change{depthOf(func(asked int) int { return asked - 1 }), depthOf(func(asked int) int { return max(1, asked-1) })},
		},
		{
			name:   "a depth off by one: one ply too many",
			advice: "go depth N counts the root's move as the first of N plies, so the position after it is searched to N-1.",
			forms:  []change{depthOf(func(asked int) int { return asked + 1 })},
		},
		{
			name:   "the depth of go depth is ignored",
			advice: "It searches to a depth of its own. Read the number in go depth N, and search exactly that many plies.",
			forms: []change{
				depthOf(func(int) int { return 1 }), depthOf(func(int) int { return 2 }), depthOf(func(int) int { return 3 }),
				depthOf(func(asked int) int { return min(asked, 2) }), depthOf(func(asked int) int { return min(asked, 3) }),
			},
			unsought: true,
		},
	}
}

func depthOf(depth func(asked int) int) change { return func(m *model) { m.depth = depth } }

func viewBugs() []bug {
	return []bug{
		{
			name:   "a score from the wrong side's view",
			advice: "Negamax scores a leaf for the side to move there. A search with a max and a min function scores every leaf for the side that was asked to move, whichever colour that is.",
			forms: slices.Concat(
				negatedWhere(func(m *model, n *node) bool { return m.sign(n) < 0 }),
				negatedWhere(func(m *model, n *node) bool { return m.sign(n) > 0 }),
				negatedWhere(func(*model, *node) bool { return true }),
				negatedWhere(func(m *model, _ *node) bool { return m.root.Turn() != position.Player1 }),
				negatedWhere(func(_ *model, n *node) bool { return n.Turn() != position.Player1 })),
		},
		{
			name:   "the printed score is from the wrong side's view",
			advice: "Print the score for the side that was asked to move: it is positive when that side stands better.",
			forms: []change{
				func(m *model) { m.printed = func(value int) int { return -value } },
				func(m *model) { m.printed = func(value int) int { return value * (1 - 2*int(m.root.Turn())) } },
			},
			unsought: true,
		},
		{
			name:   "a formula that is not zero-sum is scored for the wrong side",
			advice: "With this formula one side's score is not minus the other's. Score every leaf for the side that was asked to move, and then negate it if negamax needs that.",
			forms:  []change{func(m *model) { m.leaf = func(n *node) int { return m.formula.Score(n.Position, n.Turn()) } }},
		},
	}
}

// negatedWhere flips the sign of some leaves, first with the finished games among them and then without.
func negatedWhere(wrong func(*model, *node) bool) []change {
	flip := func(m *model, n *node, value int) int {
		if wrong(m, n) {
			return -value
		}
		return value
	}
	leaves := func(m *model) { m.leaf = func(n *node) int { return flip(m, n, n.value) } }
	return []change{func(m *model) {
		leaves(m)
		m.end = func(n *node, _ int) int { return flip(m, n, n.finished()) }
	}, leaves}
}
