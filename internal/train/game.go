// Package train learns the evaluations of Çotanak and of 8×8 Towers from Foothold's games against itself.
package train

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/eval"
	"example.com/foothold/position"
)

// Game is one game of self-play, with its labels. In a file it is one line:
//
//	SEED NUMBER LAYOUT PLY... end
//
// where a ply is "d5" (unlabelled), "d5~120" (searched), "d5=400" (solved), or
// "d5/e4~120" if d5 was played to explore and the label's move is e4.
type Game struct {
	ID     ID
	Layout Layout
	Plies  []Ply
}

// ID names a game by the seed of its run and its place there.
type ID struct{ Seed, Number uint64 }

// Ply is a move, and what is known of the position before it.
type Ply struct {
	Played position.Move
	// Best is [position.NoMove] if the position has no label.
	Best  position.Move
	Exact bool
	// Score is the mover's final margin in hundredths of a cell.
	Score int16
}

// lastWord ends every line, so that one cut short is never taken for a game.
const lastWord = "end"

// String is the game's line, without its newline.
func (g Game) String() string {
	line := fmt.Appendf(nil, "%d %d %s ", g.ID.Seed, g.ID.Number, g.Layout)
	for _, ply := range g.Plies {
		line = append(line, ply.Played.String()...)
		if ply.Best != position.NoMove {
			if ply.Best != ply.Played {
				line = append(append(line, '/'), ply.Best.String()...)
			}
			mark := byte('~')
			if ply.Exact {
				mark = '='
			}
			line = strconv.AppendInt(append(line, mark), int64(ply.Score), 10)
		}
		line = append(line, ' ')
	}
	return string(line) + lastWord
}

// parseGame reads a line, and checks that its moves are legal.
func parseGame(line string) (Game, error) {
	words := strings.Fields(line)
	if len(words) < 4 || words[len(words)-1] != lastWord {
		return Game{}, errors.New(`not a training game: expected "SEED NUMBER LAYOUT MOVES end"`)
	}
	seed, seedErr := strconv.ParseUint(words[0], 10, 64)
	number, numberErr := strconv.ParseUint(words[1], 10, 64)
	if seedErr != nil || numberErr != nil {
		return Game{}, fmt.Errorf("%.40q and %.40q are not a seed and a game's number", words[0], words[1])
	}
	game := Game{ID: ID{seed, number}, Layout: Layout(slices.Index(layoutNames, words[2]))}
	if game.Layout < 0 {
		return Game{}, fmt.Errorf("unknown layout %.40q: use one of %s", words[2], strings.Join(layoutNames, ", "))
	}
	words = words[3 : len(words)-1]
	game.Plies = make([]Ply, 0, len(words))
	p := game.Layout.start()
	for i, word := range words {
		ply, err := parsePly(p, word)
		if err != nil {
			return Game{}, fmt.Errorf("move %d: %w", i+1, err)
		}
		game.Plies = append(game.Plies, ply)
		p = p.Play(ply.Played)
	}
	return game, nil
}

func parsePly(p position.Position, word string) (ply Ply, err error) {
	mark := strings.IndexAny(word, "~=")
	if mark < 0 {
		ply.Best = position.NoMove
		ply.Played, err = p.ParseMove(word)
		return ply, err
	}
	score, err := strconv.Atoi(word[mark+1:])
	if limit := eval.Cell * p.Board().Count(); err != nil || score < -limit || score > limit {
		return ply, fmt.Errorf("%.40q is not a score from %d to %d", word[mark+1:], -limit, limit)
	}
	ply.Score, ply.Exact = int16(score), word[mark] == '='
	played, best, explored := strings.Cut(word[:mark], "/")
	ply.Played, err = p.ParseMove(played)
	ply.Best = ply.Played
	if explored && err == nil {
		ply.Best, err = p.ParseMove(best)
	}
	return ply, err
}
