package position_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// plain is the rules written cell by cell, sharing nothing with the bitboards.
type plain struct {
	towers bool
	size   int
	// cells is the letters in reading order, with a dot for an empty cell.
	cells        string
	mover, enemy byte
}

// edges is in the order of captures: above, left, right, below.
var (
	edges   = [][2]int{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}
	corners = [][2]int{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}
)

func (b plain) step(cell int, direction [2]int) (next int, inside bool) {
	row, column := cell/b.size+direction[0], cell%b.size+direction[1]
	return row*b.size + column, 0 <= row && row < b.size && 0 <= column && column < b.size
}

// sources is the pieces that touch a cell, or in Towers those that it sees.
func (b plain) sources(cell int) []int {
	directions := edges
	if b.towers {
		directions = slices.Concat(edges, corners)
	}
	var found []int
	for _, direction := range directions {
		next, inside := b.step(cell, direction)
		for b.towers && inside && b.cells[next] == '.' {
			next, inside = b.step(next, direction)
		}
		if inside && b.cells[next] != '.' {
			found = append(found, next)
		}
	}
	return found
}

func (b plain) influence(cell int, colour byte) (count int) {
	for _, source := range b.sources(cell) {
		if b.cells[source] == colour {
			count++
		}
	}
	return count
}

func (b plain) placements() []int {
	var cells []int
	for cell := range b.cells {
		if b.cells[cell] != '.' {
			continue
		}
		toBeat := 0
		if b.towers {
			toBeat = b.influence(cell, b.enemy)
		}
		if b.influence(cell, b.mover) > toBeat {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (b plain) passed() plain {
	b.mover, b.enemy = b.enemy, b.mover
	return b
}

func (b plain) placed(cell int) plain {
	cells := []byte(b.cells)
	cells[cell] = b.mover
	if !b.towers && b.influence(cell, b.mover) >= 2 {
		for _, next := range b.sources(cell) {
			if b.cells[next] == b.enemy && b.influence(next, b.enemy) <= 1 {
				cells[next] = b.mover
				break
			}
		}
	}
	b.cells = string(cells)
	return b.passed()
}

// children is the position after each legal move, by the move's name.
func (b plain) children() map[string]plain {
	children := map[string]plain{}
	for _, cell := range b.placements() {
		children[b.name(cell)] = b.placed(cell)
	}
	if len(children) == 0 && len(b.passed().placements()) > 0 {
		children["pass"] = b.passed()
	}
	return children
}

func (b plain) perft(depth int) (count uint64) {
	if depth == 0 {
		return 1
	}
	for _, child := range b.children() {
		count += child.perft(depth - 1)
	}
	return count
}

func (b plain) result() string {
	red := strings.Count(b.cells, "r")
	other := len(b.cells) - red - strings.Count(b.cells, ".")
	switch {
	case len(b.children()) > 0:
		return "none"
	case red > other:
		return "p1win"
	case red < other:
		return "p2win"
	default:
		return "draw"
	}
}

func (b plain) name(cell int) string { return fmt.Sprintf("%c%d", 'a'+cell%b.size, b.size-cell/b.size) }

var dots = regexp.MustCompile(`\.+`)

func (b plain) fen() string {
	var rows []string
	for row := range b.size {
		rows = append(rows, b.cells[row*b.size:][:b.size])
	}
	count := func(run string) string { return strconv.Itoa(len(run)) }
	return dots.ReplaceAllStringFunc(strings.Join(rows, "/"), count) + " " + string(b.mover)
}
