package towers

import "math"

// The size of a large proof is estimated as Knuth estimates a backtrack tree: follow a few of its lines,
// and count each for those that were left out. The cost models then judge only small proofs, which they know best.

const (
	// transposed is taken off a line's weight for each pair of plies, since the
	// table shares some of its proof with other lines.
	transposed = 100
	// surprise is the most that a line may add to its predicted cost by
	// failing, since a search would turn to another answer.
	surprise = 384
)

// probe is a node of the defender's that stands for others like it.
type probe struct {
	Node
	// weight is the logarithm of how many, and rank is its own predicted cost.
	weight, rank int32
}

// CostOfDefences is the rank of refuting every move of a node. It follows about so many
// lines at a time until they are small. With none, it adds up the predictions after each defence.
func (w *Worker) CostOfDefences(n Node, ply, lines int) int32 {
	total := 1.0
	for probes := []probe{{n, 0, Hopeless}}; len(probes) > 0; {
		var large []probe
		for _, p := range probes {
			total += w.sumDefences(p, ply, func(next probe) bool {
				if lines > 0 {
					large = append(large, next)
				}
				return lines > 0
			})
		}
		probes = resample(large, lines)
	}
	return min(rankOf(total), Hopeless)
}

// sumDefences is the nodes that a probe stands for, apart from the large proofs under it that follow takes on.
func (w *Worker) sumDefences(p probe, ply int, follow func(probe) bool) (total float64) {
	f, reply, failed := &w.frames[ply], &w.frames[ply+1], p.weight+p.rank+surprise
	result, settled := w.expand(f, p.Node, 0)
	if settled && result.bound >= p.beta {
		return nodesOf(failed)
	}
	if settled {
		return 0
	}
	for left := f.Moves; left != 0 && !w.halts(); {
		defence := f.Best(left, 0)
		left &^= defence.Bit()
		result, settled := w.expand(reply, f.Child(defence, left), 0)
		if settled && result.bound < reply.beta {
			return total + nodesOf(failed)
		}
		if settled {
			left &^= result.zone
			continue
		}
		answer := reply.Best(reply.Moves, 0)
		rank := reply.Ranks[answer]
		large := rank >= LookaheadFrom && reply.Odds[answer] <= 0
		if !large || !follow(probe{reply.Child(answer, 0), p.weight - transposed, rank}) {
			total += nodesOf(min(p.weight+rank, failed))
		}
	}
	return total
}

// resample keeps about so many probes, at even steps through their running cost, and weights each for those left out.
func resample(probes []probe, count int) []probe {
	var step float64
	for _, p := range probes {
		step += nodesOf(p.weight+p.rank) / float64(count)
	}
	kept, due := probes[:0], 0.5
	for _, p := range probes {
		share := min(1, nodesOf(p.weight+p.rank)/step)
		due -= share
		if due <= 0 {
			due++
			p.weight -= rankOf(share)
			kept = append(kept, p)
		}
	}
	return kept
}

// nodesOf is the same on every processor, since a whole power takes only multiplications.
// The last bit of math.Exp is not, and where probes are equal it would decide which of them resample keeps.
func nodesOf(rank int32) float64 {
	const perRank = 1.0039138893383475 // e to the power of 1/256
	return math.Pow(perRank, float64(rank))
}

// rankOf is the nearest rank. The last bit of math.Log has no say in it.
func rankOf(nodes float64) int32 {
	below := int32(math.Floor(math.Log(nodes) * (1 << CostShift)))
	if nodes*nodes < nodesOf(2*below+1) {
		return below
	}
	return below + 1
}
