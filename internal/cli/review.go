package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/board/stats"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/search"
)

type reviewCommand struct {
	File   string     `arg:"" optional:"" help:"A PGN file, or - for stdin. Without it, your latest game against the computer."`
	Number *int       `xor:"which" placeholder:"N" help:"Review only the file's Nth game."`
	Last   bool       `xor:"which" help:"Review only the file's last game."`
	Nodes  *int64     `placeholder:"N" help:"The unit of work, of which a game takes about twelve. Without it, a million nodes. More makes more scores exact."`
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

func (c reviewCommand) Run(s streams) error {
	nodes := valueOr(c.Nodes, review.UsualNodes)
	_, err := c.Board.start()
	if err := cmp.Or(err, within("--nodes", nodes, 1, review.MostNodes),
		within("--number", valueOr(c.Number, 1), 1, math.MaxInt32)); err != nil {
		return err
	}
	engine, err := search.New(search.DefaultOptions())
	if err != nil {
		return err
	}
	defer engine.Close()
	reviewer, summary, unread := review.Reviewer{Engine: engine, Nodes: nodes}, review.NewSummary(c.Player), 0
	// Ctrl-C is not caught, since there is nothing to save.
	err = c.eachRecord(s, func(number int, game *pgn.Game, fault error) error {
		switch {
		case errors.Is(fault, pgn.ErrNoVariant):
			return usagef("%w: %s", fault, addGameAdvice())
		case fault != nil:
			s.Notice(fault.Error())
			unread++
			return nil
		case c.Player != "":
			s.Progress(number, 0, "reviewing game")
			return summary.Add(s.outputAlive, reviewer, game, number)
		case c.JSON:
			return reviewer.PrintJSON(s.outputAlive, s.out, game, number)
		}
		return reviewer.Print(s.outputAlive, s.out, game, number)
	})
	switch {
	case err != nil || c.Player == "":
	case summary.Games == 0:
		err = usagef("no game was played by %q: the players include %.80q", c.Player, summary.Others)
	case c.JSON:
		err = json.NewEncoder(s.out).Encode(summary)
	default:
		summary.Print(s.out)
	}
	if err == nil && unread > 0 {
		return fmt.Errorf("records that could not be reviewed: %d", unread)
	}
	return err
}

// eachRecord visits each chosen record, or why it cannot be read. It is an error if there are none.
func (c reviewCommand) eachRecord(s streams, visit func(number int, game *pgn.Game, fault error) error) error {
	options := pgn.Options{Game: c.Board.Game, Size: c.Board.Size, OpenEnded: true, Encoding: c.Encoding.found}
	records := pgn.ReadFile(c.File, options)
	switch c.File {
	case "":
		records = stats.Usual().Records()
	case standardStream:
		records = pgn.Read(s.in, "stdin", options)
	}
	onlyLast := c.Number == nil && (c.Last || c.File == "" && c.Player == "")
	var game *pgn.Game
	var fault error
	number := 0
	for game, fault = range records {
		number++
		switch {
		case fault != nil && !errors.As(fault, new(*pgn.Error)):
			return fault
		case c.Number != nil && *c.Number == number:
			return visit(number, game, fault)
		case c.Number == nil && !onlyLast:
			if err := visit(number, game, fault); err != nil {
				return err
			}
		}
	}
	switch {
	case number == 0 && c.File == "":
		return errors.New("you have no saved game yet: finish one against the computer, or name a PGN file")
	case number == 0:
		return fmt.Errorf("there is no game in %s", c.File)
	case c.Number != nil:
		return usagef("--number is %d, but the last game is number %d", *c.Number, number)
	case onlyLast:
		return visit(number, game, fault)
	}
	return nil
}
