package search

import (
	"cmp"
	"slices"

	"example.com/foothold/position"
)

// infinity is beyond every score, and fits the table's 16 bits.
const infinity = 30000

// rootMove is a move to choose from, and what is known about it.
type rootMove struct {
	move position.Move
	// score is -infinity for a move known only to be outside the lines asked for.
	score int
	// bias is a weak level's misjudgement of the move.
	bias   int
	proven bool
	line   []position.Move
}

// rootMoves lists the legal moves among those allowed, or all if that leaves none.
func rootMoves(p position.Position, allowed position.Bitboard) []rootMove {
	cells := p.Placements()
	if cells == 0 {
		return []rootMove{{move: position.Pass, line: []position.Move{position.Pass}}}
	}
	if cells&allowed != 0 {
		cells &= allowed
	}
	moves := make([]rootMove, 0, cells.Count())
	lines := slices.AppendSeq(make([]position.Move, 0, cells.Count()), cells.Cells())
	for i, move := range lines {
		moves = append(moves, rootMove{move: move, line: lines[i : i+1 : i+1]})
	}
	return moves
}

// appeal is what the moves are ranked by.
func (m rootMove) appeal() int { return m.score + m.bias }

// rank sorts the best first. Equals keep their order.
func rank(moves []rootMove) {
	slices.SortStableFunc(moves, func(a, b rootMove) int { return cmp.Compare(b.appeal(), a.appeal()) })
}

// resultOf reports the first of the ranked moves.
func resultOf(moves []rootMove, multiPV int, b *budget) Result {
	lines := make([]Line, min(multiPV, len(moves)))
	for i := range lines {
		lines[i] = Line{Score: moves[i].score, Proven: moves[i].proven, Moves: slices.Clone(moves[i].line)}
	}
	depth := int(b.depth.Load())
	return Result{Move: moves[0].move, Lines: lines, Depth: depth, SelDepth: depth, Nodes: b.nodes.Load(), Elapsed: b.elapsed()}
}

// variation is the best play found from a node.
type variation struct {
	length uint8
	moves  [maxDepth]position.Move
}

// set makes v a move and then the rest.
func (v *variation) set(move position.Move, rest *variation) {
	v.moves[0] = move
	v.length = 1 + uint8(copy(v.moves[1:], rest.moves[:rest.length]))
}

// after is a new line: the move, and then v.
func (v *variation) after(move position.Move) []position.Move {
	return append(append(make([]position.Move, 0, 1+v.length), move), v.moves[:v.length]...)
}
