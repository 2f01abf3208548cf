package grade

import (
	"context"
	"iter"
	"maps"
	"math"
	"slices"

	"example.com/foothold/position"
)

const (
	// searchBudget bounds a question's minimax nodes times their [nodeCost], up to depth 4.
	// It keeps a bot in a slow language to a fraction of a second.
	searchBudget = 16_000
	// drawsPerPosition is how many random positions are looked at for each one that is asked about.
	drawsPerPosition = 25
	// enoughCatches is how many times a suspect must be caught before no more positions are sought for it.
	enoughCatches = 8
)

// suspect is one form of a bug in one style: a bot that the positions should catch.
type suspect struct {
	form  change
	style style
}

func suspects() (all []suspect) {
	for _, b := range bugs {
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

// chooseSearches picks the search step's questions. A quarter are plain random ones.
// Each of the rest is the one that best catches the suspects that have been caught least.
func (e *Exam) chooseSearches(ctx context.Context) (chosen []question) {
	suspects := suspects()
	pool, caught, seen := e.gather(ctx, suspects), make([]float64, len(suspects)), horizons{}
	for len(chosen) < e.config.Positions && len(pool) > 0 && ctx.Err() == nil {
		next := 0
		if len(chosen) >= e.config.Positions/4 {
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
func (e *Exam) gather(ctx context.Context, suspects []suspect) (pool []candidate) {
	caught := make([]float64, len(suspects))
	for q, tree := range e.randomQuestions(max(e.config.Positions, 100) * drawsPerPosition) {
		if ctx.Err() != nil {
			break
		}
		wanted := len(pool) < 2*e.config.Positions
		for i := 0; i < len(suspects) && !wanted; i++ {
			wanted = caught[i] < enoughCatches && suspects[i].catches(q, tree) > 0
		}
		if !wanted {
			continue
		}
		c := candidate{q, make([]float64, len(suspects))}
		for i, s := range suspects {
			c.catches[i] = s.catches(q, tree)
			caught[i] += c.catches[i]
		}
		pool = append(pool, c)
	}
	return pool
}

// randomQuestions yields up to count small searches that have a wrong move.
// Half are from the last plies of a game, where the passes and the finished games are.
func (e *Exam) randomQuestions(count int) iter.Seq2[question, *gameTree] {
	return func(yield func(question, *gameTree) bool) {
		random, deepest := e.random(searchStep), e.config.Depth
		for game := range randomGames(e.config.Start, random, 6*count) {
			depth := min(deepest, 1+random.IntN(deepest+2)) // The deepest comes three times as often as any other.
			plies := len(game)
			if random.IntN(2) == 0 {
				plies = min(plies, depth+5)
			}
			p := game[len(game)-1-random.IntN(plies)]
			limit := searchBudget << max(0, depth-4) / nodeCost(p)
			size := measure(p, depth, limit)
			// The strategies differ on whether one ply sees the end of the game, so that is never asked.
			if !hasChoice(p) || size.nodes > limit || depth == 1 && size.ends > 0 {
				continue
			}
			q, tree := e.newQuestion(p, depth, size)
			if q.right.moves == p.Placements() {
				continue
			}
			if count--; !yield(q, tree) || count == 0 {
				return
			}
		}
	}
}

// horizons notes how the chosen questions meet each position. No two may meet one differently,
// or a correct bot that keeps its transposition table could answer from a deeper search.
type horizons map[position.Position]horizon

type horizon struct {
	depth int
	asked position.Side
}

// admit adds a question's tree, unless it is there already or clashes with those before it.
func (h horizons) admit(q question) bool {
	if _, repeated := h[q.Position]; repeated {
		return false
	}
	met := horizons{}
	var visit func(position.Position, int) bool
	visit = func(p position.Position, depth int) bool {
		here := horizon{depth, q.Turn()}
		if before, ok := met[p]; ok || p.Over() {
			return !ok || before == here
		}
		if before, ok := h[p]; ok && before != here {
			return false
		}
		met[p] = here
		return depth == 0 || !slices.ContainsFunc(p.Moves(), func(move position.Move) bool { return !visit(p.Play(move), depth-1) })
	}
	if !visit(q.Position, q.depth) {
		return false
	}
	maps.Copy(h, met)
	return true
}
