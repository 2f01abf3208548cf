package network

import (
	"math/bits"
	"unsafe"

	"example.com/foothold/internal/lanes"
	"example.com/foothold/position"
)

// All sums wrap around, as the assembly's do. So an update can be undone
// exactly, and any weights give the same results on every processor.

func (l *layer) rebuild(n *Network) {
	l.sum = Row{}
	for cell, state := range l.states {
		for i, weight := range &n.Rows[CellRow(position.Move(cell), state)] {
			l.sum[i] += weight
		}
	}
}

// change is the row that a cell adds to a layer, and the one that it takes out.
type change struct{ in, out uint16 }

// moveTo gives a layer new states, and lists the changes that its sum needs.
func (l *layer) moveTo(states *States) []change {
	const everyByte, gather = 0x0101010101010101, 0x0102040810204080
	var changed bitboard
	for rank := 0; rank <= Cells-8; rank += 8 {
		differing := lanes.Word((*[8]byte)(states[rank:])) ^ lanes.Word((*[8]byte)(l.states[rank:]))
		changed |= bitboard((differing+0x7f*everyByte)>>7&everyByte*gather>>56) << rank
	}
	changes := l.changes[:changed.Count()]
	for i := range changes {
		cell := changed.First() % Cells
		changes[i] = change{uint16(CellRow(cell, states[cell])), uint16(CellRow(cell, l.states[cell]))}
		changed &= changed - 1
	}
	l.states = *states
	return changes
}

// words is a row with four weights in each word.
type words [Width / 4]uint64

func (r *Row) words() *words { return (*words)(unsafe.Pointer(r)) }

const oddWeights, signs = 0xffff0000ffff0000, 0x8000800080008000

// portableUpdate brings a layer to new states. active becomes the positive part of its sum with the stage.
//
// It adds four weights at once: all sums whole words, and odd every other weight of them.
// So their difference has the rest, and in both a weight has room for its carries.
func portableUpdate(n *Network, l *layer, states *States, stage, active *Row) {
	var all, odd words
	changes := l.moveTo(states)
	if len(changes)%2 == 1 {
		changes = append(changes, change{}) // It takes out what it adds.
	}
	for ; len(changes) >= 2; changes = changes[2:] {
		in, out := n.Rows[changes[0].in].words(), n.Rows[changes[0].out].words()
		nextIn, nextOut := n.Rows[changes[1].in].words(), n.Rows[changes[1].out].words()
		for i := range all {
			a, b, c, d := in[i], nextIn[i], out[i], nextOut[i]
			all[i] += a + b - (c + d)
			odd[i] += a&oddWeights + b&oddWeights - (c&oddWeights + d&oddWeights)
		}
	}
	sums, added, result := l.sum.words(), stage.words(), active.words()
	for i, sum := range sums {
		// The lone bits stop a weight that has fallen from borrowing from the next.
		odds, evens := odd[i]+sum&oddWeights+1<<47, all[i]-odd[i]+sum&^oddWeights+1<<31
		sum = odds&oddWeights | evens&^oddWeights
		sums[i] = sum
		sum = (sum&^signs + added[i]&^signs) ^ (sum^added[i])&signs
		positive := signs &^ sum
		result[i] = sum & (positive - positive>>15)
	}
	active[0] = One
}

// portableSumUnits sets the first of e.dots to the sums of the second layer.
func (e *Evaluator) portableSumUnits(stage int, active *Row) {
	first := UnitRow(stage, 0)
	units := &e.units[(first-firstUnitRow)/Units]
	if *units == nil {
		*units = lanes.NewMatrix(Width, func(input, unit int) int16 { return e.network.Rows[first+unit][input] })
	}
	var buffer [Width]lanes.Term
	sums := (*[Units]int32)(e.dots[:])
	clear(sums[:])
	(*units).AddTo(sums, lanes.Terms(active[:], buffer[:]))
}

// portableDots sets products[i] to the dot product of rows[i] and the vector, for each i that is wanted.
// It takes two rows at a time, and skips the vector's zeros.
func portableDots(rows []Row, wanted bitboard, vector *Row, products *[Cells]int32) {
	var buffer [Width]lanes.Term
	terms := lanes.Terms(vector[:], buffer[:])
	for wanted != 0 {
		first, last := wanted.First(), position.Move(bits.Len64(uint64(wanted))-1)
		products[first], products[last] = twoDots(&rows[first], &rows[last], terms)
		wanted &^= first.Bit() | last.Bit()
	}
}

func twoDots(a, b *Row, terms []lanes.Term) (sumA, sumB int32) {
	for _, term := range terms {
		sumA += int32(a[term.Index()%Width]) * term.Value()
		sumB += int32(b[term.Index()%Width]) * term.Value()
	}
	return sumA, sumB
}
