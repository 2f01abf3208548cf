package cotanak

import (
	_ "embed"
	"math"

	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
)

// The boards up to 6×6 have models of their own, whose slowest proofs are much quicker.
var (
	//go:embed cotanak.cost
	largeWeights []byte
	//go:embed small.cost
	smallWeights []byte

	largeModels, smallModels = cost.Load(largeWeights), cost.Load(smallWeights)
)

func modelsFor(size int) cost.Predictors {
	if size > position.Cotanak.UsualSize() {
		return largeModels()
	}
	return smallModels()
}

const (
	// caution counts a failure about ten times over.
	caution = 600
	// doomedOdds is the odds of a move's failing below which the node after it is doomed: about 1 to 15.
	doomedOdds = -700
	// networkFrom is the least rank that repays the network: about 70 nodes.
	networkFrom = 1100
	// shortlistGap is how far the ranks of a shortlist may be from the best. It has about shortlistLength moves.
	shortlistGap, shortlistLength = 600, 5
	// A move may exceed its rank and the next best's by leeway, and by some nodes.
	// Its new rank is what it took, plus overrun.
	leeway, leastPatience, overrun = 300, 2000, 100
)

func (f *Frame) set(move position.Move, forecast cost.Forecast) {
	f.Set(move, forecast, caution)
	f.sizes[move&63] = forecast.Size()
}

// Quick is the quick model's forecast for a move that has been described.
func (w *Worker) Quick(f *Frame, move position.Move) cost.Forecast {
	w.setFeatures(&f.children[move])
	return w.models.Quick.Forecast(w.inputs[:QuickInputs])
}

// shortlist ranks the best moves again with the network's help, where the proof looks large enough to repay it.
func (w *Worker) shortlist(f *Frame) {
	f.Shortlist, f.Finalists = 0, 0
	if f.doomed || f.Moves == 0 {
		return
	}
	best := f.Best(f.Moves, 0) & 63
	excess := f.Ranks[best] - networkFrom
	if excess < 0 {
		return
	}
	// The larger the proof, the longer the list. In a large one even a lone move is looked at, for the sake of its odds.
	list := f.Leaders(shortlistLength+int(excess>>cost.Shift), shortlistGap+excess)
	if list.Count() == 1 && f.sizes[best] < riskFrom-riskStep {
		return
	}
	for f.Shortlist = list; list != 0; list &= list - 1 {
		w.setInputs(f, list.First())
		f.set(list.First(), w.models.Full.Forecast(w.inputs[:AllInputs]))
	}
}

// patience is the nodes that a move may take before another that is likely to win gets a turn.
// Now and then a forecast is too low by a factor of a thousand.
func (f *Frame) patience(move position.Move, left bitboard) uint64 {
	const endless = math.MaxUint64 / 2
	if f.doomed || left == move.Bit() {
		return endless
	}
	next := f.Best(left&^move.Bit(), 0) & 63
	if f.Odds[next] >= 0 {
		return endless
	}
	// A power of two is near enough, and quick.
	const perDoubling = 177
	doublings := (min(max(f.Ranks[move&63], f.Ranks[next], 0), cost.Hopeless) + leeway) / perDoubling
	return leastPatience + 2<<doublings
}
