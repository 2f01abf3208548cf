//go:build purego || !(amd64 || (goexperiment.simd && go1.27 && (arm64 || wasm)))

package towers

func rush(sides, others, grounds *quad, first *leads, board bitboard) {
	portableRush(sides, others, grounds, first, board)
}
