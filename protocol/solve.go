package protocol

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/protocol/internal/wire"
	"example.com/foothold/search/solver"
)

func (s *session) startSolve(r request) {
	args, err := parseSolve(r.args)
	s.complain(err)
	if err != nil || !s.hasPosition() {
		s.refuseSolve()
		return
	}
	p := s.position
	s.startJob(r, hold{}, func(ctx context.Context) string {
		ctx, cancel := context.WithTimeout(ctx, args.moveTime)
		defer cancel()
		result := s.solve(ctx, p, args.atLeast)
		if args.atLeast != nil && result.Settles(*args.atLeast) {
			return fmt.Sprintf("settled lower %d upper %d bestmove %v nodes %d time %d",
				result.Lower, result.Upper, result.Move, result.Nodes, result.Elapsed.Milliseconds())
		}
		if !result.Exact() {
			return unsolved(result.Lower, result.Upper)
		}
		return fmt.Sprintf("solved margin %d bestmove %v nodes %d time %d",
			result.Lower, result.Move, result.Nodes, result.Elapsed.Milliseconds())
	})
}

// solveArgs is the time that a proof may take, and the margin to settle if not the exact one.
type solveArgs struct {
	moveTime time.Duration
	atLeast  *int
}

func parseSolve(text string) (solveArgs, error) {
	const beyondAnyMargin = 1000
	args := solveArgs{moveTime: math.MaxInt64}
	for words := strings.Fields(text); len(words) > 0; words = words[min(2, len(words)):] {
		keyword := strings.ToLower(words[0])
		if keyword != "movetime" && keyword != "atleast" {
			return args, fmt.Errorf("solve takes only movetime and atleast, not %.80q", words[0])
		}
		number, err := wire.Integer(keyword, strings.Join(words[1:min(2, len(words))], ""))
		switch {
		case err != nil:
			return args, err
		case keyword == "movetime":
			args.moveTime = milliseconds(max(number, 0))
		default:
			args.atLeast = new(int(min(max(number, -beyondAnyMargin), beyondAnyMargin)))
		}
	}
	return args, nil
}

// solve writes the info lines. The last has the best play, if that was found.
func (s *session) solve(ctx context.Context, p position.Position, atLeast *int) solver.Result {
	show := func(result solver.Result, ending string) {
		s.out.Printf("info lower %d upper %d nodes %d nps %d time %d%s",
			result.Lower, result.Upper, result.Nodes, rate(result.Nodes, result.Elapsed), result.Elapsed.Milliseconds(), ending)
	}
	result := s.engine.Solve(ctx, p, solver.Request{AtLeast: atLeast, Progress: func(result solver.Result) { show(result, "") }})
	if result.Exact() && !p.Over() {
		show(result, " pv "+position.JoinMoves(s.engine.SolvedLine(ctx, p, result)))
	} else {
		show(result, "")
	}
	return result
}

// refuseSolve answers with the bounds that hold for any position on the board.
func (s *session) refuseSolve() {
	p := s.position
	if s.refusal != nil {
		p = s.start
	}
	cells := p.Board().Count()
	s.reply("%s", unsolved(-cells, cells))
}

func unsolved(lower, upper int) string {
	return fmt.Sprintf("unsolved lower %d upper %d", lower, upper)
}
