package epd

import (
	"fmt"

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
		for _, name := range []string{"margin", "solve"} {
			if _, ok := entry.Words(name); ok {
				margin, err := entry.Int(name)
				if err != nil {
					return nil, err
				}
				answers[i].Margin = &margin
			}
		}
		words, _ := entry.Words("best")
		for _, word := range words {
			var move position.Move
			err := move.UnmarshalText([]byte(word))
			if err == nil && (move != position.NoMove || !entry.Position.Over()) {
				err = entry.Position.Check(move)
			}
			if err != nil {
				return nil, fmt.Errorf("line %d: ;best: %w", entry.Line, err)
			}
			answers[i].Best = append(answers[i].Best, move)
		}
	}
	return answers, nil
}
