// Package towers is the solver's search of Towers.
package towers

import (
	"sync"

	"example.com/foothold/eval/network"
	"example.com/foothold/position"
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
	rules rules
	crew  *crew
	// frames has one for each ply.
	frames []Frame
	// steady is for the node in hand, and for its lookahead.
	steady        bool
	trail         trail
	hasNetwork    bool
	lazyEvaluator *network.Evaluator
	models        *predictors
	inputs        [AllInputs]int16
	// Observer is nil, except for the trainer.
	Observer Observer
}

// fillTables waits for the first worker, so that a program which proves nothing starts sooner.
var fillTables = sync.OnceFunc(func() {
	fillRays()
	fillLogOnePlus()
})

// Take sets a team to work on positions of p's size, and returns its first worker.
func Take(team *proof.Team, p position.Position) *Worker {
	fillTables()
	c := new(crew)
	c.lemmas.limit = max(1<<10, team.Table.Bytes()/lemmaShare/lemmaBytes)
	team.Take(0, func() proof.Worker {
		w := &Worker{rules: rules{p}, crew: c, frames: make([]Frame, maxPlies)}
		w.hasNetwork, w.models = network.Covers(p), embeddedModels()
		c.workers = append(c.workers, w)
		return w
	})
	return c.workers[0]
}

// evaluator is made by the first search that needs it, which an endgame seldom does.
func (w *Worker) evaluator() *network.Evaluator {
	if w.lazyEvaluator == nil {
		w.lazyEvaluator = network.Embedded().NewEvaluator()
	}
	return w.lazyEvaluator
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

// RootMoves implements [proof.Worker]. It leaves the order to the search.
func (w *Worker) RootMoves(p position.Position, placements bitboard, _ int) []proof.RootMove {
	moves := make([]proof.RootMove, 0, placements.Count()+1)
	for _, move := range proof.MovesOf(distinct(p, placements)) {
		lower, upper := Bounds(p.Play(move))
		moves = append(moves, proof.RootMove{Move: move, Lower: -upper, Upper: -lower})
	}
	return moves
}

// TestRoot implements [proof.Worker]. It refutes several moves at a time.
func (w *Worker) TestRoot(r *proof.Root, beta int) {
	var open bitboard
	for _, m := range r.Open(beta) {
		open |= m.Move.Bit()
	}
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
		w.keepLemma(lemmaOf(f.own|open, outcome{result.bound, f.afterWinner.zone}, w.RootEffort()))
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
