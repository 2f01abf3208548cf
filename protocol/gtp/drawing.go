package gtp

import (
	"fmt"
	"strings"

	"example.com/foothold/position"
)

// tints is the colour under each side's stones, which GoGui always draws black and white.
var tints = map[string]string{"Red": "#d04040", "Blue": "#4070d0", "Green": "#40a060"}

const legalTint, bestTint = "#f4e8b0", "#f0a020"

func gameID(p position.Position) string {
	name := p.Game().String()
	return strings.ToUpper(name[:1]) + name[1:]
}

func boardRows(p position.Position) string {
	var rows []string
	for rank := p.Size() - 1; rank >= 0; rank-- {
		var row []string
		for file := range p.Size() {
			switch cell := position.Cell(file, rank); {
			case p.Pieces(position.Player1).Has(cell):
				row = append(row, "X")
			case p.Pieces(position.Player2).Has(cell):
				row = append(row, "O")
			default:
				row = append(row, ".")
			}
		}
		rows = append(rows, strings.Join(row, " "))
	}
	return strings.Join(rows, "\n")
}

// drawing is lines in GoGui's gfx language.
type drawing []string

// add leaves out a line that would draw nothing.
func (d *drawing) add(keyword string, words ...string) {
	if text := strings.Join(words, " "); text != "" {
		*d = append(*d, keyword+" "+text)
	}
}

func (d drawing) String() string { return strings.Join(d, "\n") }

func boardDrawing(p position.Position) string {
	var d drawing
	for _, side := range []position.Side{position.Player1, position.Player2} {
		d.add("COLOR "+tints[p.Game().Colour(side)], cellList(p.Pieces(side)))
	}
	d.add("COLOR "+legalTint, cellList(p.Placements()))
	d.add("TEXT", standing(p))
	return d.String()
}

func influenceDrawing(p position.Position) string {
	const greatestLead = 8
	own, enemy := p.Influence()
	var shades, labels []string
	for cell := range p.Empty().Cells() {
		labels = append(labels, fmt.Sprintf("%s %d/%d", vertex(cell), own.At(cell), enemy.At(cell)))
		lead := own.At(cell) - enemy.At(cell)
		if p.Turn() == position.Player2 {
			lead = -lead
		}
		if lead != 0 {
			shades = append(shades, fmt.Sprintf("%s %g", vertex(cell), float64(lead)/greatestLead))
		}
	}
	var d drawing
	d.add("INFLUENCE", shades...)
	d.add("LABEL", labels...)
	d.add("TEXT", fmt.Sprintf("%s's/%s's", p.Game().Colour(p.Turn()), p.Game().Colour(p.Turn().Other())))
	return d.String()
}
