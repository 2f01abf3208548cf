package solver

import "example.com/foothold/position"

type bitboard = position.Bitboard

// cellValue is one cell of margin in an estimate.
const cellValue = 64

// node is a position reduced to what is still undecided, seen by its mover.
type node struct {
	// The pieces include empty cells that are as good as filled.
	own, enemy bitboard
	// waits is the mover's waiting moves minus the opponent's. See settleCotanak.
	waits int
	// moves is the placements worth trying.
	moves bitboard
	// key decides the final margin, less offset.
	key    key
	offset int
	// lower and upper are proved bounds on the final margin.
	lower, upper int
	// estimate orders moves, and proves nothing.
	estimate int
	// move led here.
	move position.Move
}

// rules is a position with no pieces, which stands for its game and size.
type rules struct{ position.Position }

func rulesOf(p position.Position) rules {
	if p.Turn() != position.Player1 {
		p = p.Swap()
	}
	return rules{p.WithPieces(0, 0)}
}

// Bounds is the least and the most that the mover's final margin can be.
// It does no search. The two meet well before the end of most games.
func Bounds(p position.Position) (lower, upper int) {
	n := nodeOf(p)
	return n.lower, n.upper
}

func nodeOf(p position.Position) node {
	if p.Own()|p.Enemy() == 0 {
		return node{}
	}
	nodes := [1]node{{own: p.Own(), enemy: p.Enemy()}}
	rulesOf(p).settle(nodes[:])
	return nodes[0]
}

// settle completes nodes of which only the pieces and waits are set.
func (r rules) settle(nodes []node) {
	if r.Game() == position.Towers {
		r.settleTowers(nodes)
	} else {
		r.settleCotanak(nodes)
	}
}

// expand writes the nodes that follow n to the start of room, and returns them.
func (r rules) expand(n *node, room []node) []node {
	p := r.WithPieces(n.own, n.enemy)
	count := 0
	for moves := n.moves; moves != 0; moves &= moves - 1 {
		move := moves.First()
		after, child := p.Play(move), &room[count]
		child.own, child.enemy, child.waits, child.move = after.Own(), after.Enemy(), -n.waits, move
		count++
	}
	if n.waits > 0 || count == 0 {
		room[count] = node{own: n.enemy, enemy: n.own, waits: -n.waits, move: position.Pass}
		if n.waits > 0 {
			room[count].waits++
		}
		count++
	}
	r.settle(room[:count])
	return room[:count]
}
