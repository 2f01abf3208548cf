package search

import (
	"slices"
	"sync"
	"sync/atomic"

	"example.com/foothold/position"
)

// bestSearch is one search by [Best]: ever deeper iterations, with attempts at a proof between them.
type bestSearch struct {
	*Engine
	*budget
	root  position.Position
	moves []rootMove
	// proved is how many of the first moves have exact scores, which no later move can beat.
	proved int
	// searched is the nodes of the iterations, without the solver's.
	searched uint64
	// lastAttempt is the nodes that the latest attempt at a proof was allowed.
	lastAttempt uint64
	guarantee   guarantee
}

func (e *Engine) searchBest(p position.Position, moves []rootMove, b *budget, progress func(Result)) Result {
	e.prepare(p)
	s := bestSearch{Engine: e, budget: b, root: p, moves: moves}
	if e.options.Level < MaxLevel {
		s.weaken()
	}
	e.workers[0].selDepth = 0
	s.readGuarantee()
	for depth := 1; ; depth++ {
		s.deepen(depth)
		s.readBook()
		s.attemptProof()
		s.keepGuarantee(depth)
		result := s.result()
		progress(result)
		if !s.finished(depth) {
			continue
		}
		if s.setTrap() {
			result = s.result()
			progress(result)
		}
		return result
	}
}

func (s *bestSearch) lines() int { return min(s.options.MultiPV, len(s.moves)) }

func (s *bestSearch) finished(depth int) bool {
	noChoice := len(s.moves) == 1 && s.limits.Clock != nil && !s.pondering()
	return s.proved >= s.lines() || noChoice || s.exhausted() || s.pastTarget() ||
		depth >= min(2*s.root.Empty().Count(), levels[s.options.Level].depth(s.root.Game()))
}

// deepen runs one iteration on the moves that are not proved.
func (s *bestSearch) deepen(depth int) {
	s.table.makeRoom(2 * s.searched)
	before := s.nodes.Load()
	stopHelpers := s.startHelpers(depth)
	main := s.workers[0]
	main.meter = meter{budget: s.budget, mustFinish: depth == 1}
	main.iterate(s.root, s.moves[s.proved:], depth, s.lines()-s.proved)
	main.flush()
	stopHelpers()
	s.searched += s.nodes.Load() - before
	if !main.stopped {
		s.depth.Store(int64(depth))
	}
}

// startHelpers sets the other threads on the same moves. They help only by filling the table.
func (s *bestSearch) startHelpers(depth int) (stop func()) {
	const worthAThread = 2000 // nodes
	if len(s.workers) == 1 || s.searched < worthAThread || s.options.Level < MaxLevel {
		return func() {}
	}
	var halt atomic.Bool
	var helpers sync.WaitGroup
	lines := s.lines() - s.proved
	for i, helper := range s.workers[1:] {
		moves := slices.Clone(s.moves[s.proved:])
		helper.meter = meter{budget: s.budget, halt: &halt}
		helpers.Go(func() {
			defer helper.flush()
			// Half of them look a ply further, so that the threads drift apart.
			for next := depth + (i+1)%2; !helper.stopped && next <= s.maxDepth; next++ {
				helper.iterate(s.root, moves, next, lines)
			}
		})
	}
	return func() {
		halt.Store(true)
		helpers.Wait()
	}
}

func (s *bestSearch) result() Result {
	result := resultOf(s.moves, s.lines(), s.budget)
	result.SelDepth, result.HashFull = s.workers[0].selDepth, s.HashFull()
	for i := range result.Lines {
		line := &result.Lines[i]
		if i > 0 && i >= s.proved && s.proved > 0 {
			line.Score = min(line.Score, result.Lines[s.proved-1].Score)
		}
		line.Moves = line.Moves[:min(len(line.Moves), s.maxDepth)]
		result.SelDepth = max(result.SelDepth, len(line.Moves))
	}
	return result
}
