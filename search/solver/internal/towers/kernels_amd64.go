//go:build !purego

package towers

import "example.com/foothold/internal/lanes"

//go:noescape
func rushAVX2(sides, others, grounds *quad, leads *leads, board bitboard)

func rush(sides, others, grounds *quad, first *leads, board bitboard) {
	if !lanes.HasAVX2 {
		portableRush(sides, others, grounds, first, board)
		return
	}
	rushAVX2(sides, others, grounds, first, board)
}
