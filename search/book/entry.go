package book

import (
	"encoding/binary"

	"example.com/foothold/position"
)

// entry is a whole position and its answer. From the top bit: the side to move,
// a bit for each cell that has a piece, a bit for each piece that is the mover's,
// half the margin (which is always even), and a move that keeps it.
type entry uint64

const (
	size       = 6
	entryBytes = 8
	maxPieces  = Plies + 2
	marginBits = 6
	moveBits   = 7
)

func keyOf(p position.Position) (key uint64, ok bool) {
	pieces := p.Own() | p.Enemy()
	if p.Game() != position.Cotanak || p.Size() != size || pieces.Count() > maxPieces {
		return 0, false
	}
	return (uint64(p.Turn())<<(size*size)|squeeze(pieces, p.Board()))<<maxPieces | squeeze(p.Own(), pieces), true
}

// squeeze has one bit for each cell of among: whether it is one of cells.
func squeeze(cells, among position.Bitboard) (packed uint64) {
	for cell := range among.Cells() {
		packed = packed<<1 | uint64(cells>>cell&1)
	}
	return packed
}

func newEntry(p position.Position, margin int, move position.Move) entry {
	key, _ := keyOf(p)
	return entry((key<<marginBits|uint64(margin+size*size)/2)<<moveBits | uint64(move))
}

func (e entry) key() uint64 { return uint64(e) >> (marginBits + moveBits) }

func (e entry) margin() int { return 2*int(e>>moveBits%(1<<marginBits)) - size*size }

func (e entry) move() position.Move { return position.Move(e % (1 << moveBits)) }

func (e entry) appendTo(bytes []byte) []byte { return binary.BigEndian.AppendUint64(bytes, uint64(e)) }

func decode(bytes string) entry { return entry(binary.BigEndian.Uint64([]byte(bytes[:entryBytes]))) }
