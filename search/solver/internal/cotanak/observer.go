package cotanak

import (
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
)

func (w *Worker) trial(f *Frame, move position.Move, after outcome, nodes uint64) cost.Trial {
	t := cost.Trial{Move: move, Nodes: nodes, Finished: !w.Halted, Succeeded: after.bound >= f.beta}
	if t.Finished && t.Succeeded {
		t.Missed = (w.rules.winBy(f.node, move, after).pinned & f.wanted).Count()
		t.Narrow = after.pinned == everything
	}
	return t
}

// Open is a node with its moves ranked, at ply 0. It is not ok if the test needs no search.
func (w *Worker) Open(t Test) (f *Frame, ok bool) {
	t.node = new(*t.node) // It may be one of the frame's own children.
	f = w.frame(0, t)
	_, wins := w.expand(f, w.rules.moves(t.node))
	return f, !wins && f.Moves != 0
}

// Inputs is what the cost models see of a move, and the move's slack.
func (w *Worker) Inputs(f *Frame, move position.Move) (inputs cost.Inputs, slack int) {
	slack = w.setInputs(f, move)
	return w.inputs, slack
}
