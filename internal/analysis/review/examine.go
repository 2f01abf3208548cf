package review

import (
	"context"
	"math"

	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

const (
	// UsualNodes is the work of one try at a proof. A count, unlike a time, gives the same review on any machine.
	UsualNodes = 1_000_000
	// MostNodes is hours of work for each move.
	MostNodes int64 = 1_000_000_000_000
	// estimateShare divides that work for an estimate, whose nodes cost far more than a proof's.
	estimateShare = 10
	// glanceShare divides it for a move that only illustrates a verdict.
	glanceShare = 200
	// longShotShare divides it for a proof that is likely to need over that many times as much.
	longShotShare = 20
	// proofShare is how many times that work goes into one half of a verdict, once the other is proved.
	proofShare = 8
	// hashSize, in MiB, is fixed because it changes what a count of nodes can prove.
	hashSize = 32
)

// Reviewer judges moves, with work in proportion to Nodes. Each call sets the
// engine's options and clears it, so that its answer depends on its arguments alone.
type Reviewer struct {
	Engine *search.Engine
	Nodes  int64
}

// Finding is what the searches make of one move, before [Reconcile] sets it
// beside the rest of its game. Scores are final margins, in cells for the mover.
type Finding struct {
	Move position.Move `json:"move"`
	// Rival is the best of the other moves, or Move if none can be better.
	Rival position.Move `json:"rival"`
	// Lead is how much better Rival seems than Move. It may be negative.
	Lead float64 `json:"lead"`
	// Estimate is the position's score.
	Estimate float64 `json:"estimate"`
	// BestScore and Score are set if the position's score, or the move's, is proved.
	BestScore *int `json:"bestScore,omitempty"`
	Score     *int `json:"score,omitempty"`
	// Reply is an answer to Move, unless that ends the game.
	Reply *position.Move `json:"reply,omitempty"`
}

func (r Reviewer) reset() error {
	options := search.DefaultOptions()
	options.Hash, options.Seed = hashSize, 1
	if err := r.Engine.SetOptions(options); err != nil {
		return err
	}
	r.Engine.NewGame()
	return nil
}

// Examine makes the searches for one move.
func (r Reviewer) Examine(ctx context.Context, p position.Position, move position.Move) (Finding, error) {
	if err := p.Check(move); err != nil {
		return Finding{}, err
	}
	if err := r.reset(); err != nil {
		return Finding{}, err
	}
	best, err := r.estimate(ctx, p, 0, estimateShare)
	if err != nil {
		return Finding{}, err
	}
	f := Finding{Move: move, Rival: best.Move, Estimate: best.Score}
	// This comes before the proofs, whose table could make one of its two scores exact and the other not.
	if best.Move != move {
		f.Lead, err = r.lead(ctx, p, best.Move, move)
	} else if others := p.Placements() &^ move.Bit(); others != 0 && !best.Exact {
		var rival Scored
		rival, err = r.estimate(ctx, p, others, glanceShare)
		f.Rival, f.Lead = rival.Move, min(0, tenths(rival.Score-best.Score))
	}
	if err != nil {
		return Finding{}, err
	}
	r.proveScores(ctx, p, best, &f)
	if after := p.Play(move); !after.Over() {
		reply := r.choose(ctx, after, f.Score != nil)
		f.Reply = &reply
	}
	return f, ctx.Err()
}

// proveScores tries for both exact scores. Neither is worth much alone, so one that is found buys the other more work.
func (r Reviewer) proveScores(ctx context.Context, p position.Position, best Scored, f *Finding) {
	try := r.tryNodes(p)
	if !best.Exact {
		best = r.prove(ctx, p, best, p.Placements(), try)
	}
	played := Scored{Score: best.Score - max(0, f.Lead)}
	switch {
	case best.Exact && best.Move == f.Move:
		played = best
	case best.Exact:
		played = r.prove(ctx, p, played, f.Move.Bit(), proofShare*r.Nodes)
	default:
		if played = r.prove(ctx, p, played, f.Move.Bit(), try); played.Exact {
			best = r.prove(ctx, p, Scored{Score: played.Score}, p.Placements(), proofShare*r.Nodes)
		}
	}
	if best.Exact {
		f.Rival, f.BestScore = best.Move, new(int(best.Score))
	}
	if played.Exact {
		f.Score = new(int(played.Score))
	}
}

// tryNodes is the work of a first try at a proof. Early in Towers, where nodes cost most,
// a proof is far out of reach unless the position is lopsided, and then a little work finds it.
func (r Reviewer) tryNodes(p position.Position) int64 {
	// A million nodes prove about 54 empty cells, and each further cell trebles the cost.
	cost := 1e6 * math.Pow(3, float64(p.Empty().Count()-54))
	if p.Game() == position.Towers && cost > longShotShare*float64(r.Nodes) {
		return max(1, r.Nodes/longShotShare)
	}
	return r.Nodes
}

// estimate is the best of the moves, or of all if none is given, for a share of the work.
func (r Reviewer) estimate(ctx context.Context, p position.Position, moves position.Bitboard, share int64) (Scored, error) {
	analysis, err := analyse(ctx, r.Engine, p, search.Limits{Nodes: max(1, r.Nodes/share), Moves: moves}, 1)
	if err != nil {
		return Scored{}, err
	}
	return analysis.Moves[0], nil
}

// lead is how much better one placement seems than another. Estimates swing
// from one depth to the next, so the two must come from one search.
func (r Reviewer) lead(ctx context.Context, p position.Position, rival, move position.Move) (float64, error) {
	pair, err := Analyse(ctx, r.Engine, p, search.Limits{Nodes: max(1, r.Nodes/estimateShare), Moves: rival.Bit() | move.Bit()})
	if err != nil {
		return 0, err
	}
	if first, second := pair.Moves[0], pair.Moves[1]; first.Move == rival {
		return tenths(first.Score - second.Score), nil
	}
	return tenths(pair.Moves[1].Score - pair.Moves[0].Score), nil
}

// prove is the best of the moves with its exact score, or the guess if that takes more nodes.
func (r Reviewer) prove(ctx context.Context, p position.Position, guess Scored, moves position.Bitboard, nodes int64) Scored {
	proof := r.Engine.Solve(ctx, p, solver.Request{Moves: moves, MaxNodes: uint64(nodes), Guess: int(math.Round(guess.Score))})
	if !proof.Exact() {
		return guess
	}
	return Scored{Move: proof.Move, Score: float64(proof.Lower), Exact: true}
}

// choose is a good move in an unfinished game, and a perfect one if the position is provable.
func (r Reviewer) choose(ctx context.Context, p position.Position, provable bool) position.Move {
	best, err := r.estimate(ctx, p, 0, glanceShare)
	if err != nil {
		return p.Moves()[0] // The caller finds that ctx has ended.
	}
	if provable && !best.Exact {
		best = r.prove(ctx, p, best, p.Placements(), proofShare*r.Nodes)
	}
	return best.Move
}
