package grade

import (
	"context"
	"fmt"
	"slices"

	"example.com/foothold/internal/analysis/solved"
	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/player"
	"example.com/foothold/search/solver"
)

const (
	accuracyPositions = 24
	// The positions have so many empty cells: too many to search to the end in a slow language, and few enough to solve at once.
	fewestEmpty, mostEmpty = 9, 16
	solverMebibytes        = 8
	shownLosses            = 3
	// mostLate is how many late moves end a step.
	mostLate = 3
	// likeRandom is the score below which play cannot be told from a random mover's.
	likeRandom = 0.25
)

// meanLoss is what a random mover loses.
func meanLoss(p solved.Position) float64 {
	total := 0
	for _, m := range p.Moves {
		total += p.Margin() - m.Margin
	}
	return float64(total) / float64(len(p.Moves))
}

// chooseSolved picks positions in which some move is worse than another.
func (e *Exam) chooseSolved(ctx context.Context) (chosen []solved.Position, err error) {
	exact, err := solver.New(solverMebibytes, 1)
	if err != nil {
		return nil, err
	}
	defer exact.Close()
	sample := solved.Sample{
		Start: e.config.Start, Seed: e.random(accuracyStep).Uint64(),
		FewestEmpty: fewestEmpty, MostEmpty: mostEmpty, Keep: solved.Position.Matters,
	}
	for p, err := range sample.Positions(ctx, exact) {
		if err != nil || len(chosen) == min(e.config.Positions, accuracyPositions) { // The error is the context's.
			break
		}
		chosen = append(chosen, p)
	}
	return chosen, nil
}

// gradeAccuracy is a measure, so only a crash or an illegal move is a fault. Perfect play scores 1, and a random mover 0.
func (s *sitting) gradeAccuracy() Step {
	var worst []Loss
	var lost, lostAtRandom float64
	inTime, late := 0, 0
	for _, p := range s.solved {
		lostAtRandom += meanLoss(p)
		if late == mostLate {
			lost += meanLoss(p)
			continue
		}
		reply := s.reply(p.Position, player.Limit{MoveTime: s.config.MoveTime})
		switch {
		case reply.Late:
			lost, late = lost+meanLoss(p), late+1
			continue
		case reply.Fault != nil:
			return Step{Finding: *reply.Fault, MaxScore: 1}
		}
		lost, inTime = lost+float64(p.Loss(reply.Move)), inTime+1
		if p.Loss(reply.Move) > 0 {
			worst = append(worst, Loss{p.Position.FEN(), reply.Move, p.Moves[0].Move, p.Loss(reply.Move)})
		}
	}
	positions := float64(len(s.solved))
	step := stepf(check.OK, max(0, 1-lost/lostAtRandom), "It loses %.2f cells a move in %d solved positions, at %v a move. A random mover loses %.2f.",
		lost/positions, len(s.solved), s.config.MoveTime, lostAtRandom/positions)
	if step.Score < likeRandom {
		step.Status = check.Warning
		step.Message += " So it plays little or no better than one."
	}
	if late > 0 {
		step.Status = check.Warning
		step.Hints = []string{fmt.Sprintf("It was too slow, so %d of its moves count as random ones. Look at the clock inside the search.", len(s.solved)-inTime)}
	}
	slices.SortStableFunc(worst, func(a, b Loss) int { return b.Cells - a.Cells })
	step.Loss, step.Worst = new(rounded(lost/positions)), worst[:min(len(worst), shownLosses)]
	return step
}
