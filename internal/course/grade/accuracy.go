package grade

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
	"example.com/foothold/search/solver"
)

const (
	accuracyPositions = 24
	// The positions have so many empty cells: too many to search to the end in a slow language, and few enough to solve at once.
	fewestEmpty, mostEmpty = 9, 16
	solverMebibytes        = 8
	shownLosses            = 3
	// mostLate is how many late moves end the step.
	mostLate = 3
)

// solvedPosition is a position with the cells that each move loses against perfect play.
type solvedPosition struct {
	position.Position
	best   position.Move
	losses map[position.Move]int
}

// meanLoss is what a random mover loses.
func (p solvedPosition) meanLoss() float64 {
	total := 0
	for _, loss := range p.losses {
		total += loss
	}
	return float64(total) / float64(len(p.losses))
}

// chooseSolved picks positions in which some move is worse than another.
func (e *Exam) chooseSolved(ctx context.Context) (chosen []solvedPosition, err error) {
	prover, err := solver.New(solverMebibytes, 1)
	if err != nil {
		return nil, err
	}
	defer prover.Close()
	random, wanted, seen := e.random(accuracyStep), min(e.config.Positions, accuracyPositions), map[position.Position]bool{}
	for range 100 * wanted {
		game := randomGame(e.config.Start, random)
		empty := fewestEmpty + random.IntN(mostEmpty-fewestEmpty+1)
		i := slices.IndexFunc(game, func(p position.Position) bool { return p.Empty().Count() == empty })
		if i < 0 || !hasChoice(game[i]) || seen[game[i]] {
			continue
		}
		seen[game[i]] = true
		if p := solve(ctx, prover, game[i]); p.meanLoss() > 0 {
			chosen = append(chosen, p)
		}
		if len(chosen) == wanted || ctx.Err() != nil {
			break
		}
	}
	return chosen, nil
}

func solve(ctx context.Context, prover *solver.Solver, p position.Position) solvedPosition {
	margins := map[position.Move]int{}
	for _, move := range p.Moves() {
		margins[move] = -prover.Solve(ctx, p.Play(move), solver.Request{}).Lower
	}
	solved := solvedPosition{p, slices.MaxFunc(p.Moves(), func(a, b position.Move) int { return margins[a] - margins[b] }), maps.Clone(margins)}
	for move, margin := range margins {
		solved.losses[move] = margins[solved.best] - margin
	}
	return solved
}

// gradeAccuracy is a measure, so only a crash or an illegal move is a fault. Perfect play scores 1, and a random mover 0.
func (s *sitting) gradeAccuracy() Step {
	if len(s.solved) == 0 {
		return notApplicable("No position was found in which a move loses cells.")
	}
	var worst []Loss
	var lost, lostAtRandom float64
	inTime, late := 0, 0
	for _, p := range s.solved {
		lostAtRandom += p.meanLoss()
		if late == mostLate {
			lost += p.meanLoss()
			continue
		}
		reply := s.timedMove(p.Position)
		switch {
		case reply.Late:
			lost, late = lost+p.meanLoss(), late+1
			continue
		case reply.Fault != nil:
			return Step{Finding: *reply.Fault, MaxScore: 1}
		}
		lost, inTime = lost+float64(p.losses[reply.Move]), inTime+1
		if p.losses[reply.Move] > 0 {
			worst = append(worst, Loss{p.FEN(), reply.Move, p.best, p.losses[reply.Move]})
		}
	}
	positions := float64(len(s.solved))
	step := stepf(check.OK, max(0, 1-lost/lostAtRandom), "It loses %.2f cells a move in %d solved positions, at %v a move. A random mover loses %.2f.",
		lost/positions, len(s.solved), s.config.MoveTime, lostAtRandom/positions)
	if late > 0 {
		step.Status = check.Warning
		step.Hints = []string{fmt.Sprintf("It was too slow, so %d of its moves count as random ones. Look at the clock inside the search.", len(s.solved)-inTime)}
	}
	slices.SortStableFunc(worst, func(a, b Loss) int { return b.Cells - a.Cells })
	step.Loss, step.Worst = new(rounded(lost/positions)), worst[:min(len(worst), shownLosses)]
	return step
}

// timedMove gives a late bot a second try, since its first run of some code may be slow.
func (s *sitting) timedMove(p position.Position) check.Reply {
	limit := player.Limit{MoveTime: s.config.MoveTime}
	if reply := s.bot.Ask(p, limit); !reply.Late {
		return reply
	}
	return s.bot.Ask(p, limit)
}
