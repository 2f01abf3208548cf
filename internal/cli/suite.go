package cli

import (
	"context"
	"fmt"
	"io"

	"example.com/foothold/internal/format/epd"
	"example.com/foothold/internal/format/textfile"
)

// suiteFile is an .epd file named by --suite, or stdin.
type suiteFile struct {
	path     string
	board    boardFlags
	encoding textfile.Encoding
}

func (f suiteFile) String() string {
	if f.path == standardStream {
		return "stdin"
	}
	return f.path
}

// read also names, on stderr, all that a check of the given fields leaves out.
func (f suiteFile) read(ctx context.Context, s streams, checked func(epd.Field) bool) ([]epd.Entry, error) {
	if f.board.Size != 0 {
		return nil, usagef("--size does not go with a suite, whose FENs give the sizes")
	}
	var entries []epd.Entry
	if err := unlessInterrupted(ctx, func() (err error) {
		entries, err = f.parse(s.in)
		return err
	}); err != nil {
		return nil, f.board.adviseGame(err)
	}
	epd.Unchecked(entries, checked, func(text string) { s.notice(fmt.Sprintf("%v: %s", f, text)) })
	return entries, nil
}

func (f suiteFile) parse(stdin io.Reader) ([]epd.Entry, error) {
	parse := func(r io.Reader) ([]epd.Entry, error) { return epd.Read(r, f.board.Game, f.encoding) }
	if f.path != standardStream {
		return textfile.Parse(f.path, parse)
	}
	entries, err := parse(stdin)
	if err != nil {
		return nil, fmt.Errorf("%v: %w", f, err)
	}
	return entries, nil
}
