package cotanak

import (
	"math/bits"
	"unsafe"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/internal/lanes"
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
	"example.com/foothold/search/solver/internal/proof"
)

// In the first plies of a proof whose lemmas are kept, a node is steady: it tries no pass, and its order of moves
// ignores the search around it. So a proof that is resumed or split comes back to the nodes that it has worked on.
const steadyPlies = 10

// Features describe a node to the cost models, in groups of eight. Each is below 128.
type Features [QuickInputs]uint8

// Where the groups of inputs start. The quick model sees only the features.
const (
	ownFeatures = 8 * iota
	enemyFeatures
	boardFeatures
	testFeatures
	moveFeatures
	memoryFeatures
	QuickInputs
	raceInputs  = QuickInputs
	slackInputs = raceInputs + 4*5
	AllInputs   = slackInputs + 4
)

func (f *Features) count(start int, sets [8]bitboard) {
	for i, cells := range sets {
		f[start+i] = uint8(cells.Count())
	}
}

// put makes one store, since a load that spans narrower ones would stall.
func (f *Features) put(start int, eight uint64) { lanes.PutWord((*[8]byte)(f[start:]), eight) }

func signed(value int) uint64 { return uint64(value+64) & 127 }

func flag(set bool) uint64 {
	if set {
		return 8
	}
	return 0
}

// need is the least margin that passes a frame's test. All margins have one parity, so two betas ask each question.
func (f *Frame) need() int { return f.beta + (f.beta^f.node.upper)&1 }

// describe sets the features that survey leaves out: those of a child's test, of its move, and of the search so far.
func (w *Worker) describe(f *Frame, n *Node) {
	const longAgo = 12
	beta, left, move := 2-f.need(), uint64(n.contested().Count()), n.move
	n.Features.put(testFeatures, signed(n.upper-beta)|signed(n.lower-beta)<<8|signed(n.margin()-beta)<<16|
		signed(min(max(n.waits, -3), 3))<<24|left<<32|flag(left&1 == 1)<<40|
		flag(!f.node.own.moves.Has(move))<<48|flag(n.waits < 0)<<56)
	mayCapture := flag(f.node.mine.TouchingTwice().Has(move)) << 32
	if f.steady {
		n.Features.put(moveFeatures, mayCapture|4*proof.NoneNear<<48)
		n.Features.put(memoryFeatures, longAgo<<24)
		return
	}
	killers, side := (*[5]position.Move)(w.memory.killers[f.ply:]), &w.memory.sides[f.ply&1]
	n.Features.put(moveFeatures, flag(move == killers[2])|flag(move == side.answers[f.node.move])<<8|
		flag(move == killers[0])<<16|flag(move.Bit().Touching().Has(f.node.move))<<24|mayCapture|
		flag(f.doomed)<<40|4*uint64(n.near.Distance)<<48|uint64(f.wanted.Count())<<56)
	age := uint64(min(bits.Len32(side.wins-side.lastWin[move&63]), longAgo))
	n.Features.put(memoryFeatures, flag(move == w.memory.former[f.ply])|flag(move == killers[4])<<8|
		flag(move == side.followers[f.previous])<<16|age<<24|uint64(side.effort[move&63])<<32|
		flag(f.node.move == position.Pass)<<40|uint64(min(n.near.Kin, 8))<<48|flag(n.near.Distance == 1)<<56)
}

// setFeatures makes each feature the high byte of an input, four at a time.
func (w *Worker) setFeatures(n *Node) {
	widen := func(four uint64) uint64 {
		four = (four | four<<16) & 0x0000ffff0000ffff
		return (four | four<<8) & 0x00ff00ff00ff00ff << cost.Shift
	}
	words := (*[QuickInputs / 4]uint64)(unsafe.Pointer(&w.inputs))
	for i := range QuickInputs / 8 {
		eight := lanes.Word((*[8]byte)(n.Features[8*i:]))
		words[2*i], words[2*i+1] = widen(eight&0xffffffff), widen(eight>>32)
	}
}

// setInputs sets all the inputs for a move, and returns its slack:
// by how much the network expects it to pass the test, in hundredths of a cell.
func (w *Worker) setInputs(f *Frame, move position.Move) (slack int) {
	n := &f.children[move]
	w.setFeatures(n)
	w.setRaces(n, f.need())
	// The evaluator keeps a layer for each side, and is fastest if the two take turns.
	board := w.rules.Position
	if f.ply&1 == 1 {
		board = board.Swap()
	}
	var view network.View
	w.Estimator.Look(board.WithPieces(n.mine, n.theirs), &view)
	slack = -view.Score - eval.Cell*(f.need()-1)
	for i, scale := range [...]int{4, 10, 32, 100} {
		w.inputs[slackInputs+i] = int16(min(max(slack*scale, -32000), 32000))
	}
	return slack
}

// setRaces describes the land that the side which has just moved reaches first, if it starts the race,
// and if the other starts and has a lead of up to two steps. A short border is quick to close.
func (w *Worker) setRaces(n *Node, need int) {
	count := func(cells bitboard) int16 { return int16(cells.Count()) << cost.Shift }
	empty, wall, ahead := n.contested(), n.enemy.pieces, n.own.pieces
	land, lost := race(wall, ahead, empty)
	for i := range 4 {
		if i > 0 {
			lost, land = race(ahead, wall, empty&^ahead)
			ahead |= ahead.Touching() & empty
		}
		border := land & lost.Touching()
		*(*[5]int16)(w.inputs[raceInputs+5*i:]) = [5]int16{
			int16(2*land.Count()-w.rules.Board().Count()+2-need) << (cost.Shift - 1),
			count(border & empty), count(border & n.enemy.moves),
			count(border & wall &^ wall.TouchingTwice() & empty.Touching()), count(land & empty & n.own.ground),
		}
	}
}
