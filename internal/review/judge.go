package review

import (
	"cmp"
	"context"
	"math"

	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

const (
	// UsualNodes is the work of one search in a review. A count, unlike a time, gives the same review on any machine.
	UsualNodes = 1_000_000
	// MostNodes is hours of work for each move.
	MostNodes int64 = 1_000_000_000_000
	// proofShare is how many times that work goes into proving a move, once the best one is proved.
	proofShare = 8
	// mistakeLoss is the least loss, in cells, that is a mistake whatever it does to the result.
	mistakeLoss = 2
)

// Verdict sets a move beside the best one. Scores are final margins, in cells for the mover.
type Verdict struct {
	Move      position.Move `json:"move"`
	Score     float64       `json:"score"`
	Best      position.Move `json:"best"`
	BestScore float64       `json:"bestScore"`
	Loss      float64       `json:"loss"`
	// Exact is set when both scores are.
	Exact   bool `json:"exact"`
	Mistake bool `json:"mistake"`
}

// Reviewer judges moves with searches of about so many nodes each.
type Reviewer struct {
	Engine *search.Engine
	Nodes  int64
}

// Judge finds how many cells a move loses.
func (r Reviewer) Judge(ctx context.Context, p position.Position, move position.Move) (Verdict, error) {
	if err := p.Check(move); err != nil {
		return Verdict{}, err
	}
	first, err := analyse(ctx, r.Engine, p, search.Limits{Nodes: r.Nodes}, 1)
	if err != nil {
		return Verdict{}, err
	}
	best := first.Moves[0]
	if best.Move == move {
		return compare(best, best), nil
	}
	if best.Exact {
		proof := r.Engine.Solve(ctx, p, solver.Request{Moves: move.Bit(), MaxNodes: proofShare * uint64(r.Nodes), Guess: int(best.Score)})
		if proof.Exact() {
			return compare(Scored{Move: move, Score: float64(proof.Lower), Exact: true}, best), nil
		}
	}
	// Estimates swing from one depth to the next, so the two must come from one search.
	pair, err := Analyse(ctx, r.Engine, p, search.Limits{Nodes: r.Nodes, Moves: move.Bit() | best.Move.Bit()})
	if err != nil {
		return Verdict{}, err
	}
	if best = pair.Moves[0]; best.Move == move {
		return compare(best, best), nil
	}
	return compare(pair.Moves[1], best), nil
}

func compare(played, best Scored) Verdict {
	v := Verdict{
		Move: played.Move, Score: played.Score, Best: best.Move, BestScore: best.Score,
		Loss: tenths(best.Score - played.Score), Exact: played.Exact && best.Exact,
	}
	if v.Loss == 0 {
		v.Best = v.Move
	}
	changesResult := v.Exact && cmp.Compare(v.Score, 0) != cmp.Compare(v.BestScore, 0)
	v.Mistake = v.Loss >= mistakeLoss || changesResult
	return v
}

// tenths rounds cells as they are shown, so that the figures a reader sees add up. It never gives -0.
func tenths(cells float64) float64 { return float64(int(math.Round(10*cells))) / 10 }
