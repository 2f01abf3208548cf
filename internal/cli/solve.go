package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"example.com/foothold/internal/analysis/proof"
	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/format/epd"
	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

type solveCommand struct {
	Args     positionArgs  `embed:""`
	AtLeast  *int          `placeholder:"N" help:"Stop as soon as it is settled whether the margin reaches N."`
	All      bool          `help:"Prove the margin of every move. With --suite, check that ;best lists just the best ones."`
	Suite    string        `type:"path" placeholder:"FILE" help:"Solve an .epd file (- for stdin) and check its answers. Its lines are like: FEN ;margin 2 ;best a5 b6"`
	Movetime *milliseconds `placeholder:"MS" help:"Give up on a position after this long, and show its bounds."`
	Hash     int           `default:"256" placeholder:"256" help:"The most memory for the table, in MiB."`
	JSON     bool          `name:"json" help:"Print the result as JSON: one object for each position, on a line of its own."`
	threadsFlag
	encodingFlag

	Journal     []string    `group:"Long proofs" type:"path" sep:"none" placeholder:"FILE" help:"Keep hard results in this file, and go on from those in it. Repeat it to read more files: only the first is written."`
	Shard       match.Shard `group:"Long proofs" placeholder:"I/N" help:"Do only slice I of N of the work, into the journal. A last run without it reads all the journals and finishes."`
	Certificate string      `group:"Long proofs" type:"path" placeholder:"FILE" help:"Write a proof that \"foothold verify\" can check."`
	Overwrite   bool        `group:"Long proofs" help:"Replace the --certificate file."`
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

func (c *solveCommand) checkFlags() error {
	old, err := os.Stat(c.Certificate)
	sameFile := slices.Contains(c.Journal, c.Certificate) || err == nil && slices.ContainsFunc(c.Journal, isFile(old))
	sharded := c.Shard.Count > 0
	forOne := c.AtLeast != nil || len(c.Journal) > 0 || sharded || c.Certificate != ""
	switch {
	case c.Suite != "" && forOne:
		return usagef("--at-least, --journal, --shard and --certificate are for one position, not for --suite")
	case sharded && len(c.Journal) == 0:
		return usagef("--shard needs --journal, which keeps the shard's work")
	case sharded && (c.All || c.Certificate != ""):
		return usagef("give --all and --certificate to the last run, which has no --shard")
	case c.Certificate == standardStream || slices.Contains(c.Journal, standardStream):
		return usagef("--certificate and --journal need the name of a file, not -")
	case sameFile:
		return usagef("--certificate and --journal need different files")
	case c.Overwrite && c.Certificate == "":
		return usagef("--overwrite is only for --certificate: to begin a journal afresh, name a new file")
	}
	options := search.DefaultOptions()
	options.Hash = c.Hash
	_, err = search.New(options)
	return cmp.Or(asUsage(err), checkReplace(c.Certificate, c.Overwrite))
}

func (c *solveCommand) Run(ctx context.Context, s streams) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	exact, err := solver.New(c.Hash, min(c.threads(), cores()))
	if err != nil {
		return err
	}
	defer exact.Close()
	prover := &proof.Prover{Solver: exact, AtLeast: c.AtLeast, EveryMove: c.All, Info: s.err}
	if c.Movetime != nil {
		prover.Limit = &c.Movetime.Duration
	}
	if c.Suite != "" {
		return c.checkSuite(ctx, s, prover)
	}
	p, err := c.Args.position()
	if err != nil {
		return err
	}
	return c.prove(ctx, s, prover, p)
}

func (c *solveCommand) prove(ctx context.Context, s streams, prover *proof.Prover, p position.Position) (err error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	if len(c.Journal) > 0 {
		journal, openErr := prover.OpenJournals(c.Journal, p, s.Notice, fail)
		if openErr != nil {
			return openErr
		}
		defer func() { err = cmp.Or(err, journal.Close()) }()
	}
	if c.Shard.Count > 0 {
		slice, err := prover.Shard(ctx, p, fmt.Sprintf("%d/%d", c.Shard.Number, c.Shard.Count), c.Shard.Has)
		s.printLine(slice, c.JSON)
		return err
	}
	solve := func(certificate io.Writer) error {
		found, err := prover.Solve(ctx, p)
		s.printLine(found, c.JSON)
		if err != nil || certificate == nil {
			return err
		}
		fmt.Fprintf(s.err, "info writing %s\n", c.Certificate)
		return prover.Certify(ctx, certificate, p, found.Bounds)
	}
	if c.Certificate == "" {
		return solve(nil)
	}
	return safefile.Write(c.Certificate, solve) // It finds a wrong path before the work.
}

func (c *solveCommand) checkSuite(ctx context.Context, s streams, prover *proof.Prover) error {
	suite := suiteFile{c.Suite, c.Args, c.encoding()}
	answers, err := readSuite(ctx, s, suite, epd.IsAnswer, epd.Answers)
	if err != nil {
		return err
	}
	prover.Info = io.Discard
	wrong, unfinished, err := prover.CheckAnswers(ctx, answers, func(line proof.Checked) { s.printLine(line, c.JSON) })
	if err != nil {
		return err
	}
	if !c.JSON {
		solved := len(answers) - unfinished
		fmt.Fprintf(s.out, "# %d of %d solved, %d differ from the suite\n", solved, len(answers), wrong)
	}
	if wrong+unfinished > 0 {
		return fmt.Errorf("%s: %d answers differ and %d are unfinished", nameOf(c.Suite), wrong, unfinished)
	}
	return nil
}
