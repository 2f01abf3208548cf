//go:build goexperiment.simd && go1.27 && (arm64 || wasm) && !purego

package position

import "example.com/foothold/internal/lanes"

// digits is [Counts] for two sides, one in each lane.
type digits struct{ ones, twos, fours, eights lanes.Boards }

// countSeen is each side's influence. It means nothing on cells that are not empty.
func countSeen(own, enemy, empty Bitboard) digits {
	towers, open := lanes.Pair(own, enemy), lanes.Both(empty)
	eastward, westward := lanes.Both(empty&notFileA), lanes.Both(empty&notFileH)
	up := func(open lanes.Boards, step uint64) lanes.Boards {
		return lanes.SightUp(open, step).FillUp(towers, step)
	}
	down := func(open lanes.Boards, step uint64) lanes.Boards {
		return lanes.SightDown(open, step).FillDown(towers, step)
	}
	a1, a2 := lanes.Add(up(westward, 7), up(open, 8), up(eastward, 9))
	b1, b2 := lanes.Add(down(eastward, 7), down(open, 8), down(westward, 9))
	c1, c2 := lanes.AddTwo(lanes.SeenEast(towers, open), down(westward, 1))
	ones, d2 := lanes.Add(a1, b1, c1)
	e2, a4 := lanes.Add(a2, b2, c2)
	twos, b4 := lanes.AddTwo(d2, e2)
	fours, eights := lanes.AddTwo(a4, b4)
	return digits{ones.And(open), twos.And(open), fours.And(open), eights.And(open)}
}

func towersInfluence(own, enemy, empty Bitboard) (ownCounts, enemyCounts Counts) {
	d := countSeen(own, enemy, empty)
	ownCounts[0], enemyCounts[0] = apart(d.ones)
	ownCounts[1], enemyCounts[1] = apart(d.twos)
	ownCounts[2], enemyCounts[2] = apart(d.fours)
	ownCounts[3], enemyCounts[3] = apart(d.eights)
	return ownCounts, enemyCounts
}

func towersPlacements(own, enemy, empty Bitboard) (ownCells, enemyCells Bitboard) {
	d := countSeen(own, enemy, empty)
	a1, b1 := apart(d.ones)
	a2, b2 := apart(d.twos)
	a4, b4 := apart(d.fours)
	a8, b8 := apart(d.eights)
	return leaders(a1, a2, a4, a8, b1, b2, b4, b8)
}

func apart(b lanes.Boards) (first, second Bitboard) {
	return Bitboard(b.GetElem(0)), Bitboard(b.GetElem(1))
}

func towersReplies(own, enemy, empty, moves Bitboard) (total uint64, silencing Bitboard) {
	return portableReplies(own, enemy, empty, moves)
}
