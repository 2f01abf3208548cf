package grade

import (
	"fmt"
	"slices"

	"example.com/foothold/internal/course/check"
)

func wrongMove(a answer) bool  { return !a.right.moves.Has(a.Move) }
func wrongScore(a answer) bool { return !a.allows(a.right.score) }
func hasScore(a answer) bool   { return len(a.scores) > 0 }

func (s *sitting) gradeSearch() Step {
	if len(s.searches) == 0 {
		return notApplicable("By this formula no move is better than another, so there is nothing to ask.")
	}
	answers := s.askAll(s.searches, wrongMove)
	unit := scoreUnit(answers)
	for i := range answers {
		a := &answers[i]
		a.info = a.scaled(1 / unit)
		a.wrong = a.wrong || wrongScore(*a)
	}
	s.searched = moved(answers)
	switch {
	case slices.ContainsFunc(answers, isWrong):
		return s.searchFault(answers)
	case unit != 1:
		return stepf(check.Warning, 1, "It played a best move in all %d positions, but prints %g times the formula's score.", len(answers), unit)
	case slices.ContainsFunc(answers, hasScore):
		return stepf(check.OK, 1, "It played a best move, with the right score, in all %d positions.", len(answers))
	}
	return stepf(check.OK, 1, "It played a best move in all %d positions. It prints no score.", len(answers))
}

// scoreUnit is 100 or 0.01 for a bot that always converts its scores as if cp meant hundredths, and otherwise 1.
func scoreUnit(answers []answer) float64 {
	for _, unit := range []float64{1, 100, 0.01} {
		if !slices.ContainsFunc(answers, func(a answer) bool { return !a.scaled(1 / unit).allows(a.right.score) }) {
			return unit
		}
	}
	return 1
}

func (s *sitting) searchFault(answers []answer) Step {
	wrong, wrongMoves := count(answers, isWrong), count(answers, wrongMove)
	what := fmt.Sprintf("Its move was wrong in %d of %d positions, and its score alone in %d more.", wrongMoves, len(answers), wrong-wrongMoves)
	switch wrongMoves {
	case 0:
		what = fmt.Sprintf("Its moves were right, but its score was wrong in %d of %d positions.", wrong, len(answers))
	case wrong:
		what = fmt.Sprintf("Its move was wrong in %d of %d positions.", wrong, len(answers))
	}
	if left := len(s.searches) - len(answers); left > 0 {
		what += fmt.Sprintf(" The last %d were not asked.", left)
	}
	a := answers[slices.IndexFunc(answers, isWrong)]
	step := stepf(check.Fault, partCredit(len(answers)-wrong, len(s.searches)), "%s The smallest is at depth %d.", what, a.depth)
	if !step.name(s.diagnose(s.searched)) && a.Fault == nil {
		step.Hints = clues(s.searched)
	}
	s.show(&step, a, a.right.moves, "a best move")
	step.Right = fmt.Sprintf("%s, with a score of %d by the formula of %v.", either(a.right.moves), a.right.score, s.config.Strategy)
	if a.Fault == nil && wrongMove(a) {
		step.Right += fmt.Sprintf(" %v is worth %d.", a.Move, newGameTree(s.formula, a.Position).valueOf(a.Move, a.depth))
	}
	return step
}

// clues say what the wrong answers have in common, where no usual bug explains them.
func clues(answers []answer) []string {
	wrong := slices.DeleteFunc(slices.Clone(answers), func(a answer) bool { return !a.wrong })
	shallowest := slices.MinFunc(wrong, func(a, b answer) int { return a.depth - b.depth }).depth
	hints := []string{"Its answers match none of the usual bugs, so there may be two. Print the value of each root move, and compare them with the tree's."}
	switch {
	case len(wrong) > 2 && !slices.ContainsFunc(wrong, func(a answer) bool { return a.size.ends == 0 }):
		return append(hints, "A game ends inside every search that it got wrong. "+endAdvice)
	case shallowest == 1:
		return append(hints, "It is wrong even at depth 1, where nothing is pruned, so begin with its formula.")
	}
	return append(hints, fmt.Sprintf("It was never wrong below depth %d. Switch off its pruning, and any table: if it then passes, the bug is there.", shallowest))
}
