package position

import (
	"fmt"
	"strings"
)

// Move is a placement, named by its cell's bit in a [Bitboard], or a pass.
type Move uint8

const (
	// Pass is the move of a side that cannot place while the other can.
	Pass Move = 64
	// NoMove stands where there is no move, as in a finished game.
	NoMove Move = 65
)

// Cell is the cell at a file and a rank, both counted from 0: Cell(0, 0) is a1.
func Cell(file, rank int) Move { return Move(8*(MaxSize-1-rank) + file) }

// File is the cell's column, from 0 at the left.
func (m Move) File() int { return int(m % 8) }

// Rank is the cell's row, from 0 at the bottom.
func (m Move) Rank() int { return MaxSize - 1 - int(m/8) }

// Bit is the set of the move's cell. It is empty for [Pass] and [NoMove].
func (m Move) Bit() Bitboard { return 1 << m }

// String is a cell such as "d5", or "pass", or "(none)".
func (m Move) String() string {
	switch {
	case m < Pass:
		return string([]byte{byte('a' + m.File()), byte('1' + m.Rank())})
	case m == Pass:
		return "pass"
	default:
		return "(none)"
	}
}

// MarshalText implements [encoding.TextMarshaler].
func (m Move) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler]. It reads what
// [ParseMove] does, and "(none)".
func (m *Move) UnmarshalText(text []byte) (err error) {
	if string(text) == NoMove.String() {
		*m = NoMove
		return nil
	}
	*m, err = ParseMove(string(text))
	return err
}

// ParseMove reads a cell or a pass ("pass" or "0000"), in any case.
// [Position.ParseMove] also checks that it is legal.
func ParseMove(text string) (Move, error) {
	word := strings.ToLower(text)
	if word == "pass" || word == "0000" {
		return Pass, nil
	}
	if len(word) == 2 && word[0]-'a' < MaxSize && word[1]-'1' < MaxSize {
		return Cell(int(word[0]-'a'), int(word[1]-'1')), nil
	}
	return NoMove, fmt.Errorf("%s is not a move: write a cell such as b4, or pass", quote(text))
}

// JoinMoves writes moves with a space between them.
func JoinMoves(moves []Move) string {
	words := make([]string, len(moves))
	for i, move := range moves {
		words[i] = move.String()
	}
	return strings.Join(words, " ")
}
