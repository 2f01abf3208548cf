package position

import "fmt"

// Position is a board and the side to move. Make one with [New], [Start] or
// [ParseFEN]; the zero value is a finished game on no board.
type Position struct {
	// Four fields in 32 bytes is the most that the compiler keeps in registers.
	own, enemy Bitboard
	board      Bitboard
	tag        tag
}

// tag packs the game above the side to move.
type tag uint8

func tagOf(game Game, turn Side) tag { return tag(game)<<1 | tag(turn) }

// New is a game's start position on its usual board.
func New(game Game) Position { return start(game, game.UsualSize()) }

// Start is a game's start position on a board of the given size. Size 0 is the usual one.
func Start(game Game, size int) (Position, error) {
	if size == 0 {
		return New(game), nil
	}
	if size < MinSize || size > MaxSize {
		return Position{}, fmt.Errorf("size %d is out of range: use %d to %d, or 0 for the game's own", size, MinSize, MaxSize)
	}
	return start(game, size), nil
}

func start(game Game, size int) Position {
	last := size - 1
	topLeft, bottomRight := Cell(0, last).Bit(), Cell(last, 0).Bit()
	p := Position{board: boardOf(size), tag: tagOf(game, Player1)}
	switch game {
	case Cotanak:
		p.own, p.enemy = topLeft, bottomRight
	case Towers:
		p.own, p.enemy = topLeft|bottomRight, Cell(last, last).Bit()|Cell(0, 0).Bit()
	}
	return p
}

// WithPieces is the same game, size and mover with other pieces. Cells outside
// the board are dropped, and a cell in both sets is the mover's.
func (p Position) WithPieces(own, enemy Bitboard) Position {
	return Position{own & p.board, enemy & p.board &^ own, p.board, p.tag}
}

// Game is the rules that the position is played by.
func (p Position) Game() Game { return Game(p.tag >> 1) }

// Turn is the side to move.
func (p Position) Turn() Side { return Side(p.tag & 1) }

// Size is the number of cells along a side of the board.
func (p Position) Size() int { return (p.board >> 56).Count() }

// Board is every cell of the board.
func (p Position) Board() Bitboard { return p.board }

// Own is the mover's pieces.
func (p Position) Own() Bitboard { return p.own }

// Enemy is the pieces of the side that is not to move.
func (p Position) Enemy() Bitboard { return p.enemy }

// Empty is the cells with no piece.
func (p Position) Empty() Bitboard { return p.board &^ (p.own | p.enemy) }

// Pieces is one side's pieces.
func (p Position) Pieces(side Side) Bitboard {
	if side == p.Turn() {
		return p.own
	}
	return p.enemy
}

// Margin is the mover's cells minus the opponent's.
func (p Position) Margin() int { return p.own.Count() - p.enemy.Count() }

// MarginOf is one side's cells minus the other's.
func (p Position) MarginOf(side Side) int {
	return p.Pieces(side).Count() - p.Pieces(side.Other()).Count()
}

// Swap is the same board with the other side to move, whether or not a pass is legal.
func (p Position) Swap() Position { return Position{p.enemy, p.own, p.board, p.tag ^ 1} }

// Placements is the cells where the mover may place.
func (p Position) Placements() Bitboard {
	if p.Game() == Towers {
		own, _ := towersPlacements(p.own, p.enemy, p.Empty())
		return own
	}
	return p.own.Touching() & p.Empty()
}

// BothPlacements is the cells where each side could place if it were to move.
// In Towers it costs no more than [Position.Placements].
func (p Position) BothPlacements() (own, enemy Bitboard) {
	empty := p.Empty()
	if p.Game() == Towers {
		return towersPlacements(p.own, p.enemy, empty)
	}
	return p.own.Touching() & empty, p.enemy.Touching() & empty
}

// Captured is the cell that a legal move would capture, as a set of one cell or none.
func (p Position) Captured(move Move) Bitboard {
	if p.Game() == Towers {
		return 0
	}
	return cotanakCapture(p.own, p.enemy, move.Bit())
}

// Play is the position after a move, which must be legal: see [Position.Check].
func (p Position) Play(move Move) Position {
	captured := p.Captured(move)
	return Position{p.enemy ^ captured, p.own | move.Bit() | captured, p.board, p.tag ^ 1}
}

// Over reports whether neither side can place.
func (p Position) Over() bool {
	own, enemy := p.BothPlacements()
	return own|enemy == 0
}

// Result is who has won, or [Unfinished].
func (p Position) Result() Result {
	switch margin := p.MarginOf(Player1); {
	case !p.Over():
		return Unfinished
	case margin > 0:
		return Player1Wins
	case margin < 0:
		return Player2Wins
	default:
		return Draw
	}
}
