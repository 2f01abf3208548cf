package grade

import (
	"math"
	"math/rand/v2"

	"example.com/foothold/position"
)

// uct is a Monte Carlo tree search whose every part a bug, or a correct bot's taste, can replace.
type uct struct {
	// c is for rewards of 0 to 1. Rewards of -1 to 1 have the effect of halving it.
	c float64
	// next draws the untried move to expand.
	next chooser
	// expandsLate plays out from a leaf once before it gives it children.
	expandsLate bool
	// playout chooses a playout's moves.
	playout chooser
	// urgency ranks the children in selection, and merit those of the root at the end.
	urgency, merit rank
	// credited is the side whose result a node is given: the one that moved into it.
	credited func(sides) position.Side
	// winsDraws, if set, says whether a node takes a draw for a win, or else for a loss.
	winsDraws func(sides) bool
	// overwrites keeps only a node's latest reward, and rewardsLeafAlone gives the nodes above the leaf none.
	overwrites, rewardsLeafAlone bool
	// atPass, if set, ends a playout at a pass, with this margin for the side that must pass.
	atPass func(position.Position) int
	// flat gives children to the root alone.
	flat bool
	// skipsPlayout scores a leaf as it stands.
	skipsPlayout bool
	// treeEndsAtPass gives such a position no children either.
	treeEndsAtPass bool
}

// chooser picks one of some placements, or a pass if there are none.
type chooser func(position.Position, position.Bitboard, *rand.Rand) position.Move

// rank is given c·√(ln N′), which all the children of a node share.
type rank func(child *uctNode, weight float64) float64

// sides are those that moved into a node, that was asked for a move, that moved into the leaf, and that moved last in
// the playout.
type sides struct{ moved, asked, leaf, last position.Side }

type uctNode struct {
	position.Position
	move           position.Move
	visits, reward float64
	untried        position.Bitboard
	// open is set while it has an untried move, which may be a pass.
	open bool
	// place is how many of its siblings are older.
	place int
	// youngest is its latest child, and elder its previous sibling.
	youngest, elder *uctNode
}

func textbookUCT() uct {
	return uct{
		c: math.Sqrt2, next: atRandom, playout: atRandom, urgency: upperBound, merit: visits,
		credited: func(s sides) position.Side { return s.moved },
	}
}

func atRandom(_ position.Position, cells position.Bitboard, random *rand.Rand) position.Move {
	return cells.Random(random)
}

func visits(n *uctNode, _ float64) float64 { return n.visits }
func mean(n *uctNode, _ float64) float64   { return n.reward / n.visits }

func upperBound(n *uctNode, weight float64) float64 {
	return n.reward/n.visits + weight/math.Sqrt(n.visits)
}

// uctTree is the room and the chance for one search after another.
type uctTree struct {
	*uct
	random *rand.Rand
	nodes  []uctNode
	path   []*uctNode
	// rootLogs has √(ln N) by N, which would take a sixth of a search's time to work out.
	rootLogs []float64
	// work counts the playouts of all its searches.
	work int
}

// unsteady changes c by up to a quarter. Which child is next in turn hangs on its last digit, which no two bots share.
func (t *uctTree) unsteady(u *uct) { u.c *= 0.8 + 0.45*t.random.Float64() }

// search gives the moves that tie for the best after so many playouts. The position must have a placement.
func (t *uctTree) search(u *uct, p position.Position, playouts int) (best position.Bitboard) {
	if cap(t.nodes) <= playouts {
		t.nodes = make([]uctNode, 0, playouts+1)
	}
	t.uct, t.nodes, t.work = u, t.nodes[:0], t.work+playouts
	root := t.add(p, position.NoMove)
	for range playouts {
		t.backUp(t.simulate(t.descend(root).Position))
	}
	weight := t.weight(root)
	highest := t.merit(t.highest(root, t.merit), weight)
	for child := root.youngest; child != nil; child = child.elder {
		if t.merit(child, weight) == highest {
			best |= child.move.Bit()
		}
	}
	return best
}

func (t *uctTree) add(p position.Position, move position.Move) *uctNode {
	own := p.Placements()
	open := own != 0 || !t.treeEndsAtPass && !p.Over()
	t.nodes = append(t.nodes, uctNode{Position: p, move: move, untried: own, open: open})
	return &t.nodes[len(t.nodes)-1]
}

// descend selects and expands.
func (t *uctTree) descend(n *uctNode) *uctNode {
	t.path = append(t.path[:0], n)
	for !n.open && n.youngest != nil {
		n = t.highest(n, t.urgency)
		t.path = append(t.path, n)
	}
	if !n.open || t.expandsLate && n.visits < 2 || t.flat && len(t.path) > 1 {
		return n
	}
	move := t.next(n.Position, n.untried, t.random)
	n.untried &^= move.Bit()
	n.open = n.untried != 0
	child := t.add(n.Play(move), move)
	if n.youngest != nil {
		child.place = n.youngest.place + 1
	}
	child.elder, n.youngest = n.youngest, child
	t.path = append(t.path, child)
	return child
}

func (t *uctTree) weight(parent *uctNode) float64 {
	for len(t.rootLogs) <= int(parent.visits) {
		t.rootLogs = append(t.rootLogs, math.Sqrt(math.Log(float64(len(t.rootLogs)))))
	}
	return t.c * t.rootLogs[int(parent.visits)]
}

// highest is the eldest of the children that rank highest.
func (t *uctTree) highest(parent *uctNode, by rank) (best *uctNode) {
	if parent.youngest.elder == nil {
		return parent.youngest
	}
	weight, highest := t.weight(parent), math.Inf(-1)
	for child := parent.youngest; child != nil; child = child.elder {
		if value := by(child, weight); value >= highest {
			best, highest = child, value
		}
	}
	return best
}

// simulate gives a playout's margin, and whose it is.
func (t *uctTree) simulate(p position.Position) (margin int, side position.Side) {
	for {
		own := p.Placements()
		switch {
		case t.skipsPlayout, own == 0 && p.Over():
			return p.Margin(), p.Turn()
		case own != 0:
			p = p.Play(t.playout(p, own, t.random))
		case t.atPass != nil:
			return t.atPass(p), p.Turn()
		default:
			p = p.Swap()
		}
	}
}

func (t *uctTree) backUp(margin int, side position.Side) {
	reward := float64(1+signOf(margin)) / 2
	who := sides{asked: t.path[0].Turn(), leaf: t.path[len(t.path)-1].Turn().Other(), last: side.Other()}
	for i, n := range t.path {
		n.visits++
		who.moved = n.Turn().Other()
		if t.overwrites {
			n.reward = 0
		}
		switch {
		case t.rewardsLeafAlone && i < len(t.path)-1:
		case margin == 0 && t.winsDraws != nil:
			if t.winsDraws(who) {
				n.reward++
			}
		case t.credited(who) == side:
			n.reward += reward
		default:
			n.reward += 1 - reward
		}
	}
}
