package towers

import (
	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
	"example.com/foothold/search/solver/internal/proof"
)

// In a steady node, the order of moves ignores the search around it. So a proof that is resumed
// or split comes back to the nodes that it has already worked on. Those are the very open nodes,
// and the first plies of a proof whose lemmas are kept.
const steadyContested, steadyPlies = 50, 7

// The inputs are counts of cells, three of the network's estimate, and its first layer.
const (
	countInputs   = 32
	EstimateInput = countInputs - 3
	AllInputs     = countInputs + network.Width
)

// describe sets the inputs that count cells, for the position after a move: each side's placements and firm leads,
// what each takes if the enemy rushes, how far the bounds are from beta, how near the
// table is to a proof, and the shape of what is contested.
func (f *Frame) describe(x *cost.Inputs, move position.Move) {
	count := func(cells bitboard) int16 { return int16(cells.Count()) << cost.Shift }
	index := (f.Moves & (move.Bit() - 1)).Count()
	b, lane := &f.batches[index/4&15], index&3
	ground, safe := b.ground[lane], b.safe[lane]
	replies, next := b.leads.ahead[lane], b.leads.behind[lane]
	contested := ground & f.ground
	x[0], x[1], x[2], x[3] = count(replies), count(b.leads.farAhead[lane]), count(next), count(b.leads.farBehind[lane])
	x[4], x[5], x[6], x[7] = count(ground&^f.enemy), count(safe&^f.own), count(contested), count(replies&contested)
	x[8], x[9] = count(b.leads.farAhead[lane]&contested), count(next&contested)
	x[10] = count(b.leads.farBehind[lane] & contested)
	x[11], x[12] = count(b.leadsAfterRush.ahead[lane]), count(b.leadsAfterRush.farAhead[lane])
	x[13], x[14] = int16(f.beta-safe.Count()+ground.Count())<<(cost.Shift-1), int16(f.upper-f.beta)<<(cost.Shift-1)
	x[15], x[16] = count(f.Contested), count(f.Moves)
	x[17], x[18] = count(f.wanted), count(f.wanted&^ground)
	x[19], x[20] = int16(min(b.nearest[lane]-1, 1))<<11, int16(b.nearest[lane]/proof.NoneNear)<<11
	x[21] = 8 * count(f.Contested&move.Bit())
	if f.steady || f.Contested.Count() >= steadyContested {
		x[17], x[18], x[19], x[20] = 0, 0, 1<<11, 1<<11
	}
	x[22], x[23] = count(next&^f.Moves), count(f.Moves&^safe)
	x[24] = int16(f.own.Count()-f.enemy.Count()-f.beta) << (cost.Shift - 1)
	x[25], x[26] = count(contested&contested.TouchingTwice()), count(contested&b.own[lane].Touching())
	x[27], x[28] = count(contested&f.enemy.Touching()), count(contested&(next|move.Bit()).Touching())
	x[29], x[30], x[31] = 0, 0, 0
}

// addNetwork sets the other inputs:
// the network's first layer after a move, and by how much it expects the move to exceed beta, on three scales.
// It returns that slack, in hundredths of a cell.
func (w *Worker) addNetwork(f *Frame, move position.Move) (slack int) {
	// The evaluator keeps a layer for each side, and is fastest if the two take turns.
	board := w.rules.Position
	if (f.own|f.enemy).Count()&1 == 1 {
		board = board.Swap()
	}
	var view network.View
	w.Estimator.Look(board.WithPieces(f.enemy, f.own|move.Bit()), &view)
	slack = -view.Score - eval.Cell*f.beta + eval.Cell/2
	for i, scale := range [...]int{10, 32, 100} {
		w.inputs[EstimateInput+i] = int16(min(max(slack*scale, -32000), 32000))
	}
	*(*network.Row)(w.inputs[countInputs:]) = *view.Hidden()
	return slack
}
