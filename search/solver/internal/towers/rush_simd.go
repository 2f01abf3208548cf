//go:build goexperiment.simd && go1.27 && (arm64 || wasm) && !purego

package towers

import (
	"simd/archsimd"
	"unsafe"

	"example.com/foothold/internal/lanes"
)

// view is [outlook] for two positions.
type view struct {
	lanes.Sight
	clear lanes.Boards
}

func viewUp(other, inside lanes.Boards, step uint64) view {
	sight := lanes.SightUp(inside.AndNot(other), step)
	return view{sight, sight.FillUp(other, step).Not()}
}

func viewDown(other, inside lanes.Boards, step uint64) view {
	sight := lanes.SightDown(inside.AndNot(other), step)
	return view{sight, sight.FillDown(other, step).Not()}
}

func halves(q *quad) *[2][2]uint64 { return (*[2][2]uint64)(unsafe.Pointer(q)) }

// rush follows portableRush, on two positions at a time.
func rush(sides, others, grounds *quad, first *leads, board bitboard) {
	inside, eastward, westward := lanes.Both(board), lanes.Both(notFileA), lanes.Both(notFileH)
	for i := range 2 {
		side, other := archsimd.LoadUint64x2Array(&halves(sides)[i]), archsimd.LoadUint64x2Array(&halves(others)[i])
		eastClear, west := lanes.SeenEast(other, other.Not()).Not(), viewDown(other, westward, 1)
		southWest, south, southEast := viewUp(other, westward, 7), viewUp(other, inside, 8), viewUp(other, eastward, 9)
		northEast, north := viewDown(other, eastward, 7), viewDown(other, inside, 8)
		northWest := viewDown(other, westward, 9)
		empty := inside.AndNot(side.Or(other))
		for began := false; ; began = true {
			a, b, c := southWest.FillUp(side, 7), south.FillUp(side, 8), southEast.FillUp(side, 9)
			a1, a2 := lanes.Add(southWest.clear.AndNot(a), south.clear.AndNot(b), southEast.clear.AndNot(c))
			b2, a4 := lanes.Add(a, b, c)
			a, b, c = northEast.FillDown(side, 7), north.FillDown(side, 8), northWest.FillDown(side, 9)
			b1, c2 := lanes.Add(northEast.clear.AndNot(a), north.clear.AndNot(b), northWest.clear.AndNot(c))
			d2, b4 := lanes.Add(a, b, c)
			a2, c4 := lanes.Add(a2, b2, c2)
			a4, a8 := lanes.Add(a4, b4, c4)
			a, b = lanes.SeenEast(side, empty), west.FillDown(side, 1)
			noneEast, noneWest := eastClear.AndNot(a), west.clear.AndNot(b)
			ones, e2 := lanes.Add(a1, b1, noneEast.Xor(noneWest))
			a2, d4 := lanes.Add(a2, d2, e2)
			a4, b8 := lanes.Add(a4, d4, a.And(b))
			twos, f4 := lanes.AddTwo(a2, a.Xor(b).Or(noneEast.And(noneWest)))
			fours, c8 := lanes.AddTwo(a4, f4)
			eights, sixteens := lanes.Add(a8, b8, c8)

			farAhead := sixteens.Or(eights.And(twos.Or(fours))).And(empty)
			ahead := farAhead.Or(eights.And(ones).And(empty))
			if !began {
				behind := empty.AndNot(eights.Or(sixteens))
				ahead.StoreArray(&halves(&first.ahead)[i])
				farAhead.StoreArray(&halves(&first.farAhead)[i])
				behind.StoreArray(&halves(&first.behind)[i])
				behind.AndNot(ones.And(twos).And(fours)).StoreArray(&halves(&first.farBehind)[i])
			}
			if !lanes.Any(ahead) {
				break
			}
			side, empty = side.Or(ahead), empty.Xor(ahead)
		}
		side.StoreArray(&halves(grounds)[i])
	}
}
