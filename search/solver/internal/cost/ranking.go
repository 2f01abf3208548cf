package cost

import (
	"cmp"
	"math"

	"example.com/foothold/position"
)

type bitboard = position.Bitboard

// Ranking is the order of a node's moves. Ever fewer of them get ever closer looks.
type Ranking struct {
	// Moves is the placements to try. The network has ranked the Shortlist, and a lookahead the Finalists.
	Moves, Shortlist, Finalists bitboard
	// Ranks and Odds are by move. The odds are those of its failing, as a logarithm.
	Ranks, Odds [64]int32
}

// Ranked gives the trainer the ranking that a game's frame embeds.
func (r *Ranking) Ranked() *Ranking { return r }

// Set ranks a move by its forecast.
func (r *Ranking) Set(move position.Move, f Forecast, caution int32) {
	r.Ranks[move&63], r.Odds[move&63] = f.Rank(caution), f.Odds
}

// Best is the move to try first. Ranks from a closer look come before the others, and moves put off come last.
func (r *Ranking) Best(moves, putOff bitboard) position.Move {
	moves = cmp.Or(moves&^putOff, moves)
	least := int64(math.MaxInt64)
	for moves = cmp.Or(moves&r.Finalists, moves&r.Shortlist, moves); moves != 0; moves &= moves - 1 {
		least = min(least, int64(r.Ranks[moves.First()&63])<<8|int64(moves.First()))
	}
	return position.Move(least)
}

// Leaders is up to so many of the moves that had the closest look, within a gap of the best one's rank.
func (r *Ranking) Leaders(most int, gap int32) (chosen position.Bitboard) {
	left := cmp.Or(r.Finalists, r.Shortlist, r.Moves)
	for limit := r.Ranks[r.Best(left, 0)] + gap; left != 0 && chosen.Count() < most; left &^= chosen {
		move := r.Best(left, 0)
		if r.Ranks[move] > limit {
			break
		}
		chosen |= move.Bit()
	}
	return chosen
}
