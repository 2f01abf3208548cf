package position

import (
	"fmt"
	"strings"
)

const emptyLetter = '.'

// Diagram draws the board with its coordinates, one line a rank. Empty cells
// are dots, or stars where they are in marked.
func (p Position) Diagram(marked Bitboard) string {
	var text strings.Builder
	for rank := p.Size() - 1; rank >= 0; rank-- {
		fmt.Fprintf(&text, "%d", rank+1)
		for file := range p.Size() {
			letter := p.letterAt(Cell(file, rank))
			if letter == emptyLetter && marked.Has(Cell(file, rank)) {
				letter = '*'
			}
			fmt.Fprintf(&text, " %c", letter)
		}
		text.WriteByte('\n')
	}
	text.WriteByte(' ')
	for file := range p.Size() {
		fmt.Fprintf(&text, " %c", 'a'+file)
	}
	return text.String() + "\n"
}

func (p Position) letterAt(cell Move) byte {
	switch {
	case p.own.Has(cell):
		return p.Game().Letter(p.Turn())
	case p.enemy.Has(cell):
		return p.Game().Letter(p.Turn().Other())
	default:
		return emptyLetter
	}
}
