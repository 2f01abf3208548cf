package cotanak

import (
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/proof"
)

// Node is a Çotanak position seen by its mover. It is completed in stages, since most
// nodes are dropped after one or two: boundAbove, boundBelow, then reduce.
//
// The assembly kernels rely on the layout of the fields up to Features.
type Node struct {
	own, enemy camp
	// key decides the final margin, less offset.
	key      proof.Key
	Features Features
	offset   int
	// waits is the mover's waiting moves minus the opponent's. See reduce.
	waits int
	// lower and upper are proved bounds on the final margin.
	lower, upper int
	// mine and theirs are the pieces as they stand, which reduce leaves alone.
	mine, theirs bitboard
	// zones and bucket are the node's places in the table: see table.go.
	zones, bucket *proof.Bucket
	near          proof.Near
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
	// conceded is cells of the ground, half of which the other side can claim whatever this one does.
	conceded bitboard
}

// batch is the nodes that a kernel takes at once. One node may fill several places.
type batch [4]*Node

func batchOf(nodes []*Node) batch {
	last := len(nodes) - 1
	return batch{nodes[0], nodes[min(1, last)], nodes[min(2, last)], nodes[min(3, last)]}
}

func (n *Node) margin() int { return n.own.pieces.Count() - n.enemy.pieces.Count() }

// start sets the pieces.
func (n *Node) start(mine, theirs bitboard, move position.Move) {
	n.own.pieces, n.enemy.pieces, n.mine, n.theirs, n.move = mine, theirs, mine, theirs, move
}

// NodeOf completes the node of a position that has a piece.
func NodeOf(p position.Position) *Node {
	n := new(Node)
	n.start(p.Own(), p.Enemy(), position.NoMove)
	r, only := rules{p}, []*Node{n}
	r.boundAbove(only)
	r.boundBelow(only)
	r.reduce(only)
	return n
}

// pass makes after the complete node in which n's mover has given up its turn. It has no features, and no place
// among the zones: it is never doomed, since a second pass would go round in a circle.
func (r *rules) pass(n, after *Node) {
	after.own, after.enemy, after.mine, after.theirs = n.enemy, n.own, n.theirs, n.mine
	after.key, after.offset, after.waits = proof.Key{A: n.key.B, B: n.key.A}, -n.offset, -n.waits
	cells := r.Board().Count()
	after.lower, after.upper, after.move = after.least(cells), after.most(cells), position.Pass
}

func (r *rules) position(n *Node) position.Position { return r.WithPieces(n.mine, n.theirs) }

func (n *Node) hash() uint64 { return proof.NodeHash(n.mine, n.theirs) }

// contested is the empty cells of a complete node that both sides can reach.
func (n *Node) contested() bitboard { return n.key.A & n.key.B }

// moves is the placements worth trying in a complete node. One wait stands for all.
func (r *rules) moves(n *Node) bitboard {
	if n.waits <= 0 {
		return n.own.moves
	}
	return n.own.moves | (n.mine.Touching() & n.own.pieces &^ n.mine).First().Bit()
}
