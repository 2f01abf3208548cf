package gtp

import (
	"errors"
	"fmt"
	"slices"

	"example.com/foothold/position"
)

// setUp begins a game from the stones named, with black to move. GoGui names
// every stone on its board, the corner ones too, so no other stays.
func (s *session) setUp(r request) (string, error) {
	if len(r.args) == 0 {
		return "", nil
	}
	if len(r.args)%2 != 0 {
		return "", syntaxError("write a colour before each cell, as in: %s b A6 w F1", r.name)
	}
	p := s.position()
	var stones [2]position.Bitboard
	for pair := range slices.Chunk(r.args, 2) {
		side, err := parseColour(pair[0])
		if err != nil {
			return "", err
		}
		cell, err := position.ParseMove(pair[1])
		switch {
		case err != nil:
			return "", syntaxError("%w", err)
		case !p.Board().Has(cell):
			return "", fmt.Errorf("%s is not on the board", vertex(cell))
		case stones[side.Other()].Has(cell):
			return "", fmt.Errorf("%s is given to both colours", vertex(cell))
		}
		stones[side] |= cell.Bit()
	}
	s.history = append(s.history[:0], withTurn(p, position.Player1).WithPieces(stones[position.Player1], stones[position.Player2]))
	return "", nil
}

func (s *session) setUpPlayer(r request) (string, error) {
	side, err := parseColour(r.args[0])
	if err != nil {
		return "", err
	}
	if len(s.history) > 1 {
		return "", errors.New("the side to move can be set only before the first move")
	}
	s.history[0] = withTurn(s.history[0], side)
	return "", nil
}

func withTurn(p position.Position, side position.Side) position.Position {
	if p.Turn() != side {
		return p.Swap()
	}
	return p
}
