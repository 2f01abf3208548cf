package lanes

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// Heading is four of the eight directions, one in each lane.
type Heading struct {
	shift  func(...operand.Op)
	inside [4]uint64
}

// Headings go toward higher and lower bits. The same lane of each is an opposite pair.
var Headings = [2]Heading{
	{build.VPSLLVQ, [4]uint64{NotFileA, NotFileH, AnyFile, NotFileA}},
	{build.VPSRLVQ, [4]uint64{NotFileH, NotFileA, AnyFile, NotFileH}},
}

func (h Heading) step(a Vector, cells uint64) Vector {
	return Apply(Variadic(h.shift), a, Constant([4]uint64{cells, 7 * cells, 8 * cells, 9 * cells}))
}

// Sight is a heading's open lines on one board: the cells that end a run of 1, 2 and 4 empty ones.
type Sight struct {
	heading Heading
	runs    [3]Vector
}

// Through prepares to look across the empty cells.
func (h Heading) Through(empty Vector) Sight {
	one := And(empty, Constant(h.inside))
	two := And(one, h.step(one, 1))
	return Sight{h, [3]Vector{one, two, And(two, h.step(two, 2))}}
}

// Fill is the cells in from, and the empty ones that they see.
func (s Sight) Fill(from Vector) Vector {
	for i, run := range s.runs {
		from = Or(from, And(run, s.heading.step(from, 1<<i)))
	}
	return from
}

// Count is, for each empty cell, how many of the empty cells in from are it or see it.
func (s Sight) Count(from Vector) Number {
	count := Number{from}
	for i, run := range s.runs {
		count = Add(count, count.Map(func(digit Vector) Vector { return And(run, s.heading.step(digit, 1<<i)) }))
	}
	return count
}

// Fills is what [Sight.Fill] gives for each heading.
type Fills [2]Vector

// FillBoth looks from both sides' towers in all eight directions.
func FillBoth(own, enemy, empty Vector) (ownFills, enemyFills Fills) {
	for i, heading := range Headings {
		sight := heading.Through(empty)
		ownFills[i], enemyFills[i] = sight.Fill(own), sight.Fill(enemy)
	}
	return ownFills, enemyFills
}

// Influence counts each side's fills. The result has own's count in its even
// lanes and enemy's in its odd ones, and means nothing on cells that hold a tower.
func Influence(own, enemy Fills) Number {
	ownPairs, enemyPairs := Add(Number{own[0]}, Number{own[1]}), Add(Number{enemy[0]}, Number{enemy[1]})
	var even, odd Number
	for i := range ownPairs {
		even = append(even, Apply(Variadic(build.VPUNPCKLQDQ), ownPairs[i], enemyPairs[i]))
		odd = append(odd, Apply(Variadic(build.VPUNPCKHQDQ), ownPairs[i], enemyPairs[i]))
	}
	halves := Add(even, odd)
	return Add(halves, halves.Map(SwapHalves))
}

// Placements is own's legal cells in the even lanes and enemy's in the odd ones.
func Placements(own, enemy, empty Vector) Vector {
	counts := Influence(FillBoth(own, enemy, empty))
	return And(Greater(counts, counts.Map(SwapNeighbours)), empty)
}

// Union is the four lanes together, in every lane.
func Union(a Vector) Vector {
	a = Or(a, SwapHalves(a))
	return Or(a, SwapNeighbours(a))
}
