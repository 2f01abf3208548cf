//go:build purego || !(amd64 || (goexperiment.simd && go1.27 && (arm64 || wasm)))

package network

func spread(digits *planes, states *States) { portableSpread(digits, states) }

func update(n *Network, l *layer, states *States, stage, active *Row) {
	portableUpdate(n, l, states, stage, active)
}

func dots(rows []Row, wanted bitboard, vector *Row, products *[Cells]int32) {
	portableDots(rows, wanted, vector, products)
}

func (e *Evaluator) sumUnits(stage int, active *Row) { e.portableSumUnits(stage, active) }
