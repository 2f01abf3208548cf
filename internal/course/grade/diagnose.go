package grade

import (
	"cmp"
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

func (h hypothesis) outcomes(tree *gameTree, depth int) (all []outcome) {
	for _, style := range h.styles {
		all = append(all, newModel(tree, style, h.form).run(depth))
	}
	return all
}

// hypotheses has every bug in every style, and also in an unknown order of moves.
func hypotheses() (all []hypothesis) {
	for _, b := range bugs() {
		for _, form := range b.forms {
			for _, styles := range styleSets(b.byStyle) {
				all = append(all, hypothesis{&b, form, styles})
			}
		}
	}
	return all
}

// styleSets has each style alone, and the sets that leave the order open.
// Where pruning is sound, a style matters only for which of the tied moves it plays.
func styleSets(byStyle bool) (sets [][]style) {
	if !byStyle {
		for order := range worstFirst {
			sets = append(sets, []style{{order, ownLoop, byAlpha, false}}, []style{{order, ownLoop, byAlpha, true}})
		}
		return append(sets, []style{exact})
	}
	for order := range worstFirst {
		sets = append(sets, []style{{order, ownLoop, byAlpha, true}})
	}
	for loop := range likeAnyNode + 1 {
		for test := range failHard + 1 {
			var anyOrder []style
			for order := range orders {
				anyOrder = append(anyOrder, style{order, loop, test, false})
			}
			for _, known := range anyOrder[:worstFirst] {
				sets = append(sets, []style{known})
			}
			if loop != fullWindowsFirst {
				sets = append(sets, anyOrder)
			}
		}
	}
	return sets
}

// fit is how well a hypothesis foretold the answers.
type fit struct {
	hits, misses int
	// unexplained counts the misses among the wrong answers.
	unexplained int
	// surprise is minus the log of the answers' chance, given which of them were hits.
	surprise float64
}

// possibleScores is about how many scores a search could as well have printed.
const possibleScores = 20

func (f *fit) add(a answer, outcomes []outcome) {
	var moves position.Bitboard
	var scores []int
	hit := false
	for _, o := range outcomes {
		moves, scores = moves|o.moves, append(scores, o.score)
		hit = hit || o.moves.Has(a.Move) && a.allows(o.score)
	}
	slices.Sort(scores)
	moveChoices, scoreChoices := moves.Count(), len(slices.Compact(scores))
	if hit {
		f.hits++
	} else {
		f.misses++
		moveChoices, scoreChoices = a.Placements().Count(), possibleScores
	}
	if a.wrong && !hit {
		f.unexplained++
	}
	if !hasScore(a) {
		scoreChoices = 1
	}
	f.surprise += math.Log(float64(moveChoices * scoreChoices))
}

// cost is minus the log-likelihood of so many answers, if the bot strays from the hypothesis as often as it has.
// It only grows as more of the answers are added.
func (f fit) cost(answers int) float64 {
	cost := f.surprise
	for _, count := range []int{answers - f.misses, f.misses} {
		if count > 0 {
			cost -= float64(count) * math.Log(float64(count)/float64(answers))
		}
	}
	return cost
}

// diagnosis is the likely bug.
type diagnosis struct {
	*bug
	// evidence says how far to trust it.
	evidence string
	// rivals are other bugs that would give nearly the same answers.
	rivals []*bug
}

func (d *diagnosis) addRival(b *bug) {
	if b != d.bug && !slices.Contains(d.rivals, b) {
		d.rivals = append(d.rivals, b)
	}
}

// fitted is a bug that foretells the answers.
type fitted struct {
	*bug
	fit
}

// These are leads in cost. Clearly is twenty times as likely. Far likelier is what it takes to rule out
// that one of some thousands of hypotheses fits by luck.
const clearly, farLikelier = 3, 20

// mostDiagnosed is how many wrong answers, and how many others, are enough to tell the bugs apart.
const mostDiagnosed = 200

// foretells says how far a bot may stray from a model that is named. Moves alone are weak evidence, which several
// bugs fit in part, so then it must give every one. With scores, the rest may be down to the order of its moves.
func (f fit) foretells(answers, wrong int, scored bool) bool {
	return f.misses == 0 || scored && 4*f.unexplained <= wrong && 10*f.misses <= answers
}

// diagnose names the bug that best foretells the answers, if one does,
// and if that is far likelier than a correct search that slips now and then.
func (e *Exam) diagnose(answers []answer) *diagnosis {
	wrong := slices.DeleteFunc(slices.Clone(answers), func(a answer) bool { return !a.wrong })
	others := slices.DeleteFunc(slices.Clone(answers), isWrong)
	wrong, others = wrong[:min(len(wrong), mostDiagnosed)], others[:min(len(others), mostDiagnosed)]
	if len(wrong) == 0 {
		return nil
	}
	answers = slices.Concat(wrong, others) // The wrong ones rule a hypothesis out soonest.
	trees := make([]*gameTree, len(answers))
	for i, a := range answers {
		trees[i] = newGameTree(e.formula, a.Position)
	}
	toBeat := math.Inf(1)
	for _, styles := range styleSets(false) {
		var correct fit
		for i, a := range answers {
			correct.add(a, hypothesis{form: func(*model) {}, styles: styles}.outcomes(trees[i], a.depth))
		}
		toBeat = min(toBeat, correct.cost(len(answers))-farLikelier)
	}
	var found []fitted
	scored := 2*count(answers, hasScore) > len(answers)
	for _, h := range hypotheses() {
		var f fit
		holds := true
		for i := 0; holds && i < len(answers); i++ {
			f.add(answers[i], h.outcomes(trees[i], answers[i].depth))
			holds = f.cost(len(answers)) < toBeat && f.foretells(len(answers), len(wrong), scored)
		}
		if holds {
			found, toBeat = append(found, fitted{h.bug, f}), min(toBeat, f.cost(len(answers))+clearly)
		}
	}
	found = slices.DeleteFunc(found, func(f fitted) bool { return f.cost(len(answers)) >= toBeat })
	if len(found) == 0 {
		return nil
	}
	byCost := func(a, b fitted) int { return cmp.Compare(a.cost(len(answers)), b.cost(len(answers))) }
	best := slices.MinFunc(found, byCost)
	named := &diagnosis{bug: best.bug}
	named.evidence = fmt.Sprintf("A search with this bug could give %d of its %d answers.", best.hits, len(answers))
	for _, f := range found {
		named.addRival(f.bug)
	}
	return named
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}
