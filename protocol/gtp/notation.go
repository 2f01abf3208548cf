package gtp

import (
	"slices"
	"strings"

	"example.com/foothold/position"
	"example.com/foothold/protocol/internal/wire"
)

// colours is GTP's names for the sides.
var colours = [2]string{position.Player1: "black", position.Player2: "white"}

func parseColour(word string) (position.Side, error) {
	for side, colour := range colours {
		if word == colour || word == colour[:1] {
			return position.Side(side), nil
		}
	}
	return 0, syntaxError("%.80q is not a colour: use black or white", word)
}

// parseCounts reads whole numbers. GTP has none below zero or above 31 bits.
func parseCounts(words []string) ([]int, error) {
	counts := make([]int, len(words))
	for i, word := range words {
		count, err := wire.Integer("", word)
		if err != nil {
			return nil, syntaxError("%.80q is not a whole number", word)
		}
		counts[i] = int(max(0, min(count, 1<<31-1)))
	}
	return counts, nil
}

// vertex is a cell in upper case or a pass in lower case, as GoGui wants them.
func vertex(move position.Move) string {
	if move == position.Pass {
		return move.String()
	}
	return strings.ToUpper(move.String())
}

func vertices(moves []position.Move) string {
	words := make([]string, len(moves))
	for i, move := range moves {
		words[i] = vertex(move)
	}
	return strings.Join(words, " ")
}

func cellList(cells position.Bitboard) string { return vertices(slices.Collect(cells.Cells())) }
