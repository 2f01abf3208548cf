package cotanak

import (
	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/search/solver/internal/cost"
)

const (
	// riskFrom is the size, about 2,500 nodes, from which moves get a search with the network. Each step adds a ply.
	riskFrom, riskStep = 2000, 300
	// LookaheadFrom is the rank of about 25,000 nodes.
	LookaheadFrom = 2600
)

var lookahead = cost.Lookahead{From: LookaheadFrom, Step: 600, Finalists: 4, Gap: 400}

// lookAhead ranks the best moves of a large node again.
func (w *Worker) lookAhead(f *Frame) {
	if f.Shortlist == 0 {
		return
	}
	excess := f.sizes[f.Best(f.Moves, 0)&63] - riskFrom
	if excess < 0 {
		return
	}
	var risks [64]int32
	jury := cost.Jury{Thread: &w.Thread, Judgements: w.judgements, Own: f.node.mine, Enemy: f.node.theirs, Beta: f.beta}
	w.weighRisks(jury, f, excess, &risks)
	lookahead.Refine(jury, &f.Ranking, &risks, func(move position.Move, lines int) int32 {
		return w.sample(f.Child(move, 0), f.ply+1, lines, f.steady)
	})
}

// weighRisks takes the odds of the best moves from a search, and adds to the rank of each that has little slack left.
// The models have seen few large nodes. There they would spend slack too freely, and even mistake who wins.
func (w *Worker) weighRisks(jury cost.Jury, f *Frame, excess int32, risks *[64]int32) {
	const (
		listLength, listGap, deepest = 7, 800, 12
		// A rank keeps no more than this of the models' own doubt.
		modelDoubt = 500
		// Each hundredth of a cell takes oddsPerSlack off the odds. Each cell short of ampleSlack adds thrift.
		oddsPerSlack, ampleSlack, lostSlack = 4, 8 * eval.Cell, -2 * eval.Cell
	)
	depth, thrift := min(1+int(excess/riskStep), deepest), 20+excess/50
	threshold := eval.Cell * (f.need() - 1)
	f.Shortlist = f.Leaders(listLength, listGap+excess)
	slacks := jury.Judge(f.Shortlist, 0, func(move position.Move) int32 {
		after := w.rules.position(&f.children[move])
		slack := -w.Estimator.Estimate(after, depth, -threshold-ampleSlack, -threshold-lostSlack) - threshold
		return int32(min(max(slack, lostSlack), ampleSlack))
	})
	for move := range f.Shortlist.Cells() {
		f.Odds[move] = -slacks[move] * oddsPerSlack
		risks[move] = cost.LogSum(0, f.Odds[move]+caution) + (ampleSlack-slacks[move])*thrift/eval.Cell
		f.Ranks[move] = min(f.Ranks[move], f.sizes[move]+modelDoubt) + risks[move]
	}
}

// A probe has its own copy of a node, since the frames are used again.
type probe = cost.Probe[Node]

// CostOfDefences is [cost.Sample] for Çotanak.
func (w *Worker) CostOfDefences(t Test, ply, lines int) int32 { return w.sample(t, ply, lines, false) }

func (w *Worker) sample(t Test, ply, lines int, steady bool) int32 {
	return cost.Sample(*t.node, lines, func(p probe, large []probe) (float64, []probe) {
		w.probed = p.Node
		f := w.frame(ply, Test{node: &w.probed, beta: t.beta, doomed: true})
		f.steady = steady
		return w.sumDefences(f, &p, lines > 0, large)
	})
}

func (w *Worker) sumDefences(f *Frame, p *probe, follow bool, large []probe) (total float64, _ []probe) {
	if _, wins := w.expand(f, w.rules.moves(f.node)); wins {
		return p.Failed(), large
	}
	for left := f.Moves; left != 0 && !w.Halts(); left &= left - 1 {
		reply := w.frame(f.ply+1, f.Child(left.First(), left))
		reply.doomed, reply.steady = false, f.steady
		if _, wins := w.expand(reply, w.rules.moves(reply.node)); wins {
			continue
		}
		if reply.Moves == 0 {
			return total + p.Failed(), large
		}
		answer := reply.Best(reply.Moves, 0)
		rank := reply.Ranks[answer]
		if follow && rank >= LookaheadFrom && reply.Odds[answer] <= 0 {
			large = append(large, p.Next(reply.children[answer], rank))
		} else {
			total += p.Nodes(rank)
		}
	}
	return total, large
}
