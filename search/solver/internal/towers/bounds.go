package towers

import (
	"math/bits"

	"example.com/foothold/position"
)

// Towers is monotone: a tower never lowers its own side's influence or raises the other's.
// So a side can do no better than to rush, which is to make all its placements before the
// other makes any. Its towers after a rush are its ground.

// quad is one bitboard for each of four positions, which a kernel takes at once.
type quad = [4]bitboard

// leads is the empty cells by who leads in influence on them. Far is by two or more.
type leads struct{ ahead, farAhead, behind, farBehind quad }

func (r *rules) rush(side, other bitboard) (ground bitboard) {
	for {
		moves := r.WithPieces(side, other).Placements()
		if moves == 0 {
			return side
		}
		side |= moves
	}
}

// most is a side's margin if it rushed, and the other then took what was left.
func (r *rules) most(side, other bitboard) (margin int, ground bitboard) {
	ground = r.rush(side, other)
	return ground.Count() - r.rush(other, ground).Count(), ground
}

// rays is the cells in each direction from each cell. The first four go toward higher bits.
var rays [64][8]bitboard

func fillRays() {
	for cell := range rays {
		rays[cell] = position.Move(cell).Bit().Rays(^bitboard(0))
	}
}

// lineOfSight is the empty cells in one direction from a cell, and the tower that ends them, if any.
func lineOfSight(cell position.Move, direction int, towers bitboard) (open, end bitboard) {
	ray := rays[cell&63][direction]
	hit := ray & towers
	switch {
	case hit == 0:
		return ray, 0
	case direction < 4:
		end = hit & -hit
		return ray & (end - 1), end
	default:
		end = 1 << (bits.Len64(uint64(hit)) - 1)
		return ray & -end &^ end, end
	}
}

// trim takes cells out of the loser's zone until the winner leads on a cell by so much,
// as it does against the loser's real towers. It spares the wanted cells where it can.
func trim(zone bitboard, cell position.Move, lead int, winner, loser, wanted bitboard) bitboard {
	var blockers [8]bitboard
	var gains [8]int
	for direction := range blockers {
		open, end := lineOfSight(cell, direction, winner|loser)
		worth := (end & winner).Count() - (end & loser).Count()
		blockers[direction] = open & zone
		if blockers[direction] != 0 {
			gains[direction], worth = worth+1, -1
		}
		lead -= worth
	}
	for lead > 0 {
		cheapest, least := 0, 1<<30
		for direction, gain := range gains {
			if gain <= 0 {
				continue
			}
			cells := blockers[direction]
			cost := (cells.Count() + 3*(cells&wanted).Count()) << (2 - min(gain, lead))
			if cost < least {
				cheapest, least = direction, cost
			}
		}
		zone, lead, gains[cheapest] = zone&^blockers[cheapest], lead-gains[cheapest], 0
	}
	return zone
}
