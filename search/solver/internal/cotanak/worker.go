// Package cotanak is the solver's search of Çotanak.
package cotanak

import (
	"math"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
	"example.com/foothold/search/solver/internal/proof"
)

type bitboard = position.Bitboard

// maxPlies is the longest line. No two passes come in a row.
const maxPlies = 2*position.MaxSize*position.MaxSize + 2

// rules is a position that stands for its size.
type rules struct{ position.Position }

// Worker is one thread's search.
type Worker struct {
	proof.Thread
	rules  rules
	frames [maxPlies]*Frame
	// probed is the node that a sample is at.
	probed     Node
	memory     memory
	inputs     cost.Inputs
	models     cost.Predictors
	judgements *cost.Judgements
	Estimator  cost.Estimator
	// Observer is nil, except for the trainer.
	Observer cost.Observer[*Frame]
}

// Take sets a team to work on positions of p's size, and returns its first worker.
func Take(team *proof.Team, p position.Position) *Worker {
	judgements := new(cost.Judgements)
	team.Take(func() proof.Worker {
		w := &Worker{rules: rules{p}, models: modelsFor(p.Size()), judgements: judgements}
		w.Estimator = cost.Estimator{Thread: &w.Thread, Game: position.Cotanak}
		return w
	})
	return team.Workers[0].(*Worker)
}

// Bounds is the least and the most that the mover's final margin can be, with no search.
func Bounds(p position.Position) (lower, upper int) {
	if p.Own()|p.Enemy() == 0 {
		return 0, 0
	}
	r, n := rules{p}, Node{own: camp{pieces: p.Own()}, enemy: camp{pieces: p.Enemy()}}
	r.boundAbove([]*Node{&n})
	r.boundBelow([]*Node{&n})
	return n.lower, n.upper
}

// RootMoves implements [proof.Worker].
func (w *Worker) RootMoves(p position.Position, placements bitboard) []proof.RootMove {
	return proof.BoundMoves(p, placements, Bounds)
}

// TestRoot implements [proof.Worker].
func (w *Worker) TestRoot(r *proof.Root, beta int) {
	open := r.Open(beta)
	if open == 0 {
		return // Another worker has refuted them all. A forced pass is never tested, as its bounds meet.
	}
	f := w.frame(0, TestOf(r.Position, beta))
	result := w.search(f, open, w.Table.Shared)
	if w.Halted {
		return
	}
	if result.bound >= beta {
		open = f.winner.Bit()
	}
	if result.bound >= beta && w.Team.OnLemma != nil {
		w.keepLemma(NodeOf(r.Position.Play(f.winner)), 1-beta, f.afterWinner.negated(), w.RootEffort())
	}
	for move := range open.Cells() {
		r.Record(move, beta, result.bound)
	}
}

// FirstChoice implements [proof.Worker].
func (w *Worker) FirstChoice(p position.Position, beta int) position.Move {
	f := w.frame(0, TestOf(p, beta))
	f.steady = true
	if _, wins := w.expand(f, w.rules.moves(f.node)); wins || f.Moves == 0 {
		return position.NoMove
	}
	w.lookAhead(f)
	return f.Best(f.Moves, 0)
}

// FirstGuess implements [proof.Worker].
func (w *Worker) FirstGuess(p position.Position) int {
	const worthAGuess, depth = 16, 3
	if p.Empty().Count() < worthAGuess {
		return 0
	}
	return int(math.Round(w.Estimator.Margin(p, depth)))
}

// CarefulGuess implements [proof.Worker].
func (w *Worker) CarefulGuess(p position.Position) (guess int, ok bool) {
	const beyondAShortProof = 36
	if p.Empty().Count() < beyondAShortProof {
		return 0, false
	}
	// A margin has the parity of the board's cells.
	parity := p.Board().Count() & 1
	return 2*int(math.Round((w.Estimator.CarefulMargin(p)-float64(parity))/2)) + parity, true
}
