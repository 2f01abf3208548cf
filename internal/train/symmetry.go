package train

import (
	"math"
	"math/rand/v2"

	"example.com/foothold/eval/network"
	"example.com/foothold/internal/wedge"
	"example.com/foothold/position"
)

// The model keeps rows only for the cells of the wedge. Each position then teaches
// eight times as many weights, and the model fits the processor's cache.
const (
	wedgeRows = network.StateCount * wedge.Size
	// spared is the rows that sharing saves. The network's later rows come so much sooner in the model.
	spared    = network.StateCount*network.Cells - wedgeRows
	modelRows = network.Rows - spared
)

func wedgeRow(index int, state uint8) int { return int(state)*wedge.Size + index }

// Untrained is a network of small random weights.
func Untrained(game position.Game, seed uint64) *network.Network {
	random := rand.New(rand.NewPCG(seed, 0))
	weights := make([]row, modelRows)
	for r := range weights {
		spread := float32(0.02)
		if r >= network.UnitRow(0, 0)-spared {
			spread = 0.08
		}
		for i := range weights[r] {
			weights[r][i] = 2 * spread * (random.Float32() - 0.5)
		}
	}
	return rounded(game, weights)
}

// rounded is the network that the engine plays with.
func rounded(game position.Game, weights []row) *network.Network {
	full := append(make([]row, spared, network.Rows), weights...)
	clear(full[:spared+wedgeRows])
	for s, cells := range wedge.Images() {
		for i, cell := range cells {
			for state := range uint8(network.StateCount) {
				var turned row
				wedge.Rearrange(&turned, &weights[wedgeRow(i, state)], uint8(s))
				scatter(full, []term{{int32(network.CellRow(cell, state)), 1}}, &turned)
			}
		}
	}
	n := network.New(game)
	for r := range full {
		for i, weight := range &full[r] {
			n.Rows[r][i] = int16(max(math.MinInt16, min(math.Round(float64(weight)*network.One), math.MaxInt16)))
		}
	}
	return n
}

// weightsOf undoes [rounded], as far as rounding allows.
func weightsOf(n *network.Network) []row {
	weights := make([]row, modelRows)
	read := func(to, from int, one float32) {
		for i, weight := range &n.Rows[from] {
			weights[to][i] = float32(weight) / one
		}
	}
	for i, cell := range wedge.Cells {
		for state := range uint8(network.StateCount) {
			read(wedgeRow(i, state), network.CellRow(cell, state), network.One*timesCovered(cell))
		}
	}
	for r := wedgeRows; r < modelRows; r++ {
		read(r, r+spared, network.One)
	}
	return weights
}

// timesCovered is how many of the wedge's images hold a cell.
func timesCovered(cell position.Move) float32 {
	if cell.File() == cell.Rank() || cell.File()+cell.Rank() == position.MaxSize-1 {
		return 2
	}
	return 1
}

// factors is groups of the wedge's rows that have much in common: one state on
// any cell, and one lead on one cell. As in NNUE's feature factorisation, a step for a group teaches its rare members too.
func factors() (all [][]term) {
	const leads = 8
	all = make([][]term, network.StateCount+leads*wedge.Size)
	for state := range uint8(network.StateCount) {
		for i := range wedge.Cells {
			member := term{int32(wedgeRow(i, state)), 1}
			for _, factor := range []int{int(state), network.StateCount + wedgeRow(i, state%leads)} {
				all[factor] = append(all[factor], member)
			}
		}
	}
	return all
}
