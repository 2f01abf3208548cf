//go:build !amd64 || purego

package network

func spread(digits *planes, states *States) { portableSpread(digits, states) }

func update(n *Network, l *layer, states *States, stage, active *Row) {
	portableUpdate(n, l, states, stage, active)
}

func dots(rows []Row, wanted bitboard, vector *Row, products *[Cells]int32) {
	portableDots(rows, wanted, vector, products)
}
