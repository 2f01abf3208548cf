// Package cotanak is the solver's search of Çotanak.
package cotanak

import (
	"slices"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
)

type bitboard = position.Bitboard

// maxNodesInLine holds the children of every node on the longest line. A node
// has at most one more than its empty cells, and no two waits come in a row.
const maxNodesInLine = 2 * 64 * 65 / 2

// rules is a position that stands for its size.
type rules struct{ position.Position }

// Worker is one thread's search.
type Worker struct {
	proof.Thread
	rules  rules
	ranker *ReadyRanker
	marks  *marks
	// path is the shared nodes that this worker is inside, outermost first.
	path []question
	// top is the node after a root move, and room the nodes for the search under it.
	top  Node
	room []*Node
	// OnChoice, if not nil, tells the trainer of each node that had a choice of moves and reached beta.
	OnChoice func(n Node, beta int, nodes uint64)
}

// Take sets a team to work on positions of p's size, and returns its first worker.
func Take(team *proof.Team, p position.Position) *Worker {
	ranker, shared := rankerFor(p.Size()), new(marks)
	team.Take(^bitboard(0), func() proof.Worker {
		w, nodes := &Worker{rules: rules{p}, ranker: ranker, marks: shared}, make([]Node, maxNodesInLine)
		w.room = make([]*Node, len(nodes))
		for i := range nodes {
			w.room[i] = &nodes[i]
		}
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
func (w *Worker) RootMoves(p position.Position, placements bitboard, guess int) []proof.RootMove {
	var ranks [position.Pass + 1]int
	moves := make([]proof.RootMove, 0, placements.Count()+1)
	for _, move := range proof.MovesOf(placements) {
		after := NodeOf(p.Play(move))
		ranks[move] = w.rank(&after, 1-guess)
		moves = append(moves, proof.RootMove{Move: move, Lower: -after.upper, Upper: -after.lower})
	}
	slices.SortStableFunc(moves, func(a, b proof.RootMove) int { return ranks[a.Move] - ranks[b.Move] })
	return moves
}

// TestRoot implements [proof.Worker].
func (w *Worker) TestRoot(r *proof.Root, beta int) {
	open := r.Open(beta)
	for i, m := range open {
		w.Enter(0, m.Move, len(open)-i, len(open))
		after := NodeOf(r.Position.Play(m.Move))
		bound := -w.Prove(after, 1-beta)
		if w.Halted {
			return
		}
		if w.Team.OnLemma != nil {
			w.Team.OnLemma(after.lemma(-bound, 1-beta, w.RootEffort()))
		}
		r.Record(m.Move, beta, bound)
		if bound >= beta {
			return
		}
	}
}

// FirstChoice implements [proof.Worker].
func (w *Worker) FirstChoice(p position.Position, beta int) position.Move {
	return w.RootMoves(p, p.Placements(), beta)[0].Move
}

// FirstGuess implements [proof.Worker].
func (w *Worker) FirstGuess(position.Position) int { return 0 }

// CarefulGuess implements [proof.Worker].
func (w *Worker) CarefulGuess(position.Position) int { return 0 }
