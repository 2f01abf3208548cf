package grade

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

const (
	deepeningPositions = 60
	// deepeningDraws is how many positions are looked at for each that is asked about.
	deepeningDraws = 400
	// steadyNodes is the search through which a position's best move must stay, for it to be asked about.
	steadyNodes = 60_000
	// outrunNodes a millisecond is far more than a bot's search visits, even one that needs fewer for its table.
	outrunNodes = 200_000
	// A fault needs so many moves that no depth plays. The step stops at enough.
	leastStrays, enoughStrays = 2, 3
)

// steadyQuestion has one move that is the best at every depth, so that no finished depth plays another,
// and no unfinished one can show a better.
type steadyQuestion struct {
	question
	// proved is the depth to which that holds in a search that outruns any bot's, or 0 if it ceases to hold.
	// It is dear, and is asked for only once a bot has played another move.
	proved func() int
}

// chooseSteady prefers positions that look worse the deeper they are searched, and worse than even.
// An abandoned search gives a move 0 or a shallow value, which there beats the best move's.
func (e *Exam) chooseSteady(ctx context.Context) (chosen []steadyQuestion) {
	random, seen := e.random(deepeningStep), map[position.Position]bool{}
	const tries = deepeningPositions * deepeningDraws
	for try := 0; try < tries && len(chosen) < deepeningPositions && ctx.Err() == nil; try++ {
		game := randomGame(e.config.Start, random)
		p := game[random.IntN(len(game))]
		if p.Placements().Count() < 4 || p.Empty().Count() < min(20, p.Board().Count()/2) || seen[p] {
			continue
		}
		seen[p] = true
		depths := e.steadyDepths(ctx, p, steadyNodes)
		if len(depths) < 3 {
			continue
		}
		last := depths[len(depths)-1]
		tempting := last.Lines[0].Score < min(0, depths[0].Lines[1].Score)
		if !tempting && try%8 > 0 {
			continue
		}
		q := question{Position: p, depth: 2, right: outcome{moves: last.Move.Bit()}}
		outrun := outrunNodes * min(e.config.MoveTime.Milliseconds(), 2000)
		proved := sync.OnceValue(func() int { return len(e.steadyDepths(ctx, p, outrun)) })
		chosen = append(chosen, steadyQuestion{q, proved})
	}
	return chosen
}

// steadyDepths is the search of each depth that so many nodes finish, or nothing unless one move is the only best in
// all.
func (e *Exam) steadyDepths(ctx context.Context, p position.Position, nodes int64) (depths []search.Result) {
	options := search.DefaultOptions()
	options.Strategy, options.Weights, options.MultiPV, options.Seed = e.config.Strategy, e.config.Weights, 2, 1
	engine, _ := search.New(options) // The config is valid.
	defer engine.Close()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	engine.Search(ctx, p, search.Limits{Depth: 2 * p.Empty().Count(), Nodes: nodes}, func(r search.Result) {
		if r.Depth > len(depths) {
			depths = append(depths, r)
		}
		if r.Move != depths[0].Move || r.Lines[0].Score == r.Lines[1].Score {
			stop()
		}
	})
	if ctx.Err() != nil {
		return nil
	}
	return depths
}

func (s *sitting) gradeDeepening() Step {
	var strays []answer
	asked, late := 0, 0
	for ; asked < len(s.steady) && len(strays) < enoughStrays; asked++ {
		q := s.steady[asked]
		a := s.askUnder(player.Limit{MoveTime: s.config.MoveTime}, q.question)
		if a.Late {
			late++
		}
		switch {
		case a.Late && late < mostLate:
		case a.Fault != nil:
			return Step{Finding: *a.Fault, MaxScore: 1}
		case !wrongMove(a) || q.proved() == 0 || !s.straysAgain(q):
		case !s.deepensBy(q):
			return stepf(check.Skipped, 0, "Mend search first: under go depth it does not play by the formula.")
		default:
			strays = append(strays, a)
		}
	}
	if len(strays) < leastStrays {
		return stepf(check.OK, 1, "At %v a move, it played the move of a finished depth in %d positions.",
			s.config.MoveTime, asked-late-len(strays))
	}
	a := strays[0]
	step := stepf(check.Fault, 0, "At %v a move, it played a move that no depth finds best in %d of %d positions, "+
		"though under go depth it is right there.", s.config.MoveTime, len(strays), asked)
	s.show(&step, a, a.right.moves, "the best move")
	step.Bug = "the move of an abandoned depth"
	step.Right = fmt.Sprintf("%s, which is the only best move at every depth that it can reach.", either(a.right.moves))
	step.Hints = []string{"When the time runs out inside a depth, throw that depth's values away, " +
		"and play the move of the last one that finished. " +
		"Keep the new depth's best move in a variable of its own until the depth is done."}
	return step
}

// straysAgain gives a fresh process several tries, since where the time runs out is chance.
func (s *sitting) straysAgain(q steadyQuestion) bool {
	s.bot.Close()
	return slices.ContainsFunc([]float64{1, 0.95, 1.1, 1}, func(share float64) bool {
		a := s.askUnder(player.Limit{MoveTime: time.Duration(share * float64(s.config.MoveTime))}, q.question)
		return a.Fault == nil && wrongMove(a)
	})
}

// deepensBy reports whether the bot plays the right move at each depth that it has the time for.
func (s *sitting) deepensBy(q steadyQuestion) bool {
	for q.depth = 1; q.depth <= q.proved(); q.depth++ {
		a := s.ask(q.question)
		if a.Fault != nil || wrongMove(a) {
			return a.Late
		}
		if a.Time > s.config.MoveTime {
			break
		}
	}
	return true
}
