package cotanak

import (
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
)

// A piece can harm its own side in Çotanak, so a zone cannot simply give cells away. Instead a proof pins the cells
// that it depends on. It holds wherever the winner has the same pieces and the pinned cells are the same, with each
// other cell empty or the loser's. The rules below pin enough that, in all those positions, each move of the proof is
// legal and captures alike.
//
// A loser's move on a cell that is not pinned is then just a pass. So a proof that leaves any cell out must also
// refute a pass, and that refutes all such moves at once. Where the loser would gain by passing, everything is pinned.

// outcome is a test's result. The bound is from below if it reaches beta, and otherwise from above.
type outcome struct {
	bound  int
	pinned bitboard
}

// everything is pinned by a proof that holds for the position's key alone.
const everything = ^bitboard(0)

func (o outcome) negated() outcome { return outcome{-o.bound, o.pinned} }

// zoneOf takes the winner's outcome, and outcomeOf gives it back.
func (r *rules) zoneOf(o outcome, winner, loser bitboard) proof.Zone {
	return proof.Zone{Bound: o.bound, Free: r.Board() &^ winner &^ (o.pinned &^ loser), Held: o.pinned & loser}
}

func (r *rules) outcomeOf(z proof.Zone, winner bitboard) outcome {
	return outcome{z.Bound, r.Board()&^winner&^z.Free | z.Held}
}

// siege is the winner's outcome when the loser's attack, as besiege found it, shows that beta is reached.
// first is 1 if the winner is to move.
//
// It pins what is behind the wall, the cells from which a gate could be threatened,
// and the pieces that stand where a weak piece could otherwise be struck from.
func (r *rules) siege(winner, loser bitboard, attack *camp, beta, first int, wanted bitboard) outcome {
	open := r.Board() &^ winner
	wall, behind := winner&^attack.ground, open&^attack.ground
	braced, gates := wall.TouchingTwice(), attack.ground.Touching()&behind
	o := outcome{bound: r.Board().Count() - 2*attack.ground.Count()}
	o.pinned = behind | gates.Touching() | (wall&^braced).Touching()&loser
	if o.bound < beta {
		// It claims no more of the conceded cells than it needs, and those that are least in the way.
		claimed, split, exposed := (beta-o.bound+1)/2, attack.conceded, wanted|loser.Touching()
		picked, left := bitboard(0), 2*claimed-first
		for _, cells := range [...]bitboard{o.pinned, braced &^ exposed, ^exposed, ^wanted, everything} {
			for cells &= split &^ picked; cells != 0 && left > 0; cells &= cells - 1 {
				picked, left = picked|cells&-cells, left-1
			}
		}
		o = outcome{o.bound + 2*claimed, o.pinned | picked | (picked&^braced).Touching()&loser}
	}
	o.pinned &= open
	return o
}

// winBy turns the mover's outcome after a move into that before it.
func (r *rules) winBy(n *Node, move position.Move, after outcome) outcome {
	if after.pinned == everything {
		return after
	}
	cell := move.Bit()
	after.pinned |= cell
	if n.mine.TouchingTwice()&cell != 0 {
		// The piece that is taken must stay weak, and none before it in reading order may become so.
		taken := r.position(n).Captured(move)
		earlier := cell.Touching() &^ n.mine & (taken - 1)
		after.pinned |= taken | (taken.Touching()|earlier)&^n.theirs | (earlier&n.theirs).Touching()&n.theirs
	}
	after.pinned &= r.Board() &^ n.mine
	return after
}

// threats is the cells beside the opponent's weak pieces, and those of them where the mover would capture.
func (r *rules) threats(n *Node) (beside, strikes bitboard) {
	beside = (n.theirs &^ n.theirs.TouchingTwice()).Touching() & r.Board() &^ n.theirs
	return beside, beside &^ n.mine & n.mine.TouchingTwice()
}

// refutation gathers the proofs that a node's moves fail.
type refutation struct {
	loss outcome
	// needed is the cells on which a placement is not known to be as bad as a pass. Nor is any of the strikes.
	needed, strikes, tried bitboard
	// passed is set once a pass has been tried, or need not be.
	passed bool
}

func (r *rules) newRefutation(n *Node) refutation {
	_, strikes := r.threats(n)
	return refutation{loss: outcome{bound: -proof.Unbounded}, needed: everything, strikes: strikes}
}

func (f *refutation) unrefuted() bitboard { return (f.needed | f.strikes) &^ f.tried }

// add takes in the outcome after a move that fails. A proof that does not pin the move also refutes a pass.
func (f *refutation) add(move position.Move, after outcome) {
	f.loss = outcome{max(f.loss.bound, after.bound), f.loss.pinned | after.pinned}
	f.tried |= move.Bit()
	if after.pinned != everything && move.Bit()&(after.pinned|f.strikes) == 0 {
		f.needed &= after.pinned
		f.passed = true
	}
}

// close pins enough more that the loser has no placement or capture that is not refuted.
func (r *rules) close(n *Node, f *refutation) outcome {
	pinned, open := f.loss.pinned, r.Board()&^n.theirs
	empty, legal := open&^n.mine, n.mine.Touching()
	if pinned == everything || f.needed == everything || empty&legal&f.unrefuted() != 0 {
		return outcome{f.loss.bound, everything}
	}
	beside, strikes := r.threats(n)
	pinned |= (f.needed & empty &^ legal).Touching() | (beside|strikes.Touching())&n.mine
	// These would become strikes if the loser had their free neighbours.
	couldStrike := beside & empty &^ strikes & (open &^ (pinned & empty)).TouchingTwice()
	return outcome{f.loss.bound, (pinned | couldStrike.Touching()&empty) & open}
}
