package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

type solveCommand struct {
	Args     positionArgs `embed:""`
	All      bool         `help:"Prove the margin of every move. With --suite, check that ;best lists just the best ones."`
	Suite    string       `type:"path" placeholder:"FILE" help:"Solve an .epd file (- for stdin) and check its answers. Its lines are like: FEN ;margin 2 ;best a5 b6"`
	Movetime *int32       `placeholder:"MS" help:"Give up on a position after this long, and show its bounds."`
	Threads  *int         `placeholder:"N" help:"Threads to use. Without it, one for each core."`
	Hash     int          `default:"256" placeholder:"256" help:"The most memory for the table, in MiB."`
	encodingFlag
}

func (*solveCommand) Help() string {
	return `A margin is the mover's cells minus the opponent's at the end. Bounds go to stderr as they improve, and Ctrl-C shows those proved so far. No book is read. The exit status is 1 unless all was proved, and agreed with the suite.

Examples:

    foothold solve
    foothold solve --all startpos moves b6 f2
    foothold solve --game towers --size 6
    foothold solve --size 8 --movetime 5000
    foothold solve --suite testdata/vectors/towers-solve.epd`
}

var errOutOfTime = errors.New("the time ran out")

func (c *solveCommand) Run(s streams) error {
	if c.Suite != "" && len(c.Args.FEN) > 0 {
		return usagef("give a FEN or --suite, not both")
	}
	options := search.DefaultOptions()
	options.Hash, options.Threads = c.Hash, valueOr(c.Threads, min(cores(), search.MaxThreads))
	engine, err := search.New(options)
	if err != nil {
		return usageError{err}
	}
	defer engine.Close()
	ctx, stop := s.interruptible()
	defer stop()
	if c.Suite != "" {
		return c.checkSuite(ctx, engine, s)
	}
	p, err := c.Args.position()
	if err != nil {
		return err
	}
	found, err := c.solve(ctx, engine, p, s.err)
	found.print(s.out)
	if err != nil {
		return fmt.Errorf("the proof is unfinished: %w", err)
	}
	return nil
}

// solution is what was proved of a position and, with --all, of each move, best first.
type solution struct {
	solver.Result
	line  []position.Move
	moves []solver.Result
}

// solve returns what it has even with an error, which says why that is not all.
func (c *solveCommand) solve(ctx context.Context, engine *search.Engine, p position.Position, progress io.Writer) (solution, error) {
	if c.Movetime != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, time.Duration(*c.Movetime)*time.Millisecond, errOutOfTime)
		defer cancel()
	}
	found := solution{Result: engine.Solve(ctx, p, solver.Request{Progress: func(r solver.Result) {
		fmt.Fprintf(progress, "info lower %d upper %d %s\n", r.Lower, r.Upper, effort(r))
	}})}
	finished := found.Exact()
	if finished {
		found.line = engine.SolvedLine(ctx, p, found.Result)
	}
	if c.All {
		for _, move := range p.Moves() {
			r := engine.Solve(ctx, p, solver.Request{Moves: move.Bit(), Guess: found.Upper})
			found.Nodes, found.Elapsed = found.Nodes+r.Nodes, found.Elapsed+r.Elapsed
			if r.Upper = min(r.Upper, found.Upper); move == found.Move {
				r.Lower = max(r.Lower, found.Lower)
			}
			found.moves, finished = append(found.moves, r), finished && r.Exact()
			if ctx.Err() == nil {
				fmt.Fprintf(progress, "info move %v %s %s\n", move, bounds(r), effort(found.Result))
			}
		}
		slices.SortStableFunc(found.moves, func(a, b solver.Result) int {
			return cmp.Or(b.Lower-a.Lower, cmp.Compare(a.Move.String(), b.Move.String()))
		})
	}
	if !finished {
		return found, context.Cause(ctx)
	}
	return found, nil
}

// print ends with the line that the protocol's solve would.
func (s solution) print(out io.Writer) {
	for _, r := range s.moves {
		fmt.Fprintf(out, "%v %s\n", r.Move, bounds(r))
	}
	if len(s.line) > 0 {
		fmt.Fprintf(out, "pv %s\n", position.JoinMoves(s.line))
	}
	if s.Exact() {
		fmt.Fprintf(out, "solved %s bestmove %v %s\n", bounds(s.Result), s.Move, effort(s.Result))
	} else {
		fmt.Fprintf(out, "unsolved %s\n", bounds(s.Result))
	}
}

func bounds(r solver.Result) string {
	if r.Exact() {
		return fmt.Sprintf("margin %d", r.Lower)
	}
	return fmt.Sprintf("lower %d upper %d", r.Lower, r.Upper)
}

func effort(r solver.Result) string {
	return fmt.Sprintf("nodes %d time %d", r.Nodes, r.Elapsed.Milliseconds())
}

// cores is how many threads can run at once, within a container's limit.
func cores() int { return runtime.GOMAXPROCS(0) }

func valueOr[T any](flag *T, otherwise T) T {
	if flag == nil {
		return otherwise
	}
	return *flag
}
