package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/position"
	"example.com/foothold/search/book"
)

type bookCommand struct {
	File      string   `arg:"" type:"path" help:"Where to write the book."`
	From      []string `type:"path" sep:"none" placeholder:"CERTIFICATE" help:"Make the book of 8×8 Towers from this proof of its start. Repeat it for more proofs."`
	Plies     *int     `placeholder:"N" help:"How far from the start it has every position. Without it, as far as the built-in book, which is the most."`
	Overwrite bool     `help:"Replace a file that is already there."`
	threadsFlag
}

func (*bookCommand) Help() string {
	return `For 6×6 Çotanak it solves every position at the last ply and, for the full book, the hard ones after it. That takes tens of minutes of one core. For Towers it verifies certificates, and keeps their hardest steps. The engine plays from the copy that was built into it.

Examples:

    foothold book search/book/cotanak6.book --overwrite
    foothold book search/book/towers8.book --from towers.proof --overwrite
    foothold book small.book --plies 2`
}

func (c *bookCommand) Run(ctx context.Context, s streams) error {
	if len(c.From) > 0 && c.Plies != nil {
		return usagef("--plies is for the book of Çotanak, and --from for that of Towers")
	}
	plies := valueOr(c.Plies, book.Plies)
	if err := cmp.Or(within("--plies", plies, 0, book.Plies), checkReplace(c.File, c.Overwrite)); err != nil {
		return err
	}
	progress := func(ply, solved, total int) { s.Progress(solved, total, fmt.Sprintf("solving ply %d", ply)) }
	err := safefile.Write(c.File, func(file io.Writer) (err error) {
		var bytes []byte
		if len(c.From) > 0 {
			bytes, err = c.towersBook(ctx, s)
		} else {
			bytes, err = book.Make(ctx, plies, c.threads(), progress)
		}
		if err == nil {
			_, err = file.Write(bytes)
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("no book was written: %w", err)
	}
	fmt.Fprintf(s.out, "Wrote %s\n", c.File)
	return nil
}

func (c *bookCommand) towersBook(ctx context.Context, s streams) ([]byte, error) {
	var maker book.TowersMaker
	for _, path := range c.From {
		if err := readCertificate(ctx, s, path, maker.Add); err != nil {
			return nil, err
		}
	}
	file, halves := maker.Book()
	for side, half := range halves {
		colour := position.Towers.Colour(position.Side(side))
		if half.Steps == 0 {
			fmt.Fprintf(s.err, "%s: nothing, since no certificate has a hard proof for it\n", colour)
		} else {
			fmt.Fprintf(s.err, "%s: at least %d, in %d steps; proofs of up to %d steps are left to the solver\n",
				colour, half.Margin, half.Steps, half.Omitted)
		}
	}
	return file, nil
}
