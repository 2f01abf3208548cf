package train

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"

	"example.com/foothold/eval/network"
	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

// MaxGames is the most games in one run of self-play.
const MaxGames = 100_000_000

// Progress is told how much of a piece of work is done.
type Progress func(done, total int)

// SelfPlay is a run of games. Each game depends only on these settings and its
// number, so the file is the same on any machine and any number of threads.
type SelfPlay struct {
	Seed  uint64
	Games int
	// Depth is the plies of search behind each label that is not exact.
	Depth int
	// ExactFrom is the [network.Outline.Stage] from which the solver gives the labels.
	ExactFrom int
	Threads   int
}

const (
	longestOpening = 8 // random plies
	// A search meets many positions that good play never reaches, so some moves are random.
	exploreWhileSearching, exploreWhileSolving = 0.07, 0.25
	// Of poor games, some have one careless side, as the lines of a proof do, and some begin as beginners' games do.
	carelessShare, exploreWhenCareless, longOpeningShare = 0.25, 0.5, 0.25
	playedOutShare                                       = 0.1
	// depthWhileSolving chooses the moves where the solver gives the scores.
	depthWhileSolving = 2
)

// Run appends the games that the file does not yet hold.
func (s SelfPlay) Run(ctx context.Context, n *network.Network, path string, progress Progress) (err error) {
	header := fmt.Sprintf("# foothold training games: seed %d, depth %d, exact from %d, weights %08x",
		s.Seed, s.Depth, s.ExactFrom, crc32.ChecksumIEEE(n.Encode()))
	file, err := openGamesFile(ctx, path, header)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	first, done := file.next, min(file.next, s.Games)
	progress(done, s.Games)
	return inOrder(ctx, s.Games-done, s.Threads, func(exact *solver.Solver) func(context.Context, int) Game {
		t := newLabeller(n)
		return func(ctx context.Context, i int) Game { return s.play(ctx, t, exact, ID{s.Seed, uint64(first + i)}) }
	}, func(game Game) error {
		_, err := fmt.Fprintln(file, game)
		done++
		progress(done, s.Games)
		return err
	})
}

func (s SelfPlay) play(ctx context.Context, t *labeller, exact *solver.Solver, id ID) Game {
	random := rand.New(rand.NewPCG(id.Seed, id.Number))
	game := Game{ID: id, Layout: t.drawLayout(random)}
	opening, lastStage := random.IntN(longestOpening+1), min(t.settled, s.ExactFrom)
	if random.Float64() < playedOutShare {
		lastStage = 0
	}
	var careless [2]bool
	if t.poorPlay {
		switch drawn := random.Float64(); {
		case drawn < carelessShare:
			careless[random.IntN(len(careless))] = true
		case drawn < carelessShare+longOpeningShare:
			opening = random.IntN(game.Layout.start().Empty().Count() * 2 / 3)
		}
	}
	for p := game.Layout.start(); !p.Over() && stageOf(p) >= lastStage && ctx.Err() == nil; {
		ply := Ply{Exact: stageOf(p) <= s.ExactFrom}
		depth, explore := s.Depth, exploreWhileSearching
		if ply.Exact {
			depth, explore = min(depth, depthWhileSolving), exploreWhileSolving
		}
		if careless[p.Turn()] {
			explore = exploreWhenCareless
		}
		best := t.choose(p, depth)
		if ply.Exact {
			best.score = exactScore(ctx, exact, p, best.score)
		}
		ply.Played, ply.Best, ply.Score = best.move, best.move, int16(best.score)
		if len(game.Plies) < opening || random.Float64() < explore {
			ply.Played = randomMove(p, random)
		}
		game.Plies = append(game.Plies, ply)
		p = p.Play(ply.Played)
	}
	return game
}

func randomMove(p position.Position, random *rand.Rand) position.Move {
	moves := p.Moves()
	return moves[random.IntN(len(moves))]
}
