package cli

import (
	"context"
	"fmt"
	"io"

	"example.com/foothold/internal/format/epd"
	"example.com/foothold/internal/format/textfile"
)

// nameOf is a file's name in a message.
func nameOf(path string) string {
	if path == standardStream {
		return "stdin"
	}
	return path
}

// parseInput hands a file, or stdin, to a parser. Errors name it, and Ctrl-C ends the wait.
func parseInput(ctx context.Context, s streams, path string, parse func(io.Reader) error) error {
	return unlessInterrupted(ctx, func() error {
		if path != standardStream {
			_, err := textfile.Parse(path, func(file io.Reader) (any, error) { return nil, parse(file) })
			return err
		}
		if err := parse(s.in); err != nil {
			return fmt.Errorf("stdin: %w", err)
		}
		return nil
	})
}

// suiteFile is what --suite names, with the flags that say how to read it.
type suiteFile struct {
	path     string
	args     positionArgs
	encoding textfile.Encoding
}

// readSuite gathers the fields that are to be checked, and names all others on stderr.
func readSuite[T any](
	ctx context.Context, s streams, f suiteFile, checked func(epd.Field) bool, gather func([]epd.Entry) ([]T, error),
) ([]T, error) {
	switch {
	case len(f.args.FEN) > 0:
		return nil, usagef("give a FEN or --suite, not both")
	case f.args.Board.Size != 0:
		return nil, usagef("--size does not go with a suite, whose FENs give the sizes")
	}
	var known []T
	err := parseInput(ctx, s, f.path, func(file io.Reader) error {
		entries, err := epd.Read(file, f.args.Board.Game, f.encoding)
		if err == nil {
			epd.Unchecked(entries, checked, func(text string) { s.Notice(nameOf(f.path) + ": " + text) })
			known, err = gather(entries)
		}
		return err
	})
	if err != nil {
		return nil, f.args.Board.adviseGame(err)
	}
	return known, nil
}
