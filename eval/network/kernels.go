package network

import "example.com/foothold/position"

// All sums wrap around, as the assembly's do. So an update can be undone
// exactly, and any weights give the same results on every processor.

func (l *layer) rebuild(n *Network) {
	l.sum = Row{}
	for cell, state := range l.states {
		for i, weight := range &n.Rows[CellRow(position.Move(cell), state)] {
			l.sum[i] += weight
		}
	}
}

// portableUpdate brings a layer to new states. active becomes the positive part of its sum with the stage.
func portableUpdate(n *Network, l *layer, states *States, stage, active *Row) {
	for cell, state := range states {
		if state == l.states[cell] {
			continue
		}
		old := &n.Rows[CellRow(position.Move(cell), l.states[cell])]
		for i, weight := range &n.Rows[CellRow(position.Move(cell), state)] {
			l.sum[i] += weight - old[i]
		}
	}
	l.states = *states
	for i, sum := range &l.sum {
		active[i] = max(sum+stage[i], 0)
	}
	active[0] = One
}

// portableDots sets products[i] to the dot product of rows[i] and the vector, for each i that is wanted.
func portableDots(rows []Row, wanted bitboard, vector *Row, products *[Cells]int32) {
	for index := range wanted.Cells() {
		var sum int32
		for i, weight := range &rows[index] {
			sum += int32(weight) * int32(vector[i])
		}
		products[index] = sum
	}
}
