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
	// Lost is the cells that end worse for the mover in Line than in BestLine, and Gained the reverse.
	// A cell that no one takes is worse than its own, and better than the opponent's.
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
	line, end := r.playOut(ctx, p, opening, v.Exact)
	bestLine, bestEnd := line, end
	if v.Best != v.Move {
		bestLine, bestEnd = r.playOut(ctx, p, []position.Move{v.Best}, v.Exact)
	}
	return Explanation{line, bestLine, worseFor(p.Turn(), end, bestEnd), worseFor(p.Turn(), bestEnd, end)}, ctx.Err()
}

// playOut carries a line on to the end of the game, and gives that end too.
func (r Reviewer) playOut(ctx context.Context, p position.Position, line []position.Move, provable bool) ([]position.Move, position.Position) {
	for ply := 0; !p.Over(); ply++ {
		if ply == len(line) {
			line = append(line, r.choose(ctx, p, provable))
		}
		p = p.Play(line[ply])
	}
	return line, p
}

// worseFor is the cells that count less for a side in p than in other.
func worseFor(side position.Side, p, other position.Position) []position.Move {
	set := other.Pieces(side)&^p.Pieces(side) | p.Pieces(side.Other())&^other.Pieces(side.Other())
	cells := []position.Move{}
	for cell := range set.Cells() {
		cells = append(cells, cell)
	}
	return cells
}
