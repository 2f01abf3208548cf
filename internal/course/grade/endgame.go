package grade

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/position"
)

const (
	endgamePositions = 24
	// endgameDraws is how many positions are looked at for each that is asked about.
	endgameDraws = 1000
	// endgameNodes bounds an endgame's minimax nodes.
	endgameNodes = 3000
)

// chooseEndgames picks positions whose every line ends within the depth, and in which a move throws a win or a draw away.
// A question's right moves are all that keep the result. Each suspect in turn gets the position that catches it most surely.
func (e *Exam) chooseEndgames() (chosen []question) {
	wanted, depth, random := min(e.config.Positions, endgamePositions), e.config.Depth, e.random(endgameStep)
	suspects, seen := endgameSuspects(depth), map[position.Position]bool{}
	var pool []candidate
	for range wanted * endgameDraws >> max(0, depth-5) {
		p := contested(e.config.Start, max(2, min(depth, 6)-1+random.IntN(3)), random)
		size := measure(p, depth, endgameNodes)
		if seen[p] || !hasChoice(p) || size.horizon > 0 || size.nodes > endgameNodes {
			continue
		}
		q, tree := e.newQuestion(p, depth, size)
		if q.right.moves = keepers(tree, depth, q.right.score); q.right.moves == p.Placements() {
			continue
		}
		c := candidate{q, make([]float64, len(suspects))}
		for i, s := range suspects {
			c.catches[i], _ = s.trial(q, tree)
		}
		pool, seen[p] = append(pool, c), true
	}
	for len(chosen) < wanted && len(pool) > 0 {
		i := len(chosen) % len(suspects)
		best := slices.MaxFunc(pool, func(a, b candidate) int { return cmp.Compare(a.catches[i], b.catches[i]) })
		pool = slices.DeleteFunc(pool, func(c candidate) bool { return c.Position == best.Position })
		chosen = append(chosen, best.question)
	}
	slices.SortStableFunc(chosen, smallerFirst)
	return chosen
}

// endgameSuspects are the searches that can lose a result whatever their evaluation.
func endgameSuspects(depth int) (all []suspect) {
	forms := []change{opponentHelps}
	for shallower := 1; shallower < depth; shallower++ {
		forms = append(forms, depthOf(func(int) int { return shallower }))
	}
	for _, b := range passBugs() {
		forms = append(forms, b.forms[0])
	}
	for _, form := range forms {
		all = append(all, suspect{form: form, style: exact})
	}
	return all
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

func (s *sitting) gradeEndgame() Step {
	answers := s.askAll(s.endgames, wrongMove)
	wrong := count(answers, isWrong)
	if wrong == 0 {
		return stepf(check.OK, 1, "It kept the win or the draw in all %d endgames.", len(answers))
	}
	a := answers[slices.IndexFunc(answers, isWrong)]
	step := stepf(check.Fault, partCredit(len(answers)-wrong, len(s.endgames)),
		"It threw a win or a draw away in %d of %d endgames that lie wholly within depth %d.", wrong, len(answers), a.depth)
	s.explain(&step, a, s.endgameEvidence(answers))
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
