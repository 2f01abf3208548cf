//go:build goexperiment.simd && go1.27 && (arm64 || wasm) && !purego

package lanes

import "simd/archsimd"

// Boards is two bitboards, one in each lane.
type Boards = archsimd.Uint64x2

// The cells that a step east or west can arrive at.
const (
	NotFileA = 0xfefefefefefefefe
	NotFileH = 0x7f7f7f7f7f7f7f7f
)

// Both has one board in both lanes.
func Both[B ~uint64](board B) Boards { return archsimd.BroadcastUint64x2(uint64(board)) }

// Pair has a board in each lane.
func Pair[B ~uint64](first, second B) Boards { return Both(first).SetElem(1, uint64(second)) }

// Any reports whether either board has a cell.
func Any(b Boards) bool { return b.GetElem(0)|b.GetElem(1) != 0 }

// East moves every cell one file east. Doubling each byte is a shift that cannot leave its rank.
func East(b Boards) Boards { return b.ReshapeToUint8s().Add(b.ReshapeToUint8s()).ReshapeToUint64s() }

// Touching is the cells that share an edge with one of b's.
func Touching(b Boards) Boards {
	return East(b).Or(West(b)).Or(up(b, 8).Or(down(b, 8)))
}

// TouchingTwice is the cells that share an edge with two or more of b's.
func TouchingTwice(b Boards) Boards {
	east, west, south, north := East(b), West(b), up(b, 8), down(b, 8)
	return east.And(west).Or(south.And(north)).Or(east.Or(west).And(south.Or(north)))
}

// TouchingThrice is the cells that share an edge with three or four of b's.
func TouchingThrice(b Boards) Boards {
	east, west, south, north := East(b), West(b), up(b, 8), down(b, 8)
	return east.And(west).And(south.Or(north)).Or(south.And(north).And(east.Or(west)))
}

// Add sums three bits in every cell.
func Add(a, b, c Boards) (sum, carry Boards) {
	differ := a.Xor(b)
	return differ.Xor(c), a.And(b).Or(differ.And(c))
}

// AddTwo sums two bits in every cell.
func AddTwo(a, b Boards) (sum, carry Boards) { return a.Xor(b), a.And(b) }
