package review

import (
	"context"

	"example.com/foothold/position"
	"example.com/foothold/search"
)

// These divide a unit of work, since an estimate's nodes cost more than a proof's.
const (
	// rivalShare is for choosing the move to hold another against, and estimateShare for scoring the two.
	rivalShare    = 20
	estimateShare = 20
	// confirmShare is for scoring them again, when one seems a mistake.
	confirmShare = 3
	// glanceShare is for a move that only illustrates a verdict.
	glanceShare = 40
)

// A first lead of suspectLead gets the deeper search, and that confirms a mistake if it finds clearLead.
const suspectLead, clearLead = 1.2, 1.7

// scores are those of the best few moves. No proof is tried, so that all of them are on one scale.
func (r Reviewer) scores(
	ctx context.Context, p position.Position, moves position.Bitboard, lines int, nodes int64,
) []Scored {
	limits := search.Limits{Nodes: max(1, nodes), Moves: moves, Depth: max(1, p.Empty().Count()-1)}
	// The options are valid, the first iteration always finishes, and the caller looks at ctx.
	analysis, _ := analyse(ctx, r.Engine, p, limits, lines)
	return analysis.Moves
}

// estimate is the best of the moves, or of all if none is given.
func (r Reviewer) estimate(ctx context.Context, p position.Position, moves position.Bitboard, nodes int64) Scored {
	return r.scores(ctx, p, moves, 1, nodes)[0]
}

// lead is how much better one placement seems than another. It is as large
// as a mistake only if two searches find it so, the second much the deeper.
func (r Reviewer) lead(ctx context.Context, p position.Position, rival, move position.Move) float64 {
	lead := r.difference(ctx, p, rival, move, r.Nodes/estimateShare)
	if lead < suspectLead {
		return lead
	}
	lead = r.difference(ctx, p, rival, move, r.Nodes/confirmShare)
	if lead < clearLead {
		return lead
	}
	return max(lead, mistakeLoss) // A true loss is a whole number of cells.
}

// difference takes both scores from one search, since estimates swing from one depth to the next.
func (r Reviewer) difference(
	ctx context.Context, p position.Position, rival, move position.Move, nodes int64,
) float64 {
	pair := r.scores(ctx, p, rival.Bit()|move.Bit(), 2, nodes)
	if pair[0].Move == rival {
		return tenths(pair[0].Score - pair[1].Score)
	}
	return tenths(pair[1].Score - pair[0].Score)
}
