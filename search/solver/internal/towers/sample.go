package towers

import "example.com/foothold/search/solver/internal/cost"

type probe = cost.Probe[Node]

// CostOfDefences is [cost.Sample] for Towers.
func (w *Worker) CostOfDefences(n Node, ply, lines int) int32 {
	return cost.Sample(n, lines, func(p probe, large []probe) (float64, []probe) {
		return w.sumDefences(p, ply, lines > 0, large)
	})
}

func (w *Worker) sumDefences(p probe, ply int, follow bool, large []probe) (total float64, _ []probe) {
	f, reply := &w.frames[ply], &w.frames[ply+1]
	result, settled := w.expand(f, p.Node, 0)
	if settled && result.bound >= p.Node.beta {
		return p.Failed(), large
	}
	if settled {
		return 0, large
	}
	for left := f.Moves; left != 0 && !w.Halts(); {
		defence := f.Best(left, 0)
		left &^= defence.Bit()
		result, settled := w.expand(reply, f.Child(defence, left), 0)
		if settled && result.bound < reply.beta {
			return total + p.Failed(), large
		}
		if settled {
			left &^= result.zone
			continue
		}
		answer := reply.Best(reply.Moves, 0)
		rank := reply.Ranks[answer]
		if follow && rank >= LookaheadFrom && reply.Odds[answer] <= 0 {
			large = append(large, p.Next(reply.Child(answer, 0), rank))
		} else {
			total += p.Nodes(rank)
		}
	}
	return total, large
}
