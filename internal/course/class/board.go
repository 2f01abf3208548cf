package class

import (
	"fmt"
	"strconv"

	"example.com/foothold/position"
)

// board is a position for the page to draw, with a rank's number before each row and the files' letters after the last.
type board struct {
	Game  position.Game
	Size  int
	FEN   string
	Mover string
	Cells []boardCell
}

type boardCell struct {
	// Label is set for the frame, and the rest for a cell.
	Label        string
	Frame        bool
	Piece        string
	Played, Best bool
}

// newBoard marks the move that was played and the best one, if they are given. It is nil for a FEN that is not one.
func newBoard(game position.Game, fen string, playedAndBest ...position.Move) *board {
	p, err := position.ParseFEN(game, fen)
	if err != nil {
		return nil
	}
	size := p.Size()
	b := &board{Game: game, Size: size, FEN: fen, Mover: game.Colour(p.Turn()), Cells: make([]boardCell, (size+1)*(size+1))}
	b.Cells[size*(size+1)].Frame = true
	for cell := range p.Board().Cells() {
		name := cell.String()
		rank, _ := strconv.Atoi(name[1:]) // A cell's name is a letter and a number.
		row, column := size-rank, int(name[0]-'a')+1
		b.Cells[row*(size+1)], b.Cells[size*(size+1)+column] = boardCell{Label: name[1:], Frame: true}, boardCell{Label: name[:1], Frame: true}
		c := &b.Cells[row*(size+1)+column]
		for _, side := range []position.Side{position.Player1, position.Player2} {
			if p.Pieces(side)&cell.Bit() != 0 {
				c.Piece = fmt.Sprintf("side%d", side)
			}
		}
		if len(playedAndBest) == 2 {
			c.Played, c.Best = cell == playedAndBest[0], cell == playedAndBest[1]
		}
	}
	return b
}
