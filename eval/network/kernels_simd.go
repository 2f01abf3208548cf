//go:build goexperiment.simd && go1.27 && (arm64 || wasm) && !purego

package network

import (
	"simd/archsimd"
	"unsafe"

	"example.com/foothold/internal/lanes"
)

func spread(digits *planes, states *States) {
	const everyByte = 0x0101010101010101
	ownBit := asBytes(lanes.Both(uint64(0x8040201008040201)))
	d0, d1, d2 := asBytes(lanes.Both(digits[0])), asBytes(lanes.Both(digits[1])), asBytes(lanes.Both(digits[2]))
	d3, d4, d5 := asBytes(lanes.Both(digits[3])), asBytes(lanes.Both(digits[4])), asBytes(lanes.Both(digits[5]))
	for rank := uint64(0); rank < 8; rank += 2 {
		ranks := asBytes(lanes.Pair(rank*everyByte, (rank+1)*everyByte))
		push := func(bytes, digit archsimd.Int8x16) archsimd.Int8x16 {
			return bytes.Add(bytes).Sub(digit.LookupOrZero(ranks).And(ownBit).Equal(ownBit).ToInt8x16())
		}
		push(push(push(push(push(push(archsimd.Int8x16{}, d5), d4), d3), d2), d1), d0).ToBits().Store(states[8*rank:])
	}
}

func asBytes(b lanes.Boards) archsimd.Int8x16 { return b.ReshapeToUint8s().BitsToInt8() }

// quarter is the part of a row that is updated at once. More would not fit in a browser's registers.
type quarter [4][8]int16

func (r *Row) quarters() *[Width / 32]quarter { return (*[Width / 32]quarter)(unsafe.Pointer(r)) }

func (q *quarter) at(i int) archsimd.Int16x8 { return archsimd.LoadInt16x8Array(&q[i]) }

func update(n *Network, l *layer, states *States, stage, active *Row) {
	changes := l.moveTo(states)
	var zero archsimd.Int16x8
	for q := range l.sum.quarters() {
		sum := &l.sum.quarters()[q]
		s0, s1, s2, s3 := sum.at(0), sum.at(1), sum.at(2), sum.at(3)
		for _, c := range changes {
			in, out := &n.Rows[c.in%firstStageRow].quarters()[q], &n.Rows[c.out%firstStageRow].quarters()[q]
			s0, s1 = s0.Add(in.at(0).Sub(out.at(0))), s1.Add(in.at(1).Sub(out.at(1)))
			s2, s3 = s2.Add(in.at(2).Sub(out.at(2))), s3.Add(in.at(3).Sub(out.at(3)))
		}
		keep := func(i int, s archsimd.Int16x8) {
			s.StoreArray(&sum[i])
			s.Add(stage.quarters()[q].at(i)).Max(zero).StoreArray(&active.quarters()[q][i])
		}
		keep(0, s0)
		keep(1, s1)
		keep(2, s2)
		keep(3, s3)
	}
	active[0] = One
}

func dots(rows []Row, wanted bitboard, vector *Row, products *[Cells]int32) {
	if wanted != 0 {
		lanes.Dots((*[Width]int16)(&rows[0]), uint64(wanted), (*[Width]int16)(vector), products)
	}
}

func (e *Evaluator) sumUnits(stage int, active *Row) {
	dots(e.network.Rows[UnitRow(stage, 0):], 1<<Units-1, active, &e.dots)
}
