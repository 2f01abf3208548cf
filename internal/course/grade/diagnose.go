package grade

import (
	"fmt"
	"math"
	"slices"

	"example.com/foothold/position"
)

// hypothesis is a guess at how a bot is written: a form of a bug, in any of some styles.
type hypothesis struct {
	bug    *bug
	form   change
	styles []style
}

// hypotheses has every bug in every style, and also in an unknown order of moves.
func hypotheses() (all []hypothesis) {
	for i := range bugs {
		for _, form := range bugs[i].forms {
			for _, styles := range styleSets(bugs[i].byStyle) {
				all = append(all, hypothesis{&bugs[i], form, styles})
			}
		}
	}
	return all
}

func styleSets(byStyle bool) (sets [][]style) {
	if !byStyle {
		return [][]style{{exact}}
	}
	for _, loop := range []rootLoop{fullWindows, ownLoop, likeAnyNode} {
		for _, failHard := range []bool{false, true} {
			var anyOrder []style
			for order := range orders {
				anyOrder = append(anyOrder, style{order, loop, failHard})
			}
			for _, known := range anyOrder[:worstFirst] {
				sets = append(sets, []style{known})
			}
			sets = append(sets, anyOrder)
		}
	}
	return sets
}

// fit is how well a hypothesis foretold the answers.
type fit struct {
	hits, misses int
	// explained counts the hits among the wrong answers.
	explained int
	// surprise is minus the log of the answers' chance, given which of them were hits.
	surprise float64
}

// possibleScores is about how many scores a search could as well have printed.
const possibleScores = 20

func (f *fit) add(a answer, outcomes []outcome, byScore bool) {
	var moves position.Bitboard
	var scores []int
	hit := false
	for _, o := range outcomes {
		moves, scores = moves|o.moves, append(scores, o.score)
		hit = hit || o.moves.Has(a.Move) && (!byScore || a.allows(o.score))
	}
	slices.Sort(scores)
	moveChoices, scoreChoices := moves.Count(), len(slices.Compact(scores))
	if !hit {
		f.misses++
		moveChoices, scoreChoices = a.Placements().Count(), possibleScores
	} else if f.hits++; a.wrong {
		f.explained++
	}
	if !byScore || len(a.scores) == 0 {
		scoreChoices = 1
	}
	f.surprise += math.Log(float64(moveChoices * scoreChoices))
}

// cost is minus the log-likelihood of the answers, if the bot strays from the hypothesis as often as it did here.
func (f fit) cost() float64 {
	cost := f.surprise
	for _, count := range []int{f.hits, f.misses} {
		if count > 0 {
			cost -= float64(count) * math.Log(float64(count)/float64(f.hits+f.misses))
		}
	}
	return cost
}

// diagnosis is the likely bug.
type diagnosis struct {
	*bug
	fit
}

// mostDiagnosed is how many answers are enough to tell the bugs apart.
const mostDiagnosed = 300

// diagnose names the bug that best foretells the answers, or nothing if none does so well.
// The scores tell most, but a bot whose scores are wrong in a second way is judged by its moves.
func (e *Exam) diagnose(answers []answer) *diagnosis {
	if len(answers) > mostDiagnosed {
		answers = wrongFirst(answers)[:mostDiagnosed]
	}
	all := slices.Insert(hypotheses(), 0, hypothesis{form: func(*model) {}, styles: []style{exact}})
	byScore, byMove := make([]fit, len(all)), make([]fit, len(all))
	var outcomes []outcome
	for _, a := range answers {
		tree, byMoveAlone := newGameTree(e.formula, a.Position), a
		byMoveAlone.wrong = a.wrong && !a.right.moves.Has(a.Move)
		for i, h := range all {
			outcomes = outcomes[:0]
			for _, style := range h.styles {
				outcomes = append(outcomes, newModel(tree, style, h.form).run(a.depth))
			}
			byScore[i].add(a, outcomes, true)
			byMove[i].add(byMoveAlone, outcomes, false)
		}
	}
	if found := bestFit(all, byScore, count(answers, func(a answer) bool { return a.wrong })); found != nil {
		return found
	}
	return bestFit(all, byMove, count(answers, func(a answer) bool { return a.wrong && !a.right.moves.Has(a.Move) }))
}

func wrongFirst(answers []answer) []answer {
	wrong := slices.DeleteFunc(slices.Clone(answers), func(a answer) bool { return !a.wrong })
	right := slices.DeleteFunc(slices.Clone(answers), func(a answer) bool { return a.wrong })
	return append(wrong[:min(len(wrong), mostDiagnosed/2)], slices.Concat(right, wrong[min(len(wrong), mostDiagnosed/2):])...)
}

// bestFit takes the first hypothesis for a correct search, which a bug must beat clearly.
func bestFit(all []hypothesis, fits []fit, wrong int) *diagnosis {
	const clearly = 3 // twenty times as likely
	best := 0
	for i, f := range fits {
		if f.cost() < fits[best].cost()-1e-9 {
			best = i
		}
	}
	f := fits[best]
	if wrong == 0 || f.cost() > fits[0].cost()-clearly || 3*f.explained < 2*wrong || 4*f.misses > f.hits {
		return nil
	}
	return &diagnosis{all[best].bug, f}
}

// evidence says how far to trust the diagnosis.
func (d *diagnosis) evidence() string {
	if d.misses == 0 {
		return fmt.Sprintf("A search with this bug could give all of its %d answers.", d.hits)
	}
	return fmt.Sprintf("A search with this bug could give %d of its %d answers, so the name is a guess.", d.hits, d.hits+d.misses)
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}
