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
	// bucket is the node's place in the table, and rank its place among its siblings.
	bucket *proof.Bucket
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

// decide is the bound that settles a test against beta, if the node has one.
func (n *Node) decide(beta int) (bound int, decided bool) {
	if n.lower >= beta {
		return n.lower, true
	}
	return n.upper, n.upper < beta
}

// NodeOf completes the node of a position that has a piece.
func NodeOf(p position.Position) Node {
	n := Node{own: camp{pieces: p.Own()}, enemy: camp{pieces: p.Enemy()}}
	r, only := rules{p}, []*Node{&n}
	r.boundAbove(only)
	r.boundBelow(only)
	r.reduce(only)
	return n
}

func (r *rules) empty(n *Node) bitboard { return r.Board() &^ (n.own.pieces | n.enemy.pieces) }

// play starts the nodes that follow n at the front of room, and returns them.
func (r *rules) play(n *Node, room []*Node) []*Node {
	p := r.WithPieces(n.own.pieces, n.enemy.pieces)
	count := 0
	for moves := n.own.moves; moves != 0; moves &= moves - 1 {
		move := moves.First()
		after, child := p.Play(move), room[count]
		child.own.pieces, child.enemy.pieces = after.Own(), after.Enemy()
		child.waits, child.move = -n.waits, move
		count++
	}
	if n.waits > 0 || count == 0 {
		child := room[count]
		child.own.pieces, child.enemy.pieces, child.waits, child.move = p.Enemy(), p.Own(), -n.waits, position.Pass
		if n.waits > 0 {
			child.waits++
		}
		count++
	}
	return room[:count]
}
