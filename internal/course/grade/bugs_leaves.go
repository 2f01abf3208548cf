package grade

import "example.com/foothold/eval"

const passAdvice = "A side with no placement passes, and the game goes on until neither side can place. Search the pass like any other move: one ply less, with the other side to move."

func passBugs() []bug {
	return []bug{
		{
			name: "a pass taken for the end of the game", advice: passAdvice,
			forms: []change{
				passScored(func(n *node) int { return n.finished() }),
				passScored(func(n *node) int { return n.value }),
				passScored(func(*node) int { return -infinity }),
				passScored(func(*node) int { return 0 }),
				func(m *model) {
					passScored((*node).finished)(m)
					m.leaf = func(n *node) int {
						if n.mustPass() {
							return n.finished()
						}
						return n.value
					}
				},
			},
		},
		{
			name: "a pass not counted as a ply", advice: passAdvice,
			forms: []change{func(m *model) {
				m.pass = func(n *node, depth, alpha, beta int) int { return -m.search(&m.expand(n)[0], depth, -beta, -alpha) }
			}},
		},
		{
			name: "the score after a pass is from the wrong side's view", advice: passAdvice + " Negate its value too.",
			forms: []change{func(m *model) {
				m.pass = func(n *node, depth, _, _ int) int { return m.search(&m.expand(n)[0], depth-1, -infinity, infinity) }
			}},
		},
	}
}

func passScored(score func(*node) int) change {
	return func(m *model) { m.pass = func(n *node, _, _, _ int) int { return score(n) } }
}

const endAdvice = "A game is over when neither side can place, even at the last ply or with cells still empty. It scores its margin, plus 10000 if won and minus 10000 if lost. A draw scores 0."

func endBugs() []bug {
	return []bug{
		{
			name: "a finished game scored by the formula", advice: endAdvice,
			forms: []change{formulaWhere(func(*node, int) bool { return true }), formulaWhere(func(n *node, _ int) bool { return n.Empty() != 0 })},
		},
		{
			name: "a finished game scored by the formula at the last ply", advice: "Test for the end of the game before you test for depth 0. " + endAdvice,
			forms: []change{formulaWhere(func(_ *node, depth int) bool { return depth <= 0 })},
		},
		{
			name: "a finished game given the wrong score", advice: endAdvice,
			forms: []change{
				endScored(func(n *node, _ int) int { return n.finished() - n.Margin() }),
				endScored(func(n *node, _ int) int { return n.Margin() }),
				endScored(func(n *node, _ int) int { return 1000 * n.Margin() }),
				endScored(func(n *node, depth int) int { return n.finished() + depth*signOf(n.Margin()) }),
				endScored(func(n *node, _ int) int { return n.finished() - 2*n.Margin() }),
				endScored(func(*node, int) int { return 0 }),
			},
		},
		{
			name: "a finished game scored from the wrong side's view", advice: "Score a finished game for the same side as any other leaf. " + endAdvice,
			forms: []change{
				endScored(func(n *node, _ int) int { return -n.finished() }),
				endScored(func(n *node, _ int) int { return n.finished() * (1 - 2*int(n.Turn())) }),
				func(m *model) { m.end = func(n *node, _ int) int { return m.sign(n) * n.finished() } },
			},
		},
		{
			name: "a draw scored as a win or a loss", advice: endAdvice, rare: true,
			forms: []change{
				drawScored(func(*model, *node) int { return -1 }), drawScored(func(*model, *node) int { return 1 }),
				drawScored(func(m *model, n *node) int { return -m.sign(n) }), drawScored(func(m *model, n *node) int { return m.sign(n) }),
			},
		},
	}
}

func signOf(n int) int { return max(-1, min(n, 1)) }

func endScored(score func(n *node, depth int) int) change { return func(m *model) { m.end = score } }

func formulaWhere(missed func(n *node, depth int) bool) change {
	return endScored(func(n *node, depth int) int {
		if missed(n, depth) {
			return n.value
		}
		return n.finished()
	})
}

func drawScored(sign func(*model, *node) int) change {
	return func(m *model) {
		m.end = func(n *node, _ int) int {
			if n.Margin() == 0 {
				return decided * sign(m, n)
			}
			return n.finished()
		}
	}
}

func formulaBugs() []bug {
	return []bug{
		{
			name:         "another formula: it counts cells alone",
			aboutFormula: true,
			advice:       "The search looks right, but it scores a leaf by the margin alone. Use the whole formula.",
			forms:        []change{leafScored(func(n *node) int { return n.Margin() }), leafScored(func(n *node) int { return 10 * n.Margin() })},
		},
		{
			name:         "another formula: that of hard",
			aboutFormula: true,
			advice:       "The search looks right, but it scores a leaf as hard does. Write this formula into the bot, or read it from setoption.",
			forms:        []change{leafScored(func(n *node) int { return eval.Hard(n.Position) })},
		},
		{
			name:         "another formula: one side's placements are left out",
			aboutFormula: true,
			advice:       "Count the placements of both sides, whoever is to move, and take the difference.",
			forms: []change{
				leafScored(func(n *node) int { return 10*n.Margin() + 3*n.own.Count() }),
				func(m *model) {
					m.leaf = func(n *node) int {
						if m.sign(n) < 0 {
							return 10*n.Margin() - 3*n.enemy.Count()
						}
						return 10*n.Margin() + 3*n.own.Count()
					}
				},
			},
		},
		{
			name:         "another formula: a pass is counted as a placement",
			aboutFormula: true,
			advice:       "A side that must pass has 0 placements, although it has 1 legal move.",
			forms: []change{
				leafScored(func(n *node) int { return 10*n.Margin() + 3*(max(1, n.own.Count())-max(1, n.enemy.Count())) }),
				leafScored(func(n *node) int { return 10*n.Margin() + 3*(max(1, n.own.Count())-n.enemy.Count()) }),
			},
		},
		{
			name:         "another formula: the weights are wrong",
			aboutFormula: true,
			advice:       "The search looks right, but it weighs cells and placements otherwise than the formula does.",
			forms:        []change{weighs(3, 10), weighs(1, 1), weighs(10, 1), weighs(10, 2), weighs(10, 4), weighs(10, 5), weighs(10, -3)},
		},
	}
}

func leafScored(score func(*node) int) change { return func(m *model) { m.leaf = score } }

func weighs(territory, mobility int) change {
	return leafScored(func(n *node) int { return territory*n.Margin() + mobility*(n.own.Count()-n.enemy.Count()) })
}
