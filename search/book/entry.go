package book

import (
	"encoding/binary"
	"slices"

	"example.com/foothold/position"
)

// entry is a whole position and its answer. From the top bit: a bit for each cell
// that has a piece, a bit for each piece that is the mover's, and one number made of
// half the margin (which is always even) and the place of a best move among the legal ones.
type entry uint64

const (
	size       = 6
	entryBytes = 8
	maxPieces  = hardPlies + 2
	answerBits = 10
	// mostMoves is more than any position in play has.
	mostMoves = 1 << answerBits / (size*size + 1)
)

func fits(p position.Position) bool {
	return p.Game() == position.Cotanak && p.Size() == size && (p.Own()|p.Enemy()).Count() <= maxPieces
}

func keyOf(p position.Position) uint64 {
	pieces := p.Own() | p.Enemy()
	return squeeze(pieces, p.Board())<<maxPieces | squeeze(p.Own(), pieces)
}

// squeeze has one bit for each cell of among: whether it is one of cells.
func squeeze(cells, among position.Bitboard) (packed uint64) {
	for cell := range among.Cells() {
		packed = packed<<1 | uint64(cells>>cell&1)
	}
	return packed
}

func newEntry(p position.Position, margin int, move position.Move) entry {
	answer := (margin+size*size)/2*mostMoves + slices.Index(p.Moves(), move)
	return entry(keyOf(p)<<answerBits | uint64(answer))
}

func (e entry) key() uint64 { return uint64(e) >> answerBits }

func (e entry) answer() int { return int(e % (1 << answerBits)) }

func (e entry) margin() int { return 2*(e.answer()/mostMoves) - size*size }

func (e entry) moveIn(p position.Position) position.Move { return p.Moves()[e.answer()%mostMoves] }

func (e entry) appendTo(bytes []byte) []byte { return binary.BigEndian.AppendUint64(bytes, uint64(e)) }

func decode(bytes string) entry { return entry(binary.BigEndian.Uint64([]byte(bytes[:entryBytes]))) }
