// Package bench is a fixed set of searches. Its node count is a fingerprint:
// it changes when the search's behaviour does, and with nothing else.
package bench

import (
	"cmp"
	"context"
	"math/rand/v2"

	"example.com/foothold/position"
	"example.com/foothold/search"
)

// usualDepth makes each game's share take about the same time.
var usualDepth = map[position.Game]int{position.Cotanak: 14, position.Towers: 8}

// Run searches every position to a depth, or to its game's usual one for 0,
// and tells each the result.
func Run(ctx context.Context, depth int, each func(position.Position, search.Result)) error {
	options := search.DefaultOptions()
	options.Seed, options.Hash = 1, 16
	engine, err := search.New(options)
	if err != nil {
		return err
	}
	defer engine.Close()
	for _, p := range positions() {
		engine.NewGame()
		result := engine.Search(ctx, p, search.Limits{Depth: cmp.Or(depth, usualDepth[p.Game()])}, nil)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		each(p, result)
	}
	return nil
}

// positions is each game at stages from the start to the late middle, by seeded random play.
func positions() []position.Position {
	const stages = 8
	random := rand.NewPCG(1, 1)
	var all []position.Position
	for _, game := range position.Games() {
		for stage := range stages {
			p := position.New(game)
			for range stage * p.Board().Count() / (2 * stages) {
				if moves := p.Moves(); len(moves) > 0 {
					p = p.Play(moves[random.Uint64()%uint64(len(moves))])
				}
			}
			all = append(all, p)
		}
	}
	return all
}
