package grade

import (
	"fmt"
	"slices"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/position"
)

const (
	endgamePositions = 24
	// endgameDraws is the most positions that are looked at.
	endgameDraws = 30_000
	// endgameNodes bounds an endgame's minimax nodes.
	endgameNodes = 3000
)

// chooseEndgames picks positions whose every line ends within the depth, and in which a move throws a win or a draw away.
// A question's right moves are all that keep the result. Those that a shallower search gets wrong come first.
func (e *Exam) chooseEndgames() []question {
	var tricky, plain []question
	wanted, depth, seen := min(e.config.Positions, endgamePositions), e.config.Depth, map[position.Position]bool{}
	random := e.random(endgameStep)
	for tries := 0; tries < endgameDraws && len(tricky) < wanted; tries++ {
		p := contested(e.config.Start, 2+random.IntN(depth+1), random)
		size := measure(p, depth, endgameNodes)
		if !hasChoice(p) || seen[p] || size.horizon > 0 || size.nodes > endgameNodes {
			continue
		}
		q, tree := e.newQuestion(p, depth, size)
		if q.right.moves = keepers(tree, depth, q.right.score); q.right.moves == p.Placements() {
			continue
		}
		if seen[p] = true; foolsShallowSearch(q, tree) {
			tricky = append(tricky, q)
		} else {
			plain = append(plain, q)
		}
	}
	chosen := slices.Concat(tricky, plain)
	chosen = chosen[:min(len(chosen), wanted)]
	slices.SortStableFunc(chosen, smallerFirst)
	return chosen
}

// keepers is the moves that end as well as the best does: in a win, a draw or a loss.
func keepers(tree *gameTree, depth, value int) (moves position.Bitboard) {
	for move := range tree.root.own.Cells() {
		if signOf(tree.valueOf(move, depth)) == signOf(value) {
			moves |= move.Bit()
		}
	}
	return moves
}

func foolsShallowSearch(q question, tree *gameTree) bool {
	for depth := 1; depth < q.depth; depth++ {
		if newModel(tree, exact).run(depth).moves&^q.right.moves != 0 {
			return true
		}
	}
	return false
}

func (s *sitting) gradeEndgame() Step {
	if len(s.endgames) == 0 {
		return notApplicable(fmt.Sprintf("No game that ends within depth %d was found with a win or a draw to lose.", s.config.Depth))
	}
	answers := s.askAll(s.endgames, wrongMove)
	wrong := count(answers, isWrong)
	if wrong == 0 {
		return stepf(check.OK, 1, "It kept the win or the draw in all %d endgames.", len(answers))
	}
	a := answers[slices.IndexFunc(answers, isWrong)]
	step := stepf(check.Fault, partCredit(len(answers)-wrong, len(s.endgames)),
		"It threw a win or a draw away in %d of %d endgames that lie wholly within depth %d.", wrong, len(answers), a.depth)
	if !step.name(s.diagnose(s.endgameEvidence(answers))) && a.Fault == nil {
		step.Hints = []string{"Every line here ends within the depth, so the evaluation plays no part.", endAdvice, passAdvice}
	}
	s.show(&step, a, a.right.moves, "a move that keeps the result")
	results := [...]string{"loses", "draws", "wins"}
	step.Right = fmt.Sprintf("%s, which %s.", either(a.right.moves), results[1+signOf(a.right.score)])
	if a.Fault == nil {
		step.Right += fmt.Sprintf(" %v %s.", a.Move, results[1+signOf(newGameTree(s.formula, a.Position).valueOf(a.Move, a.depth))])
	}
	return step
}

// endgameEvidence is the endgames' moves, which a bug must explain, and the search step's answers, which tell bugs apart.
func (s *sitting) endgameEvidence(answers []answer) []answer {
	evidence := moved(answers)
	for i := range evidence {
		evidence[i].scores = nil // They may be in any unit.
	}
	for _, a := range s.searched {
		a.wrong = false
		evidence = append(evidence, a)
	}
	return evidence
}
