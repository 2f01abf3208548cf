package train

import "example.com/foothold/position"

// Layout is the position that a game starts from.
type Layout int8

// In Towers, like colours face each other across the diagonals, or along two sides.
// Çotanak has a layout for each size.
const (
	Diagonal Layout = iota
	Sides
	Cotanak4
	Cotanak5
	Cotanak6
	Cotanak7
	Cotanak8
)

var layoutNames = []string{"diagonal", "sides", "cotanak4", "cotanak5", "cotanak6", "cotanak7", "cotanak8"}

func (l Layout) String() string { return layoutNames[l] }

func (l Layout) start() position.Position {
	if l >= Cotanak4 {
		p, _ := position.Start(position.Cotanak, 4+int(l-Cotanak4)) // Every such size is allowed.
		return p
	}
	p := position.New(position.Towers)
	if l == Sides {
		const last = position.MaxSize - 1
		left := position.Cell(0, 0).Bit() | position.Cell(0, last).Bit()
		return p.WithPieces(left, (p.Own()|p.Enemy())&^left)
	}
	return p
}
