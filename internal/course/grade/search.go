package grade

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/foothold/internal/course/check"
)

func wrongMove(a answer) bool  { return !a.right.moves.Has(a.Move) }
func wrongScore(a answer) bool { return !a.allows(a.right.score) }
func hasScore(a answer) bool   { return len(a.scores) > 0 }

func (s *sitting) gradeSearch() Step {
	answers := s.askAll(s.searches, func(a answer) bool { return wrongMove(a) || scoreUnit([]answer{a}) == 0 })
	unit := cmp.Or(scoreUnit(answers), 1)
	for i := range answers {
		a := &answers[i]
		a.info = a.scaled(1 / unit)
		a.wrong = a.wrong || wrongScore(*a)
	}
	s.searched = moved(answers)
	if slices.ContainsFunc(answers, isWrong) {
		return s.searchFault(answers)
	}
	step := stepf(check.OK, 1, "It played a best move in all %d positions. It prints no score.", len(answers))
	unreadable := slices.IndexFunc(answers, func(a answer) bool { return a.badScore != "" })
	switch {
	case unreadable >= 0:
		step = stepf(check.Warning, 1, "It played a best move in all %d positions, but its score %.20q cannot be "+
			"read as a number.", len(answers), answers[unreadable].badScore)
	case unit != 1:
		step = stepf(check.Warning, 1, "It played a best move in all %d positions, but prints %g times the "+
			"formula's score.", len(answers), unit)
	case slices.ContainsFunc(answers, hasScore):
		step = stepf(check.OK, 1, "It played a best move, with the right score, in all %d positions.", len(answers))
	}
	if s.cleared > 0 {
		step.Message += fmt.Sprintf(" In %d of them it did so only as a fresh process, "+
			"as a bot may that keeps a table.", s.cleared)
	}
	return step
}

// scoreUnit is 1 if the scores are right, 100 or 0.01 if they are converted as if cp meant hundredths, and otherwise 0.
func scoreUnit(answers []answer) float64 {
	for _, unit := range []float64{1, 100, 0.01} {
		if !slices.ContainsFunc(answers, func(a answer) bool { return !a.scaled(1 / unit).allows(a.right.score) }) {
			return unit
		}
	}
	return 0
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
	what += notAsked(len(s.searches) - len(answers))
	a := answers[slices.IndexFunc(answers, isWrong)]
	step := stepf(check.Fault, partCredit(len(answers)-wrong, len(s.searches)), "%s The smallest is at depth %d.", what, a.depth)
	s.explain(&step, a, s.searched)
	s.show(&step, a, a.right.moves, "a best move")
	step.Right = fmt.Sprintf("%s, with a score of %d by the formula of %v.", either(a.right.moves), a.right.score, s.config.Strategy)
	if a.Fault == nil && wrongMove(a) {
		step.Right += fmt.Sprintf(" %v is worth %d.", a.Move, newGameTree(s.formula, a.Position).valueOf(a.Move, a.depth))
	}
	return step
}
