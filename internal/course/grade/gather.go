package grade

import (
	"context"
	"math/rand/v2"

	"example.com/foothold/position"
)

const (
	// searchBudget bounds a question's minimax nodes times their [nodeCost], up to depth 4.
	// It keeps a bot in a slow language to a fraction of a second.
	searchBudget = 16_000
	// enoughCatches is how many times a suspect must be caught before no more positions are sought for it.
	enoughCatches = 6
	// drawsPerPosition is how many positions are tried on the suspects that are still wanted, for each that is to be asked about.
	drawsPerPosition = 20
	// Each of them is then hunted so many times, or more often if its bug is rare.
	huntRounds, rareRounds = 2, 12
	// recentLeads is how many of the last leads a hunt starts from, so that it wanders.
	recentLeads = 20
)

// gathering is a growing pool of questions, and what they catch.
type gathering struct {
	*Exam
	random   *rand.Rand
	suspects []suspect
	pool     []candidate
	pooled   map[position.Position]bool
	// caught is by suspect, and so are the leads: questions on which its move or its score was wrong.
	caught []float64
	leads  [][]question
}

// gather begins with random questions, adds those that catch a suspect that is rarely caught, and then hunts for the rest.
func (e *Exam) gather(ctx context.Context, suspects []suspect) []candidate {
	g := &gathering{
		Exam: e, random: e.random(searchStep), suspects: suspects, pooled: map[position.Position]bool{},
		caught: make([]float64, len(suspects)), leads: make([][]question, len(suspects)),
	}
	for tries := 0; tries < 50*e.config.Positions && len(g.pool) < e.config.Positions+20 && ctx.Err() == nil; tries++ {
		if q, tree, ok := g.draw(1 + g.random.IntN(e.config.Depth)); ok {
			g.add(q, tree)
		}
	}
	for tries := 0; tries < drawsPerPosition*g.effort() && ctx.Err() == nil; tries++ {
		if q, tree, ok := g.drawPromising(); ok {
			g.tryWanted(q, tree)
			g.tryAsDraw(q)
		}
	}
	for _, c := range g.pool {
		g.tryAsDraw(c.question)
	}
	for round := range rareRounds {
		for i := 0; i < len(suspects) && ctx.Err() == nil; i++ {
			if round < huntRounds || suspects[i].bug.rare {
				g.hunt(i)
			}
		}
	}
	return g.pool
}

// effort grows with the number of positions, up to a point, and shrinks as the trees grow.
func (g *gathering) effort() int { return min(2*g.config.Positions/3, 400) >> max(0, g.config.Depth-4) }

func (g *gathering) draw(depth int) (question, *gameTree, bool) {
	return g.smallQuestion(g.randomPosition(depth, g.random), depth)
}

// drawPromising is a deep question, since the rare bugs need depth, or a small change to one of the last finds.
func (g *gathering) drawPromising() (question, *gameTree, bool) {
	if len(g.pool) == 0 || g.random.IntN(3) > 0 {
		return g.draw(max(1, g.config.Depth-g.random.IntN(5)/4))
	}
	find := g.pool[len(g.pool)-1-g.random.IntN(min(len(g.pool), 2*recentLeads))]
	return g.smallQuestion(mutated(find.Position, g.random), find.depth)
}

// hunt makes small changes to a suspect's leads, in the hope that a wrong score becomes a wrong move.
// One with no leads borrows those of the same bug in another style.
func (g *gathering) hunt(i int) {
	for step := 0; step < 2*g.effort()/3 && g.caught[i] < enoughCatches; step++ {
		leads := g.leads[i]
		for j := 0; len(leads) == 0 && j < len(g.suspects); j++ {
			if g.suspects[j].bug == g.suspects[i].bug && g.suspects[i].bug.rare {
				leads = g.leads[j]
			}
		}
		if len(leads) == 0 {
			return
		}
		lead := leads[len(leads)-1-g.random.IntN(min(len(leads), recentLeads))]
		p := mutated(lead.Position, g.random)
		// A lead's near copies share one tie, which a fixed move order may break the lucky way in all of them.
		if !g.suspects[i].bug.byStyle && g.random.IntN(2) == 0 {
			p = upsideDown(p)
		}
		if q, tree, ok := g.smallQuestion(p, lead.depth); ok {
			g.try(i, q, tree)
		}
	}
}

func (g *gathering) tryWanted(q question, tree *gameTree) {
	for i := range g.suspects {
		if g.caught[i] < enoughCatches {
			g.try(i, q, tree)
		}
	}
}

// tryAsDraw evens out a won or lost question in which some lines go on. Chance seldom gives such a draw,
// and only there does a misjudged draw change the move.
func (g *gathering) tryAsDraw(q question) {
	margin := q.right.score - decided*signOf(q.right.score)
	if q.size.horizon == 0 || margin*q.right.score <= 0 || margin%2 != 0 {
		return
	}
	if even, tree, ok := g.smallQuestion(evened(q.Position, margin, g.random), q.depth); ok {
		g.tryWanted(even, tree)
	}
}

// try puts a question to one suspect, and keeps it if the move is wrong.
func (g *gathering) try(i int, q question, tree *gameTree) {
	if chance, errs := g.suspects[i].trial(q, tree); chance > 0 {
		g.add(q, tree)
	} else if errs {
		g.leads[i] = append(g.leads[i], q)
	}
}

func (g *gathering) add(q question, tree *gameTree) {
	if g.pooled[q.Position] {
		return
	}
	c := candidate{q, make([]float64, len(g.suspects))}
	for i, s := range g.suspects {
		var errs bool
		c.catches[i], errs = s.trial(q, tree)
		if g.caught[i] += c.catches[i]; errs && g.caught[i] < enoughCatches {
			g.leads[i] = append(g.leads[i], q)
		}
	}
	g.pool, g.pooled[q.Position] = append(g.pool, c), true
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
