package epd

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

// Answer is what a suite says of a position's outcome, which may be nothing.
type Answer struct {
	Entry
	// Margin is the mover's, from ";margin 2" or ";solve 2".
	Margin *int
	// Best is every move that keeps it, from ";best a5 b6".
	Best []position.Move
}

// Answers reads every entry's answer, so that a fault is found before any work is done.
func Answers(entries []Entry) ([]Answer, error) {
	answers := make([]Answer, len(entries))
	for i, entry := range entries {
		answers[i].Entry = entry
		for _, field := range entry.Fields {
			if err := answers[i].take(field); err != nil {
				return nil, fmt.Errorf("line %d: ;%s %w", entry.Line, field.Name, err)
			}
		}
	}
	return answers, nil
}

// IsAnswer tells the fields that [Answers] reads.
func IsAnswer(field Field) bool { return isMargin(field) || isBest(field) }

func isMargin(field Field) bool { return field.Name == "margin" || field.Name == "solve" }
func isBest(field Field) bool   { return field.Name == "best" || field.Name == "bm" }

func (a *Answer) take(field Field) error {
	switch {
	case isMargin(field):
		margin, err := field.int()
		if err == nil && a.Margin != nil && *a.Margin != margin {
			err = fmt.Errorf("is %d, but an earlier field gives %d", margin, *a.Margin)
		}
		a.Margin = &margin
		return err
	case !isBest(field):
		return nil
	case a.Best != nil:
		return errors.New("is given twice: list all the best moves in one field")
	case len(field.Words) == 0 && !a.Position.Over():
		return errors.New("needs a move")
	}
	for _, word := range strings.Fields(strings.ReplaceAll(strings.Join(field.Words, " "), ",", " ")) {
		var move position.Move
		err := move.UnmarshalText([]byte(word))
		if err == nil && (move != position.NoMove || !a.Position.Over()) {
			err = a.Position.Check(move)
		}
		if err != nil {
			return fmt.Errorf("has a bad move: %w", cmp.Or(textfile.Check(word), err))
		}
		a.Best = append(a.Best, move)
	}
	return nil
}
