package grade

import (
	"context"
	"math"
	"slices"

	"example.com/foothold/position"
)

const (
	// searchBudget bounds a question's minimax nodes times their [nodeCost], up to depth 4.
	// It keeps a bot in a slow language to a fraction of a second.
	searchBudget = 16_000
	// drawsPerPosition is how many random positions are looked at for each one that is asked about.
	drawsPerPosition = 60
	// enoughCatches is how many times a suspect must be caught before no more positions are sought for it.
	enoughCatches = 8
	// recentRare is how many of the last rare finds are changed to find more.
	recentRare = 40
)

// suspect is one form of a bug in one style: a bot that the positions should catch.
type suspect struct {
	form  change
	style style
}

func suspects() (all []suspect) {
	for _, b := range bugs {
		if b.unsought {
			continue
		}
		for _, form := range b.forms {
			if !b.byStyle {
				all = append(all, suspect{form, exact})
				continue
			}
			for _, style := range sampleStyles {
				all = append(all, suspect{form, style})
			}
		}
	}
	// Leaves that are off by a little stand for the bugs that no one has listed.
	for salt := range 12 {
		all = append(all, suspect{leafScored(func(n *node) int { return n.value + n.hash(salt)%3 - 1 }), exact})
	}
	return all
}

// catches is the chance that the suspect plays a wrong move.
func (s suspect) catches(q question, tree *gameTree) float64 {
	moves := newModel(tree, s.style, s.form).run(q.depth).moves
	return float64((moves &^ q.right.moves).Count()) / float64(moves.Count())
}

// candidate is a question, with what it catches of each suspect.
type candidate struct {
	question
	catches []float64
}

// chooseSearches picks the search step's questions. A third are plain random ones.
// Each of the rest is the one that best catches the suspects that have been caught least.
func (e *Exam) chooseSearches(ctx context.Context) (chosen []question) {
	suspects := suspects()
	pool, caught, seen := e.gather(ctx, suspects), make([]float64, len(suspects)), horizons{}
	for len(chosen) < e.config.Positions && len(pool) > 0 && ctx.Err() == nil {
		next := 0
		if len(chosen) >= e.config.Positions/3 {
			next = mostTelling(pool, caught)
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

func mostTelling(pool []candidate, caught []float64) (best int) {
	need := make([]float64, len(caught))
	for i, times := range caught {
		need[i] = math.Ldexp(1, -int(times))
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

// gather begins with random questions, and goes on with those that catch a suspect that is rarely caught.
// From then on every other draw is a small change to one of those, which is likely to catch the same bug in other styles.
func (e *Exam) gather(ctx context.Context, suspects []suspect) (pool []candidate) {
	random, caught, plain := e.random(searchStep), make([]float64, len(suspects)), 2*e.config.Positions
	var rare []question
	for range max(e.config.Positions, 100) * drawsPerPosition {
		if ctx.Err() != nil {
			break
		}
		depth := 1 + random.IntN(e.config.Depth)
		if len(pool) >= plain && random.IntN(2) == 0 {
			depth = e.config.Depth // The rare bugs need depth.
		}
		var p position.Position
		if len(rare) > 0 && random.IntN(2) == 0 {
			parent := rare[len(rare)-1-random.IntN(min(len(rare), recentRare))]
			p, depth = mutated(parent.Position, random), parent.depth
		} else {
			p = e.randomPosition(depth, random)
		}
		q, tree, ok := e.smallQuestion(p, depth)
		wanted := ok && len(pool) < plain
		for i := 0; ok && !wanted && i < len(suspects); i++ {
			wanted = caught[i] < enoughCatches && suspects[i].catches(q, tree) > 0
		}
		if !wanted || slices.ContainsFunc(pool, func(c candidate) bool { return c.Position == p }) {
			continue
		}
		c := candidate{q, make([]float64, len(suspects))}
		for i, s := range suspects {
			c.catches[i] = s.catches(q, tree)
			caught[i] += c.catches[i]
		}
		if pool = append(pool, c); len(pool) > plain {
			rare = append(rare, q)
		}
	}
	return pool
}

// smallQuestion refuses a search that is over the budget, or has no wrong move.
func (e *Exam) smallQuestion(p position.Position, depth int) (q question, tree *gameTree, ok bool) {
	if !hasChoice(p) {
		return q, nil, false
	}
	limit := searchBudget << max(0, depth-4) / nodeCost(p)
	size := measure(p, depth, limit)
	// The strategies differ on whether one ply sees the end of the game, so that is never asked.
	if size.nodes > limit || depth == 1 && size.ends > 0 {
		return q, nil, false
	}
	q, tree = e.newQuestion(p, depth, size)
	return q, tree, q.right.moves != p.Placements()
}
