package review

import (
	"cmp"
	"context"
	"math"

	"example.com/foothold/position"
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
	best := Scored{Move: first.Best, Score: first.BestScore, Exact: first.Exact}
	tried := best
	if move != best.Move {
		lead, err := r.lead(ctx, p, best.Move, move)
		if err != nil {
			return Verdict{}, err
		}
		tried = Scored{Move: move, Score: max(tenths(best.Score-lead), -float64(p.Board().Count()))}
		if best.Exact {
			tried = r.prove(ctx, p, tried, move.Bit(), proofShare*r.Nodes)
		}
		if tried.Score > best.Score {
			tried.Score, tried.Exact = best.Score, false
		}
	}
	v := compare(tried, best)
	if after := p.Play(move); !after.Over() {
		v.Reply = new(r.choose(ctx, after, v.Exact))
	}
	return v, ctx.Err()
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
