package solver

import (
	"example.com/foothold/eval/network"
	"example.com/foothold/position"
)

const (
	// pollInterval is the nodes between looks at the team: some tens of microseconds.
	pollInterval = 512
	// maxPlies is the longest line in Towers, whose search has no passes.
	maxPlies = position.MaxSize * position.MaxSize
)

// worker is one thread's search.
type worker struct {
	rules *rules
	table *table
	team  *team
	// nodes counts the positions bounded. polled is its value at the last poll.
	nodes, polled uint64
	// stored counts the proofs since the last poll.
	stored uint64
	// halted makes every call return at once, with a meaningless value.
	halted bool
	// rootBeta and branches are the test in hand, and the first moves of the line in hand.
	rootBeta int
	branches []Branch
	reporter reporter

	// In Çotanak, path is the shared nodes that this worker is inside, outermost first.
	path []question
	// top is the node after a root move, and room the nodes for the search under it.
	top  node
	room []*node

	// In Towers, frames has one for each ply.
	frames []frame
	// steady is for the node in hand, and for its lookahead.
	steady        bool
	trail         trail
	hasNetwork    bool
	lazyEvaluator *network.Evaluator
	models        *costModels
	inputs        [allInputs]int16
	observer      observer
}

func (w *worker) reset(r *rules) {
	w.rules, w.nodes, w.polled, w.halted = r, 0, 0, false
	w.reporter = reporter{}
	w.hasNetwork = network.Covers(r.Position)
	if r.Game() == position.Towers && w.frames == nil {
		w.frames, w.models = make([]frame, maxPlies), towersModels()
	}
	if r.Game() == position.Cotanak && w.room == nil {
		nodes := make([]node, maxNodesInLine)
		for i := range nodes {
			w.room = append(w.room, &nodes[i])
		}
	}
}

// evaluator is made by the first search that needs it, which an endgame seldom does.
func (w *worker) evaluator() *network.Evaluator {
	if w.lazyEvaluator == nil {
		w.lazyEvaluator = network.Embedded().NewEvaluator()
	}
	return w.lazyEvaluator
}

// halts polls if that is due, and reports whether the worker is halted.
func (w *worker) halts() bool {
	if w.nodes-w.polled >= pollInterval && !w.halted {
		w.poll()
	}
	return w.halted
}

// poll halts the worker if its work is over, has been done by another, or must wait for a larger table.
func (w *worker) poll() {
	w.table.stored.Add(w.stored)
	w.team.spent.Add(w.nodes - w.polled)
	w.polled, w.stored = w.nodes, 0
	w.report()
	w.halted = w.team.over() || w.table.outgrown() || w.trail.isOvertaken()
	for i := 0; i < len(w.path) && !w.halted; i++ {
		q := &w.path[i]
		known := *q.node
		w.table.narrow(&known)
		q.bound, q.answered = known.decide(q.beta)
		w.halted = q.answered
	}
}

// observer is how the trainer of the move order watches a Towers search. Nothing else sets one.
type observer interface {
	// ranked may change the ranks of a node's moves.
	ranked(f *frame)
	// tried is told what a move gave the mover, and after how many nodes.
	tried(f *frame, move position.Move, after outcome, nodes uint64)
}
