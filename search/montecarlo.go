package search

import (
	"math"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/search/internal/memory"
	"example.com/foothold/search/mcts"
)

// UsualPlayouts is the work of [MCTS] when no limit applies to it.
const UsualPlayouts = 1000

// playoutLimits restates limits for [MCTS], which has no depth, and can stop after any playout.
func playoutLimits(p position.Position, limits Limits, overhead time.Duration) Limits {
	clock := limits.Clock
	limits.Depth, limits.Clock = 0, nil
	switch {
	case clock == nil:
		if limits.Nodes == 0 && limits.MoveTime == 0 {
			limits.Nodes = UsualPlayouts
		}
	case p.Placements().Count() <= 1:
		limits.Nodes = 1
	default:
		const spareMoves = 2
		share, deadline := clock.share(p, p.Empty().Count()/2+spareMoves, overhead)
		share = max(1, min(share, deadline))
		if limits.MoveTime == 0 || share < limits.MoveTime {
			limits.MoveTime = share
		}
	}
	return limits
}

// searchByPlayouts counts a playout as a node, and reports each time that their number has doubled.
func (e *Engine) searchByPlayouts(p position.Position, b *budget, progress func(Result)) Result {
	const firstReport = 1 << 14
	tree := mcts.New(p, e.options.C(), e.random, e.roomForTree())
	allowed := p.Placements() & b.limits.Moves
	if allowed != 0 {
		tree.Restrict(allowed)
	}
	m := meter{budget: b}
	for nextReport := int64(firstReport); !m.stopped; m.count() {
		if tree.Root().Visits() == nextReport {
			progress(e.resultOfTree(tree, b))
			nextReport *= 2
		}
		tree.Playout()
	}
	result := e.resultOfTree(tree, b)
	progress(result)
	return result
}

// roomForTree is all of Hash, so the tables of [Best] make way.
func (e *Engine) roomForTree() []mcts.Node {
	if e.tree == nil {
		e.Close()
		e.tree = shrinkToFit(e.options.Hash*memory.MiB, memory.Allocate[mcts.Node])
	}
	return e.tree.Items
}

func (e *Engine) freeTree() {
	e.tree.Free()
	e.tree = nil
}

func (e *Engine) resultOfTree(tree *mcts.Tree, b *budget) Result {
	ranked := tree.Ranked(tree.Root())
	result := Result{
		Move: ranked[0].Move(), Nodes: uint64(tree.Root().Visits()), Elapsed: b.elapsed(),
		HashFull: int(1000 * int64(tree.Size()) / int64(len(e.tree.Items))),
	}
	for _, child := range ranked[:min(len(ranked), e.options.MultiPV)] {
		winsLessLosses := int(math.Round(100 * (2*child.Mean() - 1)))
		line := Line{Score: winsLessLosses, Moves: tree.Line(&child)}
		result.Lines = append(result.Lines, line)
		result.SelDepth = max(result.SelDepth, len(line.Moves))
	}
	result.Depth = len(result.Lines[0].Moves)
	return result
}
