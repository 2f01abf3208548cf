package solver

import "example.com/foothold/position"

type bitboard = position.Bitboard

// node is a position seen by its mover. It is completed in stages, since most
// nodes are dropped after one or two: boundAbove, boundBelow, then reduce.
//
// The assembly kernels rely on the layout of the fields up to features.
type node struct {
	own, enemy camp
	// key decides the final margin, less offset.
	key      key
	features features
	offset   int
	// waits is the mover's waiting moves minus the opponent's. See reduceCotanak.
	waits int
	// lower and upper are proved bounds on the final margin.
	lower, upper int
	// bucket is the node's place in the table, and rank its place among its siblings.
	bucket *bucket
	rank   int
	// move led here.
	move position.Move
}

// camp is one side of a node.
type camp struct {
	// pieces includes, after reduce, the empty cells that are as good as filled.
	pieces bitboard
	// moves is the placements worth trying.
	moves bitboard
	// ground is every cell that the side may yet hold.
	ground bitboard
	// conceded is the cells that the other side can claim whatever this one does:
	// all of them in Towers, and half of them in Çotanak.
	conceded bitboard
}

// batch is the nodes that a kernel takes at once. One node may fill several places.
type batch [4]*node

func batchOf(nodes []*node) batch {
	last := len(nodes) - 1
	return batch{nodes[0], nodes[min(1, last)], nodes[min(2, last)], nodes[min(3, last)]}
}

func (n *node) margin() int { return n.own.pieces.Count() - n.enemy.pieces.Count() }

// decide is the bound that settles a test against beta, if the node has one.
func (n *node) decide(beta int) (bound int, decided bool) {
	if n.lower >= beta {
		return n.lower, true
	}
	return n.upper, n.upper < beta
}

// Bounds is the least and the most that the mover's final margin can be.
// It does no search. The two meet well before the end of most games.
func Bounds(p position.Position) (lower, upper int) {
	if p.Own()|p.Enemy() == 0 {
		return 0, 0
	}
	r, n := rulesOf(p), node{own: camp{pieces: p.Own()}, enemy: camp{pieces: p.Enemy()}}
	r.boundAbove([]*node{&n})
	r.boundBelow([]*node{&n})
	return n.lower, n.upper
}

// nodeOf completes the node of a position that has a piece.
func nodeOf(p position.Position) node {
	n := node{own: camp{pieces: p.Own()}, enemy: camp{pieces: p.Enemy()}}
	r, only := rulesOf(p), []*node{&n}
	r.boundAbove(only)
	r.boundBelow(only)
	r.reduce(only)
	return n
}
