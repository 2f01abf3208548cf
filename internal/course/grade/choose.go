package grade

import (
	"context"
	"math"
	"slices"

	"example.com/foothold/position"
)

// suspect is one form of a bug in one style: a bot that the positions should catch.
type suspect struct {
	bug   *bug
	form  change
	style style
}

func suspects() (all []suspect) {
	for _, b := range bugs() {
		if b.unsought {
			continue
		}
		for _, form := range b.forms {
			if !b.byStyle {
				all = append(all, suspect{&b, form, exact})
				continue
			}
			for _, style := range sampleStyles {
				all = append(all, suspect{&b, form, style})
			}
		}
	}
	// Leaves that are off by a little stand for the bugs that no one has listed.
	for salt := range 12 {
		all = append(all, suspect{&bug{}, leafScored(func(n *node) int { return n.value + n.hash(salt)%(2+salt/2) }), exact})
	}
	return all
}

// trial is how surely the suspect plays a wrong move, and whether its move or its score is wrong.
func (s suspect) trial(q question, tree *gameTree) (chance float64, errs bool) {
	said := newModel(tree, s.style, s.form).run(q.depth)
	chance = float64((said.moves &^ q.right.moves).Count()) / float64(said.moves.Count())
	errs = chance > 0 || said.score != q.right.score
	// A tie with a wrong move counts for little if a bot may always break it the same lucky way.
	if chance > 0 && chance < 1 && tree.anOrderPicks(q.right.moves, said.moves) {
		return chance * chance / 2, errs
	}
	return chance, errs
}

// anOrderPicks reports whether some usual order of the tied moves begins with a right one.
func (t *gameTree) anOrderPicks(right, tied position.Bitboard) bool {
	for by := range worstFirst {
		children := t.ordered(&t.root, by)
		if right.Has(children[slices.IndexFunc(children, func(n *node) bool { return tied.Has(n.move) })].move) {
			return true
		}
	}
	return false
}

// candidate is a question, with what it catches of each suspect.
type candidate struct {
	question
	catches []float64
}

// chooseSearches picks the search step's questions. A quarter are plain random ones.
// Each of the rest is the one that best catches the suspects that have been caught least.
func (e *Exam) chooseSearches(ctx context.Context) (chosen []question) {
	suspects := suspects()
	pool, caught, seen := e.gather(ctx, suspects), make([]float64, len(suspects)), horizons{}
	for len(chosen) < e.config.Positions && len(pool) > 0 && ctx.Err() == nil {
		next := 0
		if len(chosen) >= e.config.Positions/4 {
			next = mostTelling(pool, suspects, caught)
		}
		c := pool[next]
		pool = slices.Delete(pool, next, next+1)
		if !seen.admit(c.question) {
			continue
		}
		chosen = append(chosen, c.question)
		for i, chance := range c.catches {
			caught[i] += chance
		}
	}
	slices.SortStableFunc(chosen, smallerFirst)
	return chosen
}

func smallerFirst(a, b question) int { return a.size.nodes - b.size.nodes }

func mostTelling(pool []candidate, suspects []suspect, caught []float64) (best int) {
	need := make([]float64, len(caught))
	for i, times := range caught {
		need[i] = math.Ldexp(1, -int(times))
		if !suspects[i].bug.byStyle {
			need[i] *= float64(len(sampleStyles)) // It stands for every style.
		}
	}
	bestGain := 0.0
	for i, c := range pool {
		gain := 0.0
		for j, chance := range c.catches {
			gain += float64(chance * need[j]) // The conversion forbids a fused multiply-add, so every CPU picks alike.
		}
		if gain /= float64(searchBudget/2 + c.size.nodes*nodeCost(c.Position)); gain > bestGain {
			best, bestGain = i, gain
		}
	}
	return best
}
