package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
	"example.com/foothold/search/book"
)

type bookCommand struct {
	File      string   `arg:"" type:"path" help:"Where to write the book."`
	From      []string `type:"path" sep:"none" placeholder:"CERTIFICATE" help:"Make the book of 8×8 Towers from this proof of its start. Repeat it for more proofs."`
	Plies     *int     `placeholder:"N" help:"How far from the start it has every position. Without it, as far as the built-in book, which is the most."`
	Threads   *int     `placeholder:"N" help:"How many positions to solve at once. Without it, one for each core."`
	Overwrite bool     `help:"Replace a file that is already there."`
}

func (*bookCommand) Help() string {
	return `For 6×6 Çotanak it solves every position at the last ply and, for the full book, the hard ones after it. That takes about 50 minutes of one core. For Towers it verifies certificates, and keeps their hardest steps. The engine plays from the copy that was built into it.

Examples:

    foothold book search/book/cotanak6.book --overwrite
    foothold book search/book/towers8.book --from towers.proof --overwrite
    foothold book small.book --plies 2`
}

func (c *bookCommand) Run(s streams) error {
	plies, threads := valueOr(c.Plies, book.Plies), valueOr(c.Threads, cores())
	switch _, err := os.Stat(c.File); {
	case len(c.From) > 0 && c.Plies != nil:
		return usagef("--plies is for the book of Çotanak, and --from for that of Towers")
	case plies < 0 || plies > book.Plies:
		return usagef("--plies must be 0 to %d, not %d", book.Plies, plies)
	case threads < 1:
		return usagef("--threads must be 1 or more, not %d", threads)
	case err == nil && !c.Overwrite:
		return usagef("%s is already there: add --overwrite to replace it", c.File)
	}
	ctx, stop := s.interruptible()
	defer stop()
	progress := func(ply, solved, total int) { s.Progress(solved, total, fmt.Sprintf("solving ply %d", ply)) }
	if err := safefile.Write(c.File, func(file io.Writer) error {
		var bytes []byte
		var err error
		if len(c.From) > 0 {
			bytes, err = c.towersBook(ctx, s)
		} else {
			bytes, err = book.Make(ctx, plies, threads, progress)
		}
		if err == nil {
			_, err = file.Write(bytes)
		}
		return err
	}); err != nil {
		return fmt.Errorf("no book was written: %w", err)
	}
	fmt.Fprintf(s.out, "Wrote %s\n", c.File)
	return nil
}

func (c *bookCommand) towersBook(ctx context.Context, s streams) ([]byte, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(certificateGCPercent))
	var maker book.TowersMaker
	for _, path := range c.From {
		if err := unlessInterrupted(ctx, func() error {
			_, err := textfile.Parse(path, func(proof io.Reader) (any, error) { return nil, maker.Add(asText(proof)) })
			return err
		}); err != nil {
			return nil, err
		}
	}
	file, halves := maker.Book()
	for side, half := range halves {
		if colour := position.Towers.Colour(position.Side(side)); half.Steps == 0 {
			fmt.Fprintf(s.err, "%s: nothing, since no certificate has a hard proof for it\n", colour)
		} else {
			fmt.Fprintf(s.err, "%s: at least %d, in %d steps; proofs of up to %d steps are left to the solver\n", colour, half.Margin, half.Steps, half.Omitted)
		}
	}
	return file, nil
}
