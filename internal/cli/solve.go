package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"

	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

type solveCommand struct {
	Args     positionArgs `embed:""`
	AtLeast  *int         `placeholder:"N" help:"Stop as soon as it is settled whether the margin reaches N."`
	All      bool         `help:"Prove the margin of every move. With --suite, check that ;best lists just the best ones."`
	Suite    string       `type:"path" placeholder:"FILE" help:"Solve an .epd file (- for stdin) and check its answers. Its lines are like: FEN ;margin 2 ;best a5 b6"`
	Movetime *int32       `placeholder:"MS" help:"Give up on a position after this long, and show its bounds."`
	Threads  *int         `placeholder:"N" help:"Threads to use. Without it, one for each core."`
	Hash     int          `default:"256" placeholder:"256" help:"The most memory for the table, in MiB."`
	JSON     bool         `name:"json" help:"Print the result as JSON: one object for each position, on a line of its own."`
	encodingFlag
	longProofFlags
}

func (*solveCommand) Help() string {
	return `A margin is the mover's cells minus the opponent's at the end. Bounds go to stderr as they improve, and Ctrl-C shows those proved so far. No book is read. The exit status is 1 unless all was proved, and agreed with the suite.

Examples:

    foothold solve
    foothold solve --all startpos moves b6 f2
    foothold solve --game towers --size 6
    foothold solve --game towers --at-least 1 --journal red.journal --certificate red.proof
    foothold solve --size 8 --movetime 5000
    foothold solve --suite testdata/vectors/towers-solve.epd`
}

var errOutOfTime = errors.New("the time ran out")

func (c *solveCommand) checkUsage() error {
	switch {
	case c.Suite != "" && len(c.Args.FEN) > 0:
		return usagef("give a FEN or --suite, not both")
	case c.Suite != "" && (c.AtLeast != nil || len(c.Journal) > 0 || c.Shard != "" || c.Certificate != ""):
		return usagef("--at-least, --journal, --shard and --certificate are for one position, not for --suite")
	case c.Shard != "" && len(c.Journal) == 0:
		return usagef("--shard needs --journal, which keeps the shard's work")
	case c.Shard != "" && (c.All || c.Certificate != ""):
		return usagef("give --all and --certificate to the last run, which has no --shard")
	}
	return c.checkFiles()
}

func (c *solveCommand) Run(s streams) error {
	if err := c.checkUsage(); err != nil {
		return err
	}
	options := search.DefaultOptions()
	options.Hash, options.Threads = c.Hash, valueOr(c.Threads, min(cores(), search.MaxThreads))
	if _, err := search.New(options); err != nil {
		return usageError{err}
	}
	exact, err := solver.New(options.Hash, min(options.Threads, cores()))
	if err != nil {
		return err
	}
	defer exact.Close()
	ctx, stop := s.interruptible()
	defer stop()
	if c.Suite != "" {
		return c.checkSuite(ctx, &prover{solver: exact, progress: io.Discard}, s)
	}
	p, err := c.Args.position()
	if err != nil {
		return err
	}
	return c.solveOne(ctx, &prover{solver: exact, progress: s.err}, p, s)
}

func (c *solveCommand) solveOne(ctx context.Context, r *prover, p position.Position, s streams) (err error) {
	shard, shards, err := parseShard(c.Shard)
	if err != nil {
		return usageError{err}
	}
	if c.Certificate != "" && p.Game() != position.Towers {
		return usagef("--certificate is only for Towers: add --game towers")
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	if len(c.Journal) > 0 {
		journal, openErr := r.openJournal(c.Journal, p, s, fail)
		if openErr != nil {
			return openErr
		}
		defer func() { err = cmp.Or(err, journal.Close()) }()
	}
	if shards > 0 {
		ctx, cancel := c.limit(ctx)
		defer cancel()
		result, err := r.proveShard(ctx, p, c.AtLeast, shard, shards)
		return c.show(s.out, result, result.print, err)
	}
	if c.Certificate == "" {
		found, err := c.solve(ctx, r, p)
		return c.show(s.out, found.json(p), found.print, err)
	}
	// The file is begun first, so that a wrong path is found before the work.
	return safefile.Write(c.Certificate, func(file io.Writer) error {
		found, err := c.solve(ctx, r, p)
		if err = c.show(s.out, found.json(p), found.print, err); err != nil {
			return err
		}
		fmt.Fprintf(s.err, "info writing %s\n", c.Certificate)
		if err := r.solver.Certify(ctx, file, found.claims(p)...); err != nil {
			return fmt.Errorf("the certificate was not written: %w", err)
		}
		return nil
	})
}

// show prints a result, finished or not, and words the reason if it is not.
func (c *solveCommand) show(out io.Writer, asJSON any, asText func(io.Writer), unfinished error) error {
	if !c.JSON {
		asText(out)
	} else if err := json.NewEncoder(out).Encode(asJSON); err != nil {
		return err
	}
	if unfinished != nil {
		return fmt.Errorf("the proof is unfinished: %w", unfinished)
	}
	return nil
}

// prover is a solver, and where its news goes.
type prover struct {
	solver   *solver.Solver
	progress io.Writer
	onLemma  func(solver.Lemma)
}

func (r *prover) run(ctx context.Context, p position.Position, request solver.Request) solver.Result {
	request.OnLemma, request.OnStatus = r.onLemma, r.showStatus
	return r.solver.Solve(ctx, p, request)
}

func (c *solveCommand) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if c.Movetime == nil {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, time.Duration(*c.Movetime)*time.Millisecond, errOutOfTime)
}

// solve returns what it has even with an error, which says why that is not all.
func (c *solveCommand) solve(ctx context.Context, r *prover, p position.Position) (solution, error) {
	ctx, cancel := c.limit(ctx)
	defer cancel()
	found := solution{atLeast: c.AtLeast, Result: r.run(ctx, p, solver.Request{AtLeast: c.AtLeast, Progress: func(known solver.Result) {
		fmt.Fprintf(r.progress, "info lower %d upper %d %s\n", known.Lower, known.Upper, effort(known))
	}})}
	finished := found.answers(found.Result)
	if found.Exact() {
		found.line = r.solver.Line(ctx, p, found.Result)
	}
	if c.All {
		for _, move := range p.Moves() {
			one := r.run(ctx, p, solver.Request{Moves: move.Bit(), Guess: found.Upper, AtLeast: c.AtLeast})
			found.Nodes, found.Elapsed = found.Nodes+one.Nodes, found.Elapsed+one.Elapsed
			if one.Upper = min(one.Upper, found.Upper); move == found.Move {
				one.Lower = max(one.Lower, found.Lower)
			}
			found.moves, finished = append(found.moves, one), finished && found.answers(one)
			if ctx.Err() == nil {
				fmt.Fprintf(r.progress, "info move %v %s %s\n", move, bounds(one), effort(found.Result))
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

// cores is how many threads can run at once, within a container's limit.
func cores() int { return runtime.GOMAXPROCS(0) }

func valueOr[T any](flag *T, otherwise T) T {
	if flag == nil {
		return otherwise
	}
	return *flag
}
