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
	// UsualNodes is the work of one try at proving a position's best move. A count, unlike a time, gives the same review on any machine.
	UsualNodes = 1_000_000
	// MostNodes is hours of work for each move.
	MostNodes int64 = 1_000_000_000_000
	// estimateShare divides that work for an estimate, whose nodes cost far more than a proof's.
	estimateShare = 10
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

// Reviewer judges moves, with work in proportion to Nodes.
type Reviewer struct {
	Engine *search.Engine
	Nodes  int64
}

// Judge finds how many cells a move loses.
func (r Reviewer) Judge(ctx context.Context, p position.Position, move position.Move) (Verdict, error) {
	if err := p.Check(move); err != nil {
		return Verdict{}, err
	}
	look := search.Limits{Nodes: max(1, r.Nodes/estimateShare)}
	first, err := analyse(ctx, r.Engine, p, look, 1)
	if err != nil {
		return Verdict{}, err
	}
	best := first.Moves[0]
	if !best.Exact {
		best = r.prove(ctx, p, best, p.Placements(), r.Nodes)
	}
	if best.Move == move {
		return compare(best, best), ctx.Err()
	}
	if best.Exact {
		if played := r.prove(ctx, p, Scored{Score: best.Score}, move.Bit(), proofShare*r.Nodes); played.Exact {
			return compare(played, best), nil
		}
	}
	look.Moves = move.Bit() | best.Move.Bit()
	// Estimates swing from one depth to the next, so the two must come from one search.
	pair, err := Analyse(ctx, r.Engine, p, look)
	if err != nil {
		return Verdict{}, err
	}
	if best = pair.Moves[0]; best.Move == move {
		return compare(best, best), nil
	}
	return compare(pair.Moves[1], best), nil
}

// prove is the best of the moves with its exact score, or the guess if that takes more nodes.
func (r Reviewer) prove(ctx context.Context, p position.Position, guess Scored, moves position.Bitboard, nodes int64) Scored {
	proof := r.Engine.Solve(ctx, p, solver.Request{Moves: moves, MaxNodes: uint64(nodes), Guess: int(math.Round(guess.Score))})
	if !proof.Exact() {
		return guess
	}
	return Scored{Move: proof.Move, Score: float64(proof.Lower), Exact: true}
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
