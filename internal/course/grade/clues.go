package grade

import (
	"fmt"
	"slices"
)

const (
	unknownBug           = "Its bug is unknown: no model of a usual one foretells its answers. There may be two."
	trapCount, trapCells = 12, 5
)

// ignoredDepth is for a bot that does far better than a shallow search can.
var ignoredDepth = diagnosis{
	bug: &bug{
		name: "the depth of go depth is ignored, as by a Monte Carlo search",
		advice: "If it is a Monte Carlo search, it is being graded as the wrong kind: ask for --method mcts. " +
			"Otherwise read the number in go depth N, and search exactly that many plies.",
	},
	evidence: "Asked for depth 1, it wins endgames that no search of one ply can.",
}

// explain gives a step the bug that the answers show, or else what to try next. The wrong answer is the one to be
// shown.
func (s *sitting) explain(step *Step, wrong answer, answers []answer) {
	if s.unknown != nil && wrong.Fault == nil {
		// A model that could not foretell the many wrong answers may fit a few by luck.
		step.Hints = s.unknown
		return
	}
	found := s.diagnose(answers)
	if found == nil && wrong.Fault == nil && s.seesPastDepth() {
		found = &ignoredDepth
	}
	switch {
	case step.name(found):
		if found.aboutFormula {
			step.Hints = append(step.Hints, s.config.FormulaText())
		}
	case wrong.Late:
		step.Hints = []string{"If it is a Monte Carlo search, which no depth stops, ask for --method mcts."}
	case wrong.Fault == nil:
		s.unknown = slices.Clip(clues(answers))
		step.Hints = s.unknown
	}
}

// chooseTraps picks endgames that a search of one ply throws away, as most moves do, and that a few playouts keep.
func (e *Exam) chooseTraps() (traps []question) {
	const whole = 2 * trapCells
	playouts := uctTree{random: e.random("traps")}
	for try := 0; try < trapCount*endgameDraws && len(traps) < trapCount; try++ {
		p := contested(e.config.Start, trapCells, playouts.random)
		if !hasChoice(p) {
			continue
		}
		q, tree := e.newQuestion(p, whole, treeSize{})
		q.right.moves, q.depth = keepers(tree, whole, q.right.score), 1
		isTrap := newModel(tree, exact).run(1).moves&q.right.moves == 0 &&
			2*q.right.moves.Count() <= p.Placements().Count()
		if isTrap && playouts.search(newUCT(), p, 100)&^q.right.moves == 0 {
			traps = append(traps, q)
		}
	}
	return traps
}

// seesPastDepth reports whether the bot avoids the traps when it is asked for one ply.
func (s *sitting) seesPastDepth() bool {
	misses := 0
	for _, q := range s.traps() {
		a := s.ask(q)
		if wrongMove(a) {
			misses++
		}
		if a.Fault != nil || misses > 1 {
			return false
		}
	}
	return len(s.traps()) == trapCount
}

// clues are experiments. They blame no part of the bot, since a bug with no model could be in any.
func clues(answers []answer) []string {
	wrong := slices.DeleteFunc(slices.Clone(answers), func(a answer) bool { return !a.wrong })
	shallowest := slices.MinFunc(wrong, func(a, b answer) int { return a.depth - b.depth }).depth
	hints := []string{
		unknownBug,
		"In the position below, print the board and the value of each root move, and compare them with the tree's. " +
			"Follow the first that differs one ply down. If you take moves back, see that the board is then as it was.",
	}
	if shallowest == 1 {
		return append(hints, "It is wrong even at depth 1. If it is a Monte Carlo search, ask for --method mcts.")
	}
	next := "Switch off any table, narrowed window and pruning, one at a time, and grade it again after each."
	if slices.ContainsFunc(answers, func(a answer) bool { return a.depth < shallowest }) {
		next = fmt.Sprintf("It was never wrong below depth %d. %s", shallowest, next)
	}
	return append(hints, next)
}
