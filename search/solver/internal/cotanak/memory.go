package cotanak

import (
	"math/bits"

	"example.com/foothold/position"
)

// memory is the moves that have won lately. A proof that keeps to the same answers
// runs into its own positions again, and is about half as large.
type memory struct {
	// killers is the last winner at each ply, and former the one before it. killers begins two plies before the root.
	killers [maxPlies + 4]position.Move
	former  [maxPlies]position.Move
	sides   [2]sideMemory
}

type sideMemory struct {
	// answers is the last winner after each move of the opponent's, and followers after each of the side's own.
	answers, followers [position.NoMove + 1]position.Move
	// wins counts the side's wins. For each cell, lastWin is that count at its latest, and effort the bits in its nodes.
	wins    uint32
	lastWin [64]uint32
	effort  [64]uint8
}

// learn notes a frame's winner, whose proof took so many nodes.
func (m *memory) learn(f *Frame, nodes uint64) {
	killer := &m.killers[f.ply+2]
	if *killer != f.winner {
		m.former[f.ply], *killer = *killer, f.winner
	}
	side := &m.sides[f.ply&1]
	side.answers[f.node.move], side.followers[f.previous] = f.winner, f.winner
	side.wins++
	side.lastWin[f.winner&63], side.effort[f.winner&63] = side.wins, uint8(bits.Len64(nodes))
}

func (m *memory) favourites(f *Frame) bitboard {
	side := &m.sides[f.ply&1]
	return m.killers[f.ply+2].Bit() | m.former[f.ply].Bit() |
		side.answers[f.node.move].Bit() | side.followers[f.previous].Bit()
}
