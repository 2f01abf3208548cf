package review

import (
	"cmp"
	"context"
	"math"

	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

const (
	// briefProofShare divides a unit of work for a try at a proof, at each move of an estimated line.
	briefProofShare = 20
	// mostGained bounds the cells that an estimate lists. Two quick games that differ all over the board show nothing.
	mostGained = 6
)

// Explanation sets the game after a move beside the game after the best one.
type Explanation struct {
	// Line is the move, its reply and good play to the end. BestLine is the same for the best move.
	// If their ends would not bear the verdict out, they have only the moves that it names, and no cells are listed.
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
	named := Explanation{[]position.Move{v.Move}, []position.Move{v.Best}, []position.Move{}, []position.Move{}}
	if v.Reply != nil && p.Play(v.Move).IsLegal(*v.Reply) {
		named.Line = append(named.Line, *v.Reply)
	}
	line, end := r.playOut(ctx, p, named.Line, Scored{Score: v.Score, Exact: v.Exact})
	bestLine, bestEnd := line, end
	if v.Best != v.Move {
		bestLine, bestEnd = r.playOut(ctx, p, named.BestLine, Scored{Score: v.BestScore, Exact: v.Exact})
	}
	side := p.Turn()
	if !v.agreesWith(float64(end.MarginOf(side)), float64(bestEnd.MarginOf(side))) {
		return named, ctx.Err()
	}
	e := Explanation{line, bestLine, worseFor(side, end, bestEnd), worseFor(side, bestEnd, end)}
	if !v.Exact && len(e.Gained) > mostGained {
		e.Lost, e.Gained = named.Lost, named.Gained
	}
	return e, ctx.Err()
}

// agreesWith reports whether two final margins bear the verdict out. An estimated loss may be a cell out.
func (v Verdict) agreesWith(played, best float64) bool {
	if v.Exact {
		return played == v.Score && best == v.BestScore
	}
	loss := best - played
	return (loss > 0) == (v.Loss > 0) && math.Abs(loss-v.Loss) <= 1 && v.Mistake == isMistake(played, best, false)
}

// playOut carries a line on to the end of the game, and gives that end too. last has its first move's score.
func (r Reviewer) playOut(
	ctx context.Context, p position.Position, line []position.Move, last Scored,
) ([]position.Move, position.Position) {
	w := &work{Reviewer: r, allowed: proofUnits * r.Nodes}
	p = p.Play(line[0])
	for ply := 1; !p.Over(); ply++ {
		if ply < len(line) {
			last.Score = -last.Score
		} else {
			last = w.choose(ctx, p, last)
			line = append(line, last.Move)
		}
		p = p.Play(line[ply])
	}
	return line, p
}

// choose is a good answer to the last move, and a perfect one if that move's score is exact.
func (w *work) choose(ctx context.Context, p position.Position, last Scored) Scored {
	f, margin := lookUp(p), int(math.Round(-last.Score))
	if last.Exact && (f.Lower < margin || !f.Sure) {
		result := w.ask(ctx, p, solver.Request{AtLeast: &margin, Guess: margin}, w.allowed)
		f = Finding{Lower: result.Lower, Rival: result.Move}
	}
	if last.Exact && f.Lower >= margin {
		return Scored{Move: f.Rival, Score: float64(margin), Exact: true}
	}
	f = w.solve(ctx, p, margin, w.Nodes/briefProofShare)
	if f.settled() {
		return Scored{Move: f.Rival, Score: float64(f.Lower), Exact: true}
	}
	return w.estimate(ctx, p, 0, w.Nodes/glanceShare)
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
