package solver

import "example.com/foothold/position"

// rules is a position with no pieces, which stands for its game and size.
type rules struct{ position.Position }

func rulesOf(p position.Position) *rules {
	if p.Turn() != position.Player1 {
		p = p.Swap()
	}
	return &rules{p.WithPieces(0, 0)}
}

func (r *rules) empty(n *node) bitboard { return r.Board() &^ (n.own.pieces | n.enemy.pieces) }

// play starts the nodes that follow n at the front of room, and returns them.
func (r *rules) play(n *node, room []*node) []*node {
	p := r.WithPieces(n.own.pieces, n.enemy.pieces)
	count := 0
	for moves := n.own.moves; moves != 0; moves &= moves - 1 {
		move := moves.First()
		after, child := p.Play(move), room[count]
		child.own.pieces, child.enemy.pieces, child.waits, child.move = after.Own(), after.Enemy(), -n.waits, move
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

// boundAbove sets upper, for nodes of which only the pieces, waits and move are set.
func (r *rules) boundAbove(nodes []*node) {
	if r.Game() == position.Towers {
		r.boundTowersAbove(nodes)
	} else {
		r.boundCotanakAbove(nodes)
	}
}

// boundBelow sets lower.
func (r *rules) boundBelow(nodes []*node) {
	if r.Game() == position.Towers {
		r.boundTowersBelow(nodes)
	} else {
		r.boundCotanakBelow(nodes)
	}
}

// reduce fills the cells that no longer matter, and sets all the other fields.
func (r *rules) reduce(nodes []*node) {
	if r.Game() == position.Towers {
		r.reduceTowers(nodes)
	} else {
		r.reduceCotanak(nodes)
	}
}
