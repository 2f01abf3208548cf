package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/foothold/internal/dev/asmgen/lanes"
)

// direction is one of the eight, the same in every lane.
type direction struct {
	shift  func(lanes.Vector, uint8) lanes.Vector
	bits   uint8
	inside uint64
}

var directions = [8]direction{
	{lanes.ShiftUp, 1, lanes.NotFileA}, {lanes.ShiftDown, 1, lanes.NotFileH},
	{lanes.ShiftUp, 7, lanes.NotFileH}, {lanes.ShiftDown, 7, lanes.NotFileA},
	{lanes.ShiftUp, 8, lanes.AnyFile}, {lanes.ShiftDown, 8, lanes.AnyFile},
	{lanes.ShiftUp, 9, lanes.NotFileA}, {lanes.ShiftDown, 9, lanes.NotFileH},
}

// outlook is what stays the same in one direction while only one side places.
type outlook struct {
	// runs is the cells that end a run of 1, 2 and 4 without a tower of the other side.
	runs [3]operand.Mem
	// shaded is the cells with such a tower somewhere behind them.
	shaded operand.Mem
}

func (d direction) prepare(other lanes.Vector, next func() operand.Mem) (o outlook) {
	keep := func(v lanes.Vector) operand.Mem {
		slot := next()
		build.VMOVDQU(v, slot)
		return slot
	}
	run := lanes.Without(lanes.Every(d.inside), other)
	for i := range o.runs {
		if o.runs[i] = keep(run); i < len(o.runs)-1 {
			run = lanes.And(run, d.shift(run, d.bits<<i))
		}
	}
	o.shaded = keep(d.fill(other, o))
	return o
}

func (d direction) fill(from lanes.Vector, o outlook) lanes.Vector {
	for i, run := range o.runs {
		from = lanes.Or(from, lanes.And(d.shift(from, d.bits<<i), run))
	}
	return from
}

// adder is a carry-save sum: the bits of each weight that are not yet added up.
type adder [5][]lanes.Vector

func (a *adder) add(weight int, bit lanes.Vector) {
	if a[weight] = append(a[weight], bit); len(a[weight]) == 3 {
		x, y := a[weight][0], a[weight][1]
		differ := lanes.Xor(x, y)
		carry := lanes.Or(lanes.And(x, y), lanes.And(differ, bit))
		a[weight] = []lanes.Vector{lanes.Xor(differ, bit)}
		a.add(weight+1, carry)
	}
}

func (a *adder) digits() (digits [5]lanes.Vector) {
	for weight := range a {
		if digits[weight] = a[weight][0]; len(a[weight]) == 2 {
			x, y := a[weight][0], a[weight][1]
			digits[weight] = lanes.Xor(x, y)
			a.add(weight+1, lanes.And(x, y))
		}
	}
	return digits
}

// balance is 8 + the side's influence - the other's.
// A direction adds 2 if it shows one of the side's towers, and 1 if it shows none.
func balance(side lanes.Vector, outlooks [8]outlook) [5]lanes.Vector {
	var sum adder
	for i, d := range directions {
		seen := d.fill(side, outlooks[i])
		sum.add(0, lanes.Without(lanes.Every(lanes.AnyFile), lanes.Or(seen, outlooks[i].shaded)))
		sum.add(1, seen)
	}
	return sum.digits()
}

// rush is rushAVX2: see portableRush.
func rush() {
	const vector = 32
	build.TEXT("rushAVX2", 0, "func(sides, others, grounds *[4]uint64, leads *[4][4]uint64, board uint64)")
	scratch, used := build.AllocLocal(34*vector), 0
	base := build.GP64()
	build.LEAQ(scratch.Offset(vector-1), base)
	build.ANDQ(operand.I32(-vector), base)
	next := func() operand.Mem {
		used++
		return operand.Mem{Base: base}.Offset(vector * (used - 1))
	}
	side, other := lanes.Load(lanes.Pointer("sides")), lanes.Load(lanes.Pointer("others"))
	var outlooks [8]outlook
	for i, d := range directions {
		outlooks[i] = d.prepare(other, next)
	}
	room := next()
	build.VMOVDQU(lanes.Without(lanes.Broadcast(lanes.Argument("board")), other), room)

	digits, empty := balance(side, outlooks), lanes.Without(room, side)
	twos := lanes.Or(digits[1], digits[2])
	farAhead := lanes.Or(digits[4], lanes.And(digits[3], twos))
	ahead := lanes.And(lanes.Or(farAhead, lanes.And(digits[3], digits[0])), empty)
	behind := lanes.Without(empty, lanes.Or(digits[3], digits[4]))
	farBehind := lanes.Without(behind, lanes.And(lanes.And(digits[0], digits[1]), digits[2]))
	leads := lanes.Pointer("leads")
	for i, cells := range []lanes.Vector{ahead, lanes.And(farAhead, empty), behind, farBehind} {
		build.VMOVDQU(cells, leads.Offset(i*vector))
	}
	build.VPOR(ahead, side, side)

	build.Label("wave")
	digits = balance(side, outlooks)
	ahead = lanes.Or(digits[4], lanes.And(digits[3], lanes.Or(lanes.Or(digits[0], digits[1]), digits[2])))
	lanes.RepeatWhile(lanes.Grow(side, lanes.And(ahead, room)), "wave")
	build.VMOVDQU(side, lanes.Pointer("grounds"))
	lanes.Return()
}
