package cotanak

import (
	"math"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
	"example.com/foothold/search/solver/internal/proof"
)

// Frame is one ply's working space, allocated once.
type Frame struct {
	Test
	ply int
	// steady is explained at steadyPlies.
	steady bool
	refutation
	// hopeless is the moves that a bound or the table refutes. The ranking has the others.
	hopeless bitboard
	cost.Ranking
	// sizes is each move's [cost.Forecast.Size].
	sizes [64]int32
	// winner is the move that reached beta, if one did, and afterWinner the mover's outcome after it.
	winner      position.Move
	afterWinner outcome

	// children is by move, and list has those in hand.
	children [position.Pass + 1]Node
	list     [64]*Node
}

// frame is made when a line first gets so long.
func (w *Worker) frame(ply int, t Test) *Frame {
	f := w.frames[ply]
	if f == nil {
		f = &Frame{ply: ply}
		w.frames[ply] = f
	}
	f.Test, f.steady = t, ply < steadyPlies && w.Team.OnLemma != nil
	return f
}

// expand settles a test if a bound or the table shows that one of the moves wins. Otherwise it leaves them ranked.
func (w *Worker) expand(f *Frame, moves bitboard) (win outcome, found bool) {
	// Most nodes end at once, by a move that has won lately.
	likely := moves
	if !f.doomed {
		likely &= w.memory.favourites(f)
	}
	children := f.list[:0]
	for _, cells := range [...]bitboard{likely, moves &^ likely} {
		first := len(children)
		children = w.play(f, cells, children)
		if win, found = w.winAtOnce(f, children[first:]); found {
			return win, true
		}
	}
	w.rules.boundBelow(children)
	open := children[:0]
	for _, child := range children {
		if -child.lower >= f.beta {
			open = append(open, child)
		}
	}
	w.rules.reduce(open)
	for _, child := range open {
		child.bucket = w.bucket(child)
		proof.Prefetch(child.bucket)
	}
	// Ranking comes first to give the buckets time to arrive.
	for _, child := range open {
		w.describe(f, child)
		f.set(child.move, w.Quick(f, child.move))
	}
	f.Moves = 0
	for _, child := range open {
		known, settled := w.recallExact(child, 1-f.beta)
		if !settled {
			f.Moves |= child.move.Bit()
		} else if -known.bound >= f.beta {
			f.winner, f.afterWinner = child.move, known.negated()
			return f.afterWinner, true
		}
	}
	f.hopeless = moves &^ f.Moves
	w.shortlist(f)
	return outcome{}, false
}

// play starts the nodes after some moves, and adds them to a list.
func (w *Worker) play(f *Frame, moves bitboard, children []*Node) []*Node {
	p := w.rules.position(f.node)
	w.Nodes += uint64(moves.Count())
	for ; moves != 0; moves &= moves - 1 {
		move := moves.First()
		after, child := p.Play(move), &f.children[move]
		child.start(after.Own(), after.Enemy(), move)
		child.zones = w.Table.ZoneBucket(child.theirs)
		proof.Prefetch(child.zones)
		children = append(children, child)
	}
	return children
}

// winAtOnce picks, of the moves that a bound or else a zone shows to win, the one whose proof is least in the way.
func (w *Worker) winAtOnce(f *Frame, children []*Node) (win outcome, found bool) {
	r, least := &w.rules, math.MaxInt
	offer := func(move position.Move, after outcome) {
		o := r.winBy(f.node, move, after)
		price := 4*(o.pinned&^f.node.theirs).Count() + 8*(o.pinned&f.wanted).Count() - o.bound
		if price < least {
			least, win, found, f.winner, f.afterWinner = price, o, true, move, after
		}
	}
	r.boundAbove(children)
	for _, child := range children {
		if -child.upper >= f.beta {
			offer(child.move, r.siege(child.theirs, child.mine, &child.own, f.beta, 0, f.wanted))
		}
	}
	if found {
		return win, true
	}
	for _, child := range children {
		if known, ok := w.recallZone(child, 1-f.beta); ok {
			offer(child.move, known.negated())
		}
	}
	return win, found
}
