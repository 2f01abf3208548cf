package train

import (
	"context"
	"math/rand/v2"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

// Match compares two networks by pairs of games: one random opening, from both sides.
type Match struct {
	Seed           uint64
	Pairs, Threads int
}

const matchDepth, matchOpening = 3, 4

// Run is the cells a game by which the challenger beats the holder.
func (d Match) Run(ctx context.Context, challenger, holder *network.Network, progress Progress) (rating.Estimate, error) {
	var gain rating.Mean
	done := 0
	progress(done, d.Pairs)
	err := inOrder(ctx, d.Pairs, d.Threads, func(exact *solver.Solver) func(context.Context, int) int {
		a, b := newLabeller(challenger), newLabeller(holder)
		return func(ctx context.Context, pair int) int {
			random := rand.New(rand.NewPCG(^d.Seed, uint64(pair)))
			p := a.matchLayouts[pair%len(a.matchLayouts)].start()
			for range matchOpening {
				p = p.Play(randomMove(p, random))
			}
			return redMargin(ctx, exact, p, a, b) - redMargin(ctx, exact, p, b, a)
		}
	}, func(margins int) error {
		gain.Add(margins, 2)
		done++
		progress(done, d.Pairs)
		return nil
	})
	return gain.Estimate(), err
}

// redMargin plays until the solver can say at once how the game ends.
func redMargin(ctx context.Context, exact *solver.Solver, p position.Position, players ...*labeller) int {
	for !p.Over() && stageOf(p) > players[0].settled {
		p = p.Play(players[p.Turn()].choose(p, matchDepth).move)
	}
	margin := exactScore(ctx, exact, p, 0) / eval.Cell
	if p.Turn() != position.Player1 {
		return -margin
	}
	return margin
}
