// Package towers is the solver's search of Towers.
package towers

import (
	_ "embed"
	"sync"

	"example.com/foothold/eval/network"
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
	"example.com/foothold/search/solver/internal/proof"
)

type bitboard = position.Bitboard

// maxPlies is the longest line, since the search has no passes.
const maxPlies = position.MaxSize * position.MaxSize

// rules is a position that stands for its size.
type rules struct{ position.Position }

// Worker is one thread's search.
type Worker struct {
	proof.Thread
	rules      rules
	judgements *cost.Judgements
	// frames has one for each ply.
	frames []Frame
	// steady is for the node in hand, and for its lookahead.
	steady     bool
	hasNetwork bool
	Estimator  cost.Estimator
	models     cost.Predictors
	inputs     cost.Inputs
	// Observer is nil, except for the trainer.
	Observer cost.Observer[*Frame]
}

// fillTables waits for the first worker, so that a program which proves nothing starts sooner.
var fillTables = sync.OnceFunc(fillRays)

//go:embed towers.cost
var costWeights []byte

var embeddedModels = cost.Load(costWeights)

// Take sets a team to work on positions of p's size, and returns its first worker.
func Take(team *proof.Team, p position.Position) *Worker {
	fillTables()
	var judgements *cost.Judgements
	if team.Table.Shared {
		judgements = new(cost.Judgements)
	}
	team.Take(func() proof.Worker {
		w := &Worker{rules: rules{p}, judgements: judgements, frames: make([]Frame, maxPlies)}
		w.hasNetwork, w.models = network.Covers(p), embeddedModels()
		w.Estimator = cost.Estimator{Thread: &w.Thread, Game: position.Towers}
		return w
	})
	return team.Workers[0].(*Worker)
}

// Bounds is the least and the most that the mover's final margin can be, with no search.
func Bounds(p position.Position) (lower, upper int) {
	r := rules{p}
	lower, _ = r.most(p.Enemy(), p.Own())
	upper, _ = r.most(p.Own(), p.Enemy())
	return -lower, upper
}

// NodeOf is the test of a position against beta.
func NodeOf(p position.Position, beta int) Node {
	return Node{own: p.Own(), enemy: p.Enemy(), beta: beta}
}

// RootMoves implements [proof.Worker].
func (w *Worker) RootMoves(p position.Position, placements bitboard) []proof.RootMove {
	return proof.BoundMoves(p, distinct(p, placements), Bounds)
}

// TestRoot implements [proof.Worker]. It refutes several moves at a time.
func (w *Worker) TestRoot(r *proof.Root, beta int) {
	open := r.Open(beta)
	if open == 0 {
		return // Another worker has refuted them all. A forced pass is never tested, as its bounds meet.
	}
	result := w.prove(NodeOf(r.Position, beta), open, 0)
	if w.Halted {
		return
	}
	f := &w.frames[0]
	if result.bound >= beta {
		open = f.winner.Bit()
	}
	if result.bound >= beta && w.Team.OnLemma != nil {
		w.KeepLemma(outcome{result.bound, f.afterWinner.zone}.asZone().Lemma(f.own|open, w.RootEffort()))
	}
	for move := range open.Cells() {
		r.Record(move, beta, result.bound)
	}
}

// FirstChoice implements [proof.Worker].
func (w *Worker) FirstChoice(p position.Position, beta int) position.Move {
	f := &w.frames[0]
	w.steady = true
	_, settled := w.expand(f, NodeOf(p, beta), distinct(p, p.Placements()))
	if settled {
		return position.NoMove
	}
	w.lookAhead(0)
	return f.Best(f.Moves, 0)
}
