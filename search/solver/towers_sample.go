package solver

import "math"

// The size of a large proof is estimated as Knuth estimates a backtrack tree: follow a few of its lines,
// and count each for those that were left out. The cost models then judge only small proofs, which they know best.

const (
	// transposed is taken off a line's weight for each pair of plies, since the table shares some of its proof with other lines.
	transposed = 100
	// surprise is the most that a line may add to its predicted cost by failing, since a search would turn to another answer.
	surprise = 384
)

// probe is a node of the defender's that stands for others like it.
type probe struct {
	towersNode
	// weight is the logarithm of how many, and rank is its own predicted cost.
	weight, rank int32
}

// costOfDefences is the rank of refuting every move of a node. It follows about so many
// lines at a time until they are small. With none, it adds up the predictions after each defence.
func (w *worker) costOfDefences(n towersNode, ply, lines int) int32 {
	total := 1.0
	for probes := []probe{{n, 0, hopeless}}; len(probes) > 0; {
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
	return min(rankOf(total), hopeless)
}

// sumDefences is the nodes that a probe stands for, apart from the large proofs under it that follow takes on.
func (w *worker) sumDefences(p probe, ply int, follow func(probe) bool) (total float64) {
	f, reply, failed := &w.frames[ply], &w.frames[ply+1], p.weight+p.rank+surprise
	if result, settled := w.expandTowers(f, p.towersNode, 0); settled && result.bound >= p.beta {
		return nodesOf(failed)
	} else if settled {
		return 0
	}
	for left := f.moves; left != 0 && !w.halts(); {
		defence := f.best(left, 0)
		left &^= defence.Bit()
		if result, settled := w.expandTowers(reply, f.child(defence, left), 0); settled && result.bound < reply.beta {
			return total + nodesOf(failed)
		} else if settled {
			left &^= result.zone
			continue
		}
		answer := reply.best(reply.moves, 0)
		rank := reply.ranks[answer]
		if rank < lookaheadFrom || reply.odds[answer] > 0 || !follow(probe{reply.child(answer, 0), p.weight - transposed, rank}) {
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
		if due -= share; due <= 0 {
			due++
			p.weight -= rankOf(share)
			kept = append(kept, p)
		}
	}
	return kept
}

func nodesOf(rank int32) float64 { return math.Exp(float64(rank) / (1 << costShift)) }

func rankOf(nodes float64) int32 { return int32(math.Round(math.Log(nodes) * (1 << costShift))) }
