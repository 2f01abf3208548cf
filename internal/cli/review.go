package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/search"
)

type reviewCommand struct {
	File   string     `arg:"" optional:"" help:"A PGN file, or - for stdin. Without it, your latest game against the computer."`
	Number *int       `xor:"which" placeholder:"N" help:"Review only the file's Nth game."`
	Last   bool       `xor:"which" help:"Review only the file's last game."`
	Nodes  *int64     `placeholder:"N" help:"The work spent on proving each position. Without it, a million nodes. More makes more scores exact."`
	Player string     `placeholder:"NAME" help:"Sum up one player's games: the cells lost a move, by phase, and the ten worst positions."`
	JSON   bool       `name:"json" help:"Print one line of JSON for each game, or one for --player, in place of the text."`
	Board  boardFlags `embed:""`
	recordEncodingFlag
}

func (reviewCommand) Help() string {
	return `--game and --size are for records that do not say, as those of Cute Games.

Examples:

    foothold review
    foothold review games.pgn --number 3
    foothold review games.pgn --player Ada
    foothold review cutegames.pgn --game towers --json`
}

// numbered is a record, or why it cannot be read, with its place in its file.
type numbered struct {
	number int
	game   *pgn.Game
	err    error
}

func (c reviewCommand) Run(s streams) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	engine, err := search.New(search.DefaultOptions())
	if err != nil {
		return err
	}
	defer engine.Close()
	reviewer := review.Reviewer{Engine: engine, Nodes: valueOr(c.Nodes, review.UsualNodes)}
	if c.Player != "" {
		return c.sumUp(s, reviewer)
	}
	write := reviewer.Print
	if c.JSON {
		write = reviewer.PrintJSON
	}
	bad, err := c.eachGame(s, func(ctx context.Context, g *pgn.Game, number int) error { return write(ctx, s.out, g, number) })
	return cmp.Or(err, unreviewed(bad))
}

// eachGame visits the chosen games. It names each record that cannot be read, and counts them.
func (c reviewCommand) eachGame(s streams, visit func(context.Context, *pgn.Game, int) error) (bad int, err error) {
	for next := range c.chosen(s) {
		switch {
		case errors.Is(next.err, pgn.ErrNoVariant):
			return bad, usagef("%w: %s", next.err, addGameAdvice())
		case errors.As(next.err, new(*pgn.Error)):
			s.Notice(next.err.Error())
			bad++
		case next.err != nil:
			return bad, next.err
		default:
			ctx, stop := s.interruptible()
			err := visit(ctx, next.game, next.number)
			if stop(); errors.Is(err, context.Canceled) {
				return bad, fmt.Errorf("interrupted in game %d", next.number)
			} else if err != nil {
				return bad, err
			}
		}
	}
	return bad, nil
}

func unreviewed(records int) error {
	if records == 0 {
		return nil
	}
	return fmt.Errorf("records that could not be reviewed: %d", records)
}

func (c reviewCommand) checkFlags() error {
	switch {
	case c.Number != nil && *c.Number < 1:
		return usagef("--number %d is out of range: games count from 1", *c.Number)
	case c.Nodes != nil && (*c.Nodes < 1 || *c.Nodes > review.MostNodes):
		return usagef("--nodes %d is out of range: use 1 to %d", *c.Nodes, review.MostNodes)
	}
	_, err := c.Board.start()
	return err
}

func (c reviewCommand) records(s streams) iter.Seq2[*pgn.Game, error] {
	options := pgn.Options{Game: c.Board.Game, Size: c.Board.Size, OpenEnded: true, Encoding: c.Encoding.found}
	switch c.File {
	case "":
		return stats.Usual().Records()
	case standardStream:
		return pgn.Read(s.in, "stdin", options)
	default:
		return pgn.ReadFile(c.File, options)
	}
}

// chosen yields the records to review, or an error if there are none.
func (c reviewCommand) chosen(s streams) iter.Seq[numbered] {
	onlyLast := c.Number == nil && (c.Last || c.File == "" && c.Player == "")
	return func(yield func(numbered) bool) {
		var next numbered
		for game, err := range c.records(s) {
			next = numbered{next.number + 1, game, err}
			fatal := err != nil && !errors.As(err, new(*pgn.Error))
			if fatal || c.Number != nil && *c.Number == next.number {
				yield(next)
				return
			}
			if c.Number == nil && !onlyLast && !yield(next) {
				return
			}
		}
		switch {
		case next.number == 0 && c.File == "":
			yield(numbered{err: errors.New("you have no saved game yet: finish one against the computer, or name a PGN file")})
		case next.number == 0:
			yield(numbered{err: fmt.Errorf("there is no game in %s", c.File)})
		case c.Number != nil:
			yield(numbered{err: usagef("--number is %d, but the last game is number %d", *c.Number, next.number)})
		case onlyLast:
			yield(next)
		}
	}
}
