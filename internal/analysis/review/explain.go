package review

import (
	"cmp"
	"context"

	"example.com/foothold/position"
)

// Explanation sets the game after a move beside the game after the best one.
type Explanation struct {
	// Line is the move, its reply and good play to the end. BestLine is the same for the best move.
	Line     []position.Move `json:"line"`
	BestLine []position.Move `json:"bestLine"`
	// Lost is the cells that the mover holds at the end of BestLine but not of Line, and Gained the reverse.
	Lost   []position.Move `json:"lost"`
	Gained []position.Move `json:"gained"`
}

// Explain plays out a verdict on p. The play is perfect if the verdict is exact, and quick if not.
func (r Reviewer) Explain(ctx context.Context, p position.Position, v Verdict) (Explanation, error) {
	if err := cmp.Or(p.Check(v.Move), p.Check(v.Best), r.reset()); err != nil {
		return Explanation{}, err
	}
	opening := []position.Move{v.Move}
	if v.Reply != nil && p.Play(v.Move).IsLegal(*v.Reply) {
		opening = append(opening, *v.Reply)
	}
	line, held := r.playOut(ctx, p, opening, v.Exact)
	bestLine, bestHeld := line, held
	if v.Best != v.Move {
		bestLine, bestHeld = r.playOut(ctx, p, []position.Move{v.Best}, v.Exact)
	}
	return Explanation{line, bestLine, cellsOf(bestHeld &^ held), cellsOf(held &^ bestHeld)}, ctx.Err()
}

// playOut carries a line on to the end of the game, and gives the cells that p's mover then holds.
func (r Reviewer) playOut(ctx context.Context, p position.Position, line []position.Move, provable bool) ([]position.Move, position.Bitboard) {
	mover := p.Turn()
	for ply := 0; !p.Over(); ply++ {
		if ply == len(line) {
			line = append(line, r.choose(ctx, p, provable))
		}
		p = p.Play(line[ply])
	}
	return line, p.Pieces(mover)
}

func cellsOf(set position.Bitboard) []position.Move {
	cells := []position.Move{}
	for cell := range set.Cells() {
		cells = append(cells, cell)
	}
	return cells
}
