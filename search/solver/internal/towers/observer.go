package towers

import "example.com/foothold/position"

// Observer is how the trainer of the move order watches a search.
type Observer interface {
	// Ranked may change the ranks of a node's moves.
	Ranked(f *Frame)
	// Tried is told of each move that was searched.
	Tried(f *Frame, t Trial)
}

// Trial is what the search of a move gave the mover.
type Trial struct {
	Move                position.Move
	Nodes               uint64
	Finished, Succeeded bool
	// Missed is the defences that a success leaves for the parent to refute.
	Missed int
}

func (w *Worker) trial(f *Frame, move position.Move, after outcome, nodes uint64) Trial {
	t := Trial{Move: move, Nodes: nodes, Finished: !w.Halted, Succeeded: after.bound >= f.beta}
	if t.Finished && t.Succeeded {
		t.Missed = (f.wanted &^ trim(after.zone, move, 1, f.own, f.enemy, f.wanted)).Count()
	}
	return t
}

// Open is a node with its moves ranked, at ply 0. It is nil if the test needs no search.
func (w *Worker) Open(n Node) *Frame {
	if _, settled := w.expand(&w.frames[0], n, 0); settled {
		return nil
	}
	return &w.frames[0]
}

// Inputs is what the cost models see of a move and, where there is a network, the move's slack.
func (w *Worker) Inputs(f *Frame, move position.Move) (inputs [AllInputs]int16, slack int) {
	f.describe(&w.inputs, move)
	if w.hasNetwork {
		slack = w.addNetwork(f, move)
	}
	return w.inputs, slack
}
