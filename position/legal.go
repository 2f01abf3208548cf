package position

import (
	"cmp"
	"fmt"
	"slices"
)

// Moves lists the legal moves, sorted by name: the placements, or a forced
// pass, or nothing once the game is over. It allocates; a search loops over
// [Position.Placements] instead.
func (p Position) Moves() []Move {
	own, enemy := p.BothPlacements()
	if own == 0 && enemy != 0 {
		return []Move{Pass}
	}
	return slices.SortedFunc(own.Cells(), func(a, b Move) int {
		return cmp.Or(a.File()-b.File(), a.Rank()-b.Rank())
	})
}

// IsLegal reports whether the mover may play the move.
func (p Position) IsLegal(move Move) bool {
	own, enemy := p.BothPlacements()
	return own.Has(move) || move == Pass && own == 0 && enemy != 0
}

// Fault is the rule that an illegal move breaks.
type Fault uint8

// The faults.
const (
	GameIsOver    Fault = iota // neither side can place
	NeedlessPass               // the mover can place
	OffBoard                   // the board has no such cell
	Occupied                   // the cell holds a piece
	NotTouching                // Çotanak: the cell touches none of the mover's
	OutInfluenced              // Towers: the mover's influence is not the greater
)

// IllegalMoveError says why a move cannot be played in a position.
type IllegalMoveError struct {
	Position Position
	Move     Move
	Fault    Fault
}

// Error names the move, the rule that it breaks and the moves that are legal.
func (e *IllegalMoveError) Error() string {
	p := e.Position
	colour := p.Game().Colour(p.Turn())
	var reason string
	switch e.Fault {
	case GameIsOver:
		return fmt.Sprintf("%v is illegal: the game is over", e.Move)
	case NeedlessPass:
		reason = colour + " can place, and so may not pass"
	case OffBoard:
		reason = fmt.Sprintf("the board ends at %v", Cell(p.Size()-1, p.Size()-1))
	case Occupied:
		reason = "the cell is taken"
	case NotTouching:
		reason = "it touches no " + colour + " cell"
	case OutInfluenced:
		own, enemy := p.Influence()
		reason = fmt.Sprintf("%s's influence there is %d/%d and must be the greater", colour, own.At(e.Move), enemy.At(e.Move))
	}
	return fmt.Sprintf("%v is illegal: %s (legal: %s)", e.Move, reason, JoinMoves(p.Moves()))
}

// Check is nil for a legal move, and otherwise an [*IllegalMoveError].
func (p Position) Check(move Move) error {
	var fault Fault
	switch {
	case p.IsLegal(move):
		return nil
	case p.Over():
		fault = GameIsOver
	case move == Pass:
		fault = NeedlessPass
	case !p.board.Has(move):
		fault = OffBoard
	case !p.Empty().Has(move):
		fault = Occupied
	case p.Game() == Cotanak:
		fault = NotTouching
	default:
		fault = OutInfluenced
	}
	return &IllegalMoveError{p, move, fault}
}

// ParseMove reads a move as [ParseMove] does, and checks that it is legal.
func (p Position) ParseMove(text string) (Move, error) {
	move, err := ParseMove(text)
	if err == nil {
		err = p.Check(move)
	}
	if err != nil {
		return NoMove, err
	}
	return move, nil
}

// PlayText is the position after moves given by name. An error numbers the move at fault.
func (p Position) PlayText(moves ...string) (Position, error) {
	for i, text := range moves {
		move, err := p.ParseMove(text)
		if err != nil {
			return Position{}, fmt.Errorf("move %d: %w", i+1, err)
		}
		p = p.Play(move)
	}
	return p, nil
}
