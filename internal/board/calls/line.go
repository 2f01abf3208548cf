package calls

import (
	"encoding/json"
	"slices"
	"strings"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/position"
)

// resignWord ends a line as its last move, so that the page can undo, merge and link it like any other.
const resignWord = "resign"

// line is a game's moves. In JSON it is a list of words.
type line struct {
	Moves    []position.Move
	Resigned bool
}

func lineOf(g *play.Game) line { return line{slices.Clone(g.Moves()), g.Resigned()} }

func (l line) words() []string {
	words := []string{}
	for _, move := range l.Moves {
		words = append(words, move.String())
	}
	if l.Resigned {
		words = append(words, resignWord)
	}
	return words
}

func (l line) equals(other line) bool { return slices.Equal(l.words(), other.words()) }

// game holds the line to the rules.
func (l line) game(start position.Position, players [2]play.Player) (*play.Game, error) {
	g, err := play.New(start, players, l.Moves...)
	if err == nil && l.Resigned {
		err = resign(g)
	}
	return g, err
}

func resign(g *play.Game) error {
	if g.Mover() != play.Human && !g.Over() {
		return errComputersMove
	}
	return g.Resign()
}

func (l line) MarshalJSON() ([]byte, error) { return json.Marshal(l.words()) }

func (l *line) UnmarshalJSON(text []byte) error {
	var words []string
	if err := json.Unmarshal(text, &words); err != nil {
		return err
	}
	*l = line{}
	for i, word := range words {
		if i == len(words)-1 && strings.EqualFold(word, resignWord) {
			l.Resigned = true
			break
		}
		move, err := position.ParseMove(word)
		if err != nil {
			return err
		}
		l.Moves = append(l.Moves, move)
	}
	return nil
}
