package search

import (
	"context"
	"math"
	"slices"

	"example.com/foothold/eval"
	"example.com/foothold/eval/network"
	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

// proofNodes is the solver's due after so many nodes of iterations. Where a proof
// is unlikely it still gets a little, since some large positions are easy.
func proofNodes(p position.Position, searched uint64) uint64 {
	const longShotShare, leastAttempt = 16, 500
	cost, share := proofOutlook(p)
	if float64(share*searched) >= cost/4 {
		return share * searched
	}
	if searched/longShotShare >= leastAttempt {
		return searched / longShotShare
	}
	return 0
}

// proofOutlook is about how many nodes a proof takes, and how many the solver
// gets for each node of the iterations.
func proofOutlook(p position.Position) (cost float64, share uint64) {
	empty := float64(p.Empty().Count())
	switch p.Game() {
	case position.Cotanak:
		// A proof grows more slowly in the opening, where a side has few moves.
		cost, share = min(math.Pow(1.45, empty), 2000*math.Pow(1.2, empty)), 4
		if p.Size() <= position.Cotanak.UsualSize() {
			share = 100
		}
	case position.Towers:
		if cost, share = math.Pow(1.25, empty), 2; network.Covers(p) {
			cost, share = math.Pow(2.5, empty-34), 1
		}
	}
	return cost, share
}

// attemptProof gives the solver a turn, if it has a chance. Its table keeps
// the work of a failed attempt, and each is allowed several times the last.
func (s *bestSearch) attemptProof() {
	empty := s.root.Empty().Count()
	if s.options.Level < MaxLevel || s.maxDepth < empty || s.proved >= s.lines() || s.interrupted() {
		return
	}
	allowed := proofNodes(s.root, s.searched)
	if lower, upper := solver.Bounds(s.root); lower == upper || int(s.depth.Load()) >= empty {
		allowed = math.MaxUint64 // Another iteration would learn nothing.
	} else if allowed <= 3*s.lastAttempt || s.pastTarget() {
		return
	}
	s.lastAttempt = allowed
	ctx, cancel := s.until(s.deadline)
	defer cancel()
	for s.proved < s.lines() && allowed > 0 {
		guess := int(math.Round(float64(s.moves[s.proved].score) / eval.Cell))
		result := s.solve(ctx, s.root, solver.Request{Moves: s.unproved(), MaxNodes: allowed, Guess: guess})
		if !result.Exact() {
			s.adoptLowerBound(result)
			return
		}
		s.acceptProof(result.Move, result.Lower)
		allowed -= min(allowed, result.Nodes)
	}
}

func (s *bestSearch) unproved() (cells position.Bitboard) {
	for _, m := range s.moves[s.proved:] {
		cells |= m.move.Bit()
	}
	return cells
}

// solve runs the solver on the search's account.
func (s *bestSearch) solve(ctx context.Context, p position.Position, request solver.Request) solver.Result {
	request.MaxNodes, request.Yield = max(1, min(request.MaxNodes, s.nodesLeft())), s.awaitsStop()
	result := s.Solve(ctx, p, request)
	s.nodes.Add(result.Nodes)
	return result
}

// adoptLowerBound takes the move of an unfinished proof, if it is sure of as much as the iterations hope for.
func (s *bestSearch) adoptLowerBound(result solver.Result) {
	if s.unproved().Has(result.Move) && eval.Cell*result.Lower >= s.moves[s.proved].score {
		s.promote(rootMove{move: result.Move, score: eval.Cell * result.Lower, line: []position.Move{result.Move}})
	}
}

// acceptProof ranks a move next after those already proved, with its exact margin.
func (s *bestSearch) acceptProof(move position.Move, margin int) {
	line := s.bookLine(move)
	if len(line) == 1 && s.solver != nil && !s.interrupted() {
		ctx, cancel := s.until(s.deadline)
		defer cancel()
		line = s.SolvedLine(ctx, s.root, solver.Result{Lower: margin, Upper: margin, Move: move})
	}
	s.promote(rootMove{move: move, score: eval.Cell * margin, proven: true, line: line})
	s.proved++
}

// promote makes a move the first of those not proved.
func (s *bestSearch) promote(chosen rootMove) {
	open := s.moves[s.proved:]
	index := slices.IndexFunc(open, func(m rootMove) bool { return m.move == chosen.move })
	copy(open[1:], open[:index])
	open[0] = chosen
}
