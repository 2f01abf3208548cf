package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// boardFlags choose the game and the board. Commands embed them.
type boardFlags struct {
	Game *position.Game `placeholder:"GAME" help:"${games}. Without it, a FEN's letters tell, or else it is cotanak."`
	Size int            `placeholder:"N" help:"The board's side, 4 to 8. Without it, the game's own."`
}

// start is the start position of the chosen game and size.
func (f boardFlags) start() (position.Position, error) {
	game := position.Cotanak
	if f.Game != nil {
		game = *f.Game
	}
	p, err := position.Start(game, f.Size)
	if err != nil {
		return p, usagef("--size: %w", err)
	}
	return p, nil
}

// parseFEN reads a FEN from the command line. An empty one, or startpos, is the start.
func (f boardFlags) parseFEN(fen string) (position.Position, error) {
	fen = strings.TrimSpace(fen)
	p, err := f.start()
	if err != nil || fen == "" || strings.EqualFold(fen, "startpos") {
		return p, err
	}
	game, ambiguous := p.Game(), error(nil)
	if f.Game == nil {
		game, ambiguous = position.GameOfFEN(fen)
	}
	p, err = position.ParseFEN(game, fen)
	if err = cmp.Or(err, ambiguous); err != nil {
		return p, usageError{f.adviseGame(err)}
	}
	if f.Size != 0 && f.Size != p.Size() {
		return p, usagef("--size is %d, but the FEN has %d rows", f.Size, p.Size())
	}
	return p, nil
}

// adviseGame adds to an error about a FEN's game how a command line mends it.
func (f boardFlags) adviseGame(err error) error {
	if wrong, ok := errors.AsType[*position.WrongGameError](err); ok && f.Game != nil {
		return fmt.Errorf("%w: use --game %v", err, wrong.Game)
	}
	if errors.Is(err, position.ErrAmbiguousGame) || errors.Is(err, pgn.ErrNoVariant) {
		return fmt.Errorf("%w: %s", err, addGameAdvice())
	}
	return err
}

// positionArgs name one position: boardFlags, and the arguments [FEN] [moves MOVE...].
type positionArgs struct {
	Board boardFlags `embed:""`
	FEN   []string   `arg:"" optional:"" name:"fen" help:"The position, quoted or not, which \"moves\" and some moves may follow. Without it, the start."`
}

func (a positionArgs) position() (position.Position, error) {
	words := strings.Fields(strings.ToLower(strings.Join(a.FEN, " ")))
	var moves []string
	if i := slices.Index(words, "moves"); i >= 0 {
		words, moves = words[:i], words[i+1:]
	}
	p, err := a.Board.parseFEN(strings.Join(words, " "))
	if err != nil {
		return p, err
	}
	if p, err = p.PlayText(moves...); err != nil {
		return p, usageError{err}
	}
	return p, nil
}
