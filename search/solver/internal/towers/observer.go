package towers

import (
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
)

func (w *Worker) trial(f *Frame, move position.Move, after outcome, nodes uint64) cost.Trial {
	t := cost.Trial{Move: move, Nodes: nodes, Finished: !w.Halted, Succeeded: after.bound >= f.beta}
	if t.Finished && t.Succeeded {
		t.Missed = (f.wanted &^ trim(after.zone, move, 1, f.own, f.enemy, f.wanted)).Count()
	}
	return t
}

// Open is a node with its moves ranked, at ply 0. It is not ok if the test needs no search.
func (w *Worker) Open(n Node) (f *Frame, ok bool) {
	_, settled := w.expand(&w.frames[0], n, 0)
	return &w.frames[0], !settled
}

// Inputs is what the cost models see of a move and, where there is a network, the move's slack.
func (w *Worker) Inputs(f *Frame, move position.Move) (inputs cost.Inputs, slack int) {
	f.describe(&w.inputs, move)
	if w.hasNetwork {
		slack = w.addNetwork(f, move)
	}
	return w.inputs, slack
}
