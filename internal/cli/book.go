package cli

import (
	"errors"
	"fmt"
	"os"

	"example.com/foothold/search/book"
)

type bookCommand struct {
	File      string `arg:"" type:"path" help:"Where to write the book."`
	Plies     *int   `placeholder:"N" help:"How far from the start it reaches. Without it, as far as the built-in book, which is the most."`
	Threads   *int   `placeholder:"N" help:"How many positions to solve at once. Without it, one for each core."`
	Overwrite bool   `help:"Replace a file that is already there."`
}

func (*bookCommand) Help() string {
	return `It solves every position at the last ply, which takes some minutes and 256 MiB a thread. The engine plays from the copy that was built into it.

Examples:

    foothold book search/book/cotanak6.book --overwrite
    foothold book small.book --plies 2`
}

func (c *bookCommand) Run(s streams) error {
	plies, threads := valueOr(c.Plies, book.Plies), valueOr(c.Threads, cores())
	switch _, err := os.Stat(c.File); {
	case plies < 0 || plies > book.Plies:
		return usagef("--plies must be 0 to %d, not %d", book.Plies, plies)
	case threads < 1:
		return usagef("--threads must be 1 or more, not %d", threads)
	case err == nil && !c.Overwrite:
		return usagef("%s is already there: add --overwrite to replace it", c.File)
	}
	ctx, stop := s.interruptible()
	defer stop()
	// Opening the draft first finds a wrong folder before the work, and not after it.
	draft, err := os.Create(c.File + ".part")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // gone if all went well
	bytes, err := book.Make(ctx, plies, threads, func(solved, total int) {
		if 20*solved/total > 20*(solved-1)/total {
			fmt.Fprintf(s.err, "solved %d of %d positions\n", solved, total)
		}
	})
	if err == nil {
		_, err = draft.Write(bytes)
	}
	if err = errors.Join(err, draft.Close()); err != nil {
		return fmt.Errorf("no book was written: %w", err)
	}
	if err := os.Rename(draft.Name(), c.File); err != nil {
		return err
	}
	fmt.Fprintf(s.out, "Wrote %d bytes to %s\n", len(bytes), c.File)
	return nil
}
