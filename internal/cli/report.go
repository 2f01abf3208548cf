package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/foothold/internal/arena/report"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/position"
)

type reportCommand struct {
	Files      []string       `arg:"" name:"file" help:"PGN files, or - for stdin."`
	JSON       bool           `name:"json" help:"Print one JSON object in place of the text."`
	CSV        string         `name:"csv" placeholder:"FILE" help:"Write the standings for a gradebook (- for stdout)."`
	HTML       string         `name:"html" placeholder:"FILE" help:"Write one page with standings, a rating plot and every game (- for stdout)."`
	PGN        string         `name:"pgn" placeholder:"FILE" help:"Write the games that count in the PGN standard's forms, for other programs (- for stdout)."`
	Semicolons bool           `help:"Write the CSV with semicolons and decimal commas, as Turkish and Russian spreadsheets expect."`
	Overwrite  bool           `help:"Replace a CSV, HTML or PGN file that is already there."`
	Anchor     string         `placeholder:"NAME" help:"The player whose Elo is 0. Without it, the second of two players, or the mean of more."`
	Game       *position.Game `placeholder:"GAME" help:"${games}: the game of records that do not say, as those of Cute Games."`
	Size       int            `placeholder:"N" help:"The board's side in such records, if it is not the game's own."`
	Strict     bool           `help:"Exit with status 1 if a record is unreadable or a scheduled game is missing."`
	recordEncodingFlag
}

func (reportCommand) Help() string {
	return `Exact repeats of a scheduled game are dropped. Bad records and missing shards are named.

Examples:

	foothold report games.pgn
	foothold report shard-*.pgn --strict --csv grades.csv --html results.html
	foothold report class.pgn --anchor medium --json
	foothold report games.pgn --pgn standard.pgn
	foothold report cutegames.pgn --game towers`
}

func (c reportCommand) Run(s streams) error {
	c.Files = report.ExpandPatterns(c.Files)
	if err := c.checkFlags(); err != nil {
		return err
	}
	merger, replays := report.NewMerger(), &report.Replays{}
	var standard bytes.Buffer
	merger.Keep = func(g *pgn.Game) {
		if c.HTML != "" {
			replays.Add(g)
		}
		if c.PGN != "" {
			standard.WriteString(g.StandardPGN())
		}
	}
	// Ctrl-C ends the reading, which may be waiting for stdin, but lets a file be written to its end.
	ctx, stop := s.interruptible()
	defer stop()
	options := pgn.Options{Game: c.Game, Size: c.Size, Encoding: c.Encoding.found}
	err := unlessInterrupted(ctx, func() error { return merger.ReadFiles(c.Files, s.in, options) })
	switch {
	case ctx.Err() != nil:
		return errors.New("interrupted: no report was written")
	case errors.Is(err, pgn.ErrNoVariant):
		return usagef("%w: %s", err, addGameAdvice())
	case err != nil:
		return err
	}
	summary, err := merger.Summary(report.Options{Anchor: c.Anchor})
	if errors.Is(err, report.ErrUnknownAnchor) {
		return usageError{err}
	}
	if err != nil {
		return err
	}
	err = errors.Join(
		c.save(s, c.CSV, func(w io.Writer) error { return summary.WriteCSV(w, c.Semicolons) }),
		c.save(s, c.HTML, func(w io.Writer) error { return summary.WriteHTML(w, replays, report.PageOptions{}) }),
		c.save(s, c.PGN, func(w io.Writer) error { _, err := standard.WriteTo(w); return err }),
		c.print(s, summary))
	if err == nil && c.Strict {
		return summary.Records.Check()
	}
	return err
}

func (c reportCommand) checkFlags() error {
	if _, err := (boardFlags{c.Game, c.Size}).start(); err != nil {
		return err
	}
	if c.Semicolons && c.CSV == "" {
		return usagef("--semicolons goes with --csv FILE")
	}
	taken := map[string]bool{}
	for _, path := range c.outputs() {
		if taken[filepath.Clean(path)] {
			return usagef("two outputs cannot both write to %s", filepath.Clean(path))
		}
		taken[filepath.Clean(path)] = true
		if err := c.checkOutput(path); err != nil {
			return err
		}
	}
	return nil
}

func (c reportCommand) outputs() []string {
	return slices.DeleteFunc([]string{c.CSV, c.HTML, c.PGN}, func(path string) bool { return path == "" })
}

func (c reportCommand) checkOutput(path string) error {
	switch info, err := os.Stat(path); {
	case path == standardStream && c.JSON:
		return usagef("--json prints to stdout, so --csv, --html and --pgn need a file")
	case path == standardStream || err != nil || !info.Mode().IsRegular():
	case path != c.PGN && strings.HasSuffix(strings.ToLower(path), ".pgn") || slices.ContainsFunc(c.Files, isFile(info)):
		return usagef("%s holds game records, and the report would replace them: name another file after --csv, --html or --pgn", path)
	case !c.Overwrite:
		return usagef("%s is already there: add --overwrite to replace it", path)
	}
	return nil
}

// isFile tells whether a path leads to the given file.
func isFile(file os.FileInfo) func(path string) bool {
	return func(path string) bool {
		other, err := os.Stat(path)
		return err == nil && os.SameFile(file, other)
	}
}

// save writes one output, if it was asked for.
func (c reportCommand) save(s streams, path string, write func(io.Writer) error) error {
	switch path {
	case "":
		return nil
	case standardStream:
		return write(s.out)
	}
	if err := safefile.Write(path, write); err != nil {
		return fmt.Errorf("the report was not saved: %w", err)
	}
	return nil
}

// print writes the result to stdout, if that is free. Notes always reach a person.
func (c reportCommand) print(s streams, summary *report.Summary) error {
	if !c.JSON && !slices.Contains(c.outputs(), standardStream) {
		return summary.WriteText(s.out)
	}
	fmt.Fprint(s.err, summary.NotesText())
	if c.JSON {
		return summary.WriteJSON(s.out)
	}
	return nil
}
