package terminal

import (
	"fmt"
	"strings"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/position"
)

// Styles are ANSI's "select graphic rendition" codes.
const (
	bold  = "1"
	faint = "2"
	amber = "1;33"
)

var sideStyles = map[string]string{"Red": "31", "Green": "32", "Blue": "94"}

// painter colours text, or leaves it plain. Colour only ever repeats what the characters say.
type painter bool

func (coloured painter) paint(style, text string) string {
	if !coloured {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// picture is a position, with what the latest placement did.
type picture struct {
	painter
	position.Position
	placed, captured position.Bitboard
}

func pictureOf(g *play.Game, p painter) picture {
	placed, captured := g.LastPlacement(len(g.Moves()))
	return picture{p, g.Position(), placed.Bit(), captured}
}

func (p picture) String() string {
	var text strings.Builder
	for rank := p.Size() - 1; rank >= 0; rank-- {
		row := p.paint(faint, fmt.Sprintf("%2d", rank+1))
		for file := range p.Size() {
			row += " " + p.cell(position.Cell(file, rank))
		}
		fmt.Fprintln(&text, strings.TrimRight(row, " "))
	}
	files := ""
	for file := range p.Size() {
		files += fmt.Sprintf("%6c", 'a'+file)
	}
	fmt.Fprintf(&text, "%s\n\n%s   %s\n", p.paint(faint, files), p.count(position.Player1), p.count(position.Player2))
	return text.String()
}

// cell is five characters wide.
func (p picture) cell(cell position.Move) string {
	if p.Empty().Has(cell) {
		own, enemy := p.Influence()
		influence := fmt.Sprintf("%d/%d", own.At(cell), enemy.At(cell))
		switch {
		case p.Placements().Has(cell):
			return p.paint(p.style(p.Turn()), "["+influence+"]")
		case influence == "0/0":
			return "  " + p.paint(faint, ".") + "  "
		default:
			return " " + p.paint(faint, influence) + " "
		}
	}
	owner := p.Turn()
	if p.Enemy().Has(cell) {
		owner = owner.Other()
	}
	piece := p.paint("1;7;"+p.style(owner), " "+strings.ToUpper(string(p.Game().Letter(owner)))+" ")
	switch {
	case p.placed.Has(cell):
		return p.paint(amber, "(") + piece + p.paint(amber, ")")
	case p.captured.Has(cell):
		return p.paint(bold, "*") + piece + p.paint(bold, "*")
	default:
		return " " + piece + " "
	}
}

func (p picture) count(side position.Side) string {
	return p.paint(p.style(side), fmt.Sprintf("%s %d", p.Game().Colour(side), p.Pieces(side).Count()))
}

func (p picture) style(side position.Side) string { return sideStyles[p.Game().Colour(side)] }
