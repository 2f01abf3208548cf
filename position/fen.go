package position

import (
	"errors"
	"fmt"
	"strings"
)

// ErrAmbiguousGame is returned by [GameOfFEN] for a FEN with only Red in it.
var ErrAmbiguousGame = errors.New("the FEN has no b or g to tell the game by")

// WrongGameError is a FEN with a letter of the other game. How to change game
// depends on who asks, so callers add that.
type WrongGameError struct {
	Letter rune
	// Game is the game that the letter belongs to.
	Game Game
}

// Error names the letter and its game.
func (e *WrongGameError) Error() string {
	return fmt.Sprintf("the FEN's letter %q belongs to the game %v", string(e.Letter), e.Game)
}

// GameOfFEN tells the game from the first letter in a FEN that only one game uses.
func GameOfFEN(fen string) (Game, error) {
	for _, letter := range strings.ToLower(fen) {
		if game, ok := gameOfLetter(letter); ok {
			return game, nil
		}
	}
	return 0, ErrAmbiguousGame
}

func gameOfLetter(letter rune) (Game, bool) {
	for _, game := range Games() {
		if letter == rune(game.Letter(Player2)) {
			return game, true
		}
	}
	return 0, false
}

// ParseFEN reads the rows from the top, split by "/", then the mover's letter.
// It takes any case and spacing, and ignores move counters after the mover.
func ParseFEN(game Game, fen string) (Position, error) {
	words := strings.Fields(strings.ToLower(fen))
	if len(words) == 0 {
		return Position{}, fmt.Errorf("the FEN is missing: write one like %s", New(game).FEN())
	}
	rows := strings.Split(words[0], "/")
	if len(rows) < MinSize || len(rows) > MaxSize {
		return Position{}, fmt.Errorf("a FEN has %d to %d rows split by /, and %s has %d", MinSize, MaxSize, quote(words[0]), len(rows))
	}
	var pieces [2]Bitboard
	for i, row := range rows {
		if err := parseRow(game, row, len(rows), len(rows)-1-i, &pieces); err != nil {
			return Position{}, err
		}
	}
	turn, err := parseMover(game, words[1:])
	if err != nil {
		return Position{}, err
	}
	return Position{pieces[turn], pieces[turn.Other()], boardOf(len(rows)), tagOf(game, turn)}, nil
}

func parseRow(game Game, row string, size, rank int, pieces *[2]Bitboard) error {
	file := 0
	for _, letter := range row {
		if '1' <= letter && letter <= '9' {
			file += int(letter - '0')
			continue
		}
		side, err := parseSide(game, letter)
		if err != nil {
			return fmt.Errorf("row %s: %w", quote(row), err)
		}
		if file < size {
			pieces[side] |= Cell(file, rank).Bit()
		}
		file++
	}
	if file != size {
		return fmt.Errorf("row %s has %d cells, and a FEN of %d rows needs %d", quote(row), file, size, size)
	}
	return nil
}

func parseMover(game Game, words []string) (Side, error) {
	if len(words) == 0 {
		return 0, fmt.Errorf("the FEN has no mover: add a space and %s", letterChoice(game))
	}
	letters := []rune(words[0])
	if len(letters) != 1 {
		return 0, fmt.Errorf("mover %s is not %s", quote(words[0]), letterChoice(game))
	}
	turn, err := parseSide(game, letters[0])
	if err != nil {
		return 0, fmt.Errorf("mover: %w", err)
	}
	for _, counter := range words[1:] {
		// Chess tools write "-" for the fields that these games lack.
		if counter != "-" && strings.Trim(counter, "0123456789") != "" {
			return 0, fmt.Errorf("%s follows the FEN's mover, where only move counters may", quote(counter))
		}
	}
	return turn, nil
}

func parseSide(game Game, letter rune) (Side, error) {
	if side := strings.IndexRune(games[game].letters, letter); side >= 0 {
		return Side(side), nil
	}
	if other, ok := gameOfLetter(letter); ok {
		return 0, &WrongGameError{letter, other}
	}
	return 0, fmt.Errorf("%q is not a colour: use %s", string(letter), letterChoice(game))
}

func letterChoice(game Game) string {
	return fmt.Sprintf("%c or %c", game.Letter(Player1), game.Letter(Player2))
}

// FEN writes the position as [ParseFEN] reads it.
func (p Position) FEN() string {
	var fen []byte
	for rank := p.Size() - 1; rank >= 0; rank-- {
		for file := range p.Size() {
			switch letter := p.letterAt(Cell(file, rank)); {
			case letter != emptyLetter:
				fen = append(fen, letter)
			case file > 0 && p.Empty().Has(Cell(file-1, rank)):
				fen[len(fen)-1]++
			default:
				fen = append(fen, '1')
			}
		}
		if rank > 0 {
			fen = append(fen, '/')
		}
	}
	return string(append(fen, ' ', p.Game().Letter(p.Turn())))
}

// String is the position's FEN.
func (p Position) String() string { return p.FEN() }
