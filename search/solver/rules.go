package solver

import "example.com/foothold/position"

type bitboard = position.Bitboard

// rules is a position with no pieces, which stands for its game and size.
type rules struct{ position.Position }

func rulesOf(p position.Position) *rules {
	if p.Turn() != position.Player1 {
		p = p.Swap()
	}
	return &rules{p.WithPieces(0, 0)}
}

// Bounds is the least and the most that the mover's final margin can be.
// It does no search. The two meet well before the end of most games.
func Bounds(p position.Position) (lower, upper int) {
	r := rulesOf(p)
	if p.Game() == position.Towers {
		lower, _ = r.mostInTowers(p.Enemy(), p.Own())
		upper, _ = r.mostInTowers(p.Own(), p.Enemy())
		return -lower, upper
	}
	if p.Own()|p.Enemy() == 0 {
		return 0, 0
	}
	n := node{own: camp{pieces: p.Own()}, enemy: camp{pieces: p.Enemy()}}
	r.boundAbove([]*node{&n})
	r.boundBelow([]*node{&n})
	return n.lower, n.upper
}
