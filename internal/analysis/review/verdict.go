package review

import (
	"cmp"
	"context"
	"math"

	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

// mistakeLoss is the least loss, in cells, that is a mistake whatever it does to the result.
const mistakeLoss = 2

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
	// Reply is the best answer to the move, unless that ends the game.
	Reply *position.Move `json:"reply,omitempty"`
	// Opening marks a move that was given to the players, and so is no one's.
	Opening bool `json:"opening,omitempty"`
}

// Retry judges another move in a position that has a verdict, on that verdict's
// scale: the best score stands, and the two moves that it names keep theirs.
func (r Reviewer) Retry(ctx context.Context, p position.Position, first Verdict, move position.Move) (Verdict, error) {
	if err := cmp.Or(p.Check(move), p.Check(first.Best), r.reset()); err != nil {
		return Verdict{}, err
	}
	if move == first.Move {
		return first, nil
	}
	w := &work{Reviewer: r, allowed: proofUnits * r.Nodes}
	best := Scored{Move: first.Best, Score: first.BestScore, Exact: first.Exact}
	tried := best
	if move != best.Move {
		tried = w.score(ctx, p, move, best)
	}
	v := compare(tried, best)
	if after := p.Play(move); !after.Over() {
		v.Reply = new(w.choose(ctx, after, tried).Move)
	}
	return v, ctx.Err()
}

// score is a move's, and never above the best one's.
func (w *work) score(ctx context.Context, p position.Position, move position.Move, best Scored) Scored {
	if best.Exact {
		proof := w.ask(ctx, p, solver.Request{Moves: move.Bit(), Guess: int(best.Score)}, w.allowed)
		if proof.Exact() && float64(proof.Lower) <= best.Score {
			return Scored{Move: move, Score: float64(proof.Lower), Exact: true}
		}
	}
	score := tenths(best.Score - max(0, w.lead(ctx, p, best.Move, move)))
	return Scored{Move: move, Score: max(score, -float64(p.Board().Count()))}
}

func compare(played, best Scored) Verdict {
	v := Verdict{
		Move: played.Move, Score: played.Score, Best: best.Move, BestScore: best.Score,
		Loss: tenths(best.Score - played.Score), Exact: played.Exact && best.Exact,
	}
	if v.Loss == 0 {
		v.Best = v.Move
	}
	v.Mistake = isMistake(v.Score, v.BestScore, v.Exact)
	return v
}

func isMistake(played, best float64, proved bool) bool {
	return tenths(best-played) >= mistakeLoss || proved && cmp.Compare(played, 0) < cmp.Compare(best, 0)
}

// tenths rounds cells as they are shown, so that the figures a reader sees add up. It never gives -0.
func tenths(cells float64) float64 { return float64(int(math.Round(10*cells))) / 10 }
