package play

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

const (
	idTag       = "GameId"
	assistedTag = "Assisted"
)

// Game is a game in progress or over. Forced passes are played as soon as they arise.
type Game struct {
	// ID stays the same through undos, so that a game is counted once.
	ID string
	// Players is indexed by [position.Side].
	Players [2]Player
	// Assisted marks a game with an undo, a hint or analysis, or from a position that was set up.
	Assisted bool

	// positions has one more than moves.
	positions []position.Position
	moves     []position.Move
	resigned  bool
}

// New is the game in which the moves, which may leave out forced passes, have been played.
func New(start position.Position, players [2]Player, moves ...position.Move) (*Game, error) {
	usual, _ := position.Start(start.Game(), start.Size())
	g := &Game{ID: rand.Text(), Players: players, Assisted: start != usual, positions: []position.Position{start}}
	for i, move := range moves {
		if move != position.Pass {
			g.passIfForced()
		}
		if err := g.Position().Check(move); err != nil {
			return nil, fmt.Errorf("move %d: %w", i+1, err)
		}
		g.push(move)
	}
	g.passIfForced()
	return g, nil
}

// Position is the latest position.
func (g *Game) Position() position.Position { return g.positions[len(g.moves)] }

// Positions is the start, and the position after each move.
func (g *Game) Positions() []position.Position { return g.positions }

// Moves includes the passes.
func (g *Game) Moves() []position.Move { return g.moves }

// LastPlacement is the latest of the first plies that is not a pass, or [position.NoMove], and what it captured.
func (g *Game) LastPlacement(plies int) (placed position.Move, captured position.Bitboard) {
	for ply, move := range slices.Backward(g.moves[:plies]) {
		if move != position.Pass {
			return move, g.positions[ply].Captured(move)
		}
	}
	return position.NoMove, 0
}

// Resigned reports whether the mover has given the game up.
func (g *Game) Resigned() bool { return g.resigned }

// Over reports whether the game was played out or resigned.
func (g *Game) Over() bool { return g.resigned || g.Position().Over() }

// Resign ends the game as a loss for the mover.
func (g *Game) Resign() error {
	if g.Over() {
		return ErrOver
	}
	g.resigned = true
	return nil
}

// ResignAs resigns if a record says that the mover did.
func (g *Game) ResignAs(r *pgn.Game) {
	loser, forfeited := r.Forfeited()
	g.resigned = forfeited && r.Termination == pgn.Resignation && loser == g.Position().Turn()
}

// PassesInARow is how many of its latest turns the mover's opponent has had to pass.
func (g *Game) PassesInARow() (passes int) {
	for ply := len(g.moves) - 1; ply >= 0 && g.moves[ply] == position.Pass; ply -= 2 {
		passes++
	}
	return passes
}

// Mover is the player to move.
func (g *Game) Mover() Player { return g.Players[g.Position().Turn()] }

// HumanSide is the person's side, if this is a game between a person and the computer.
func (g *Game) HumanSide() (side position.Side, ok bool) {
	if g.Players[position.Player1] != Human {
		side = position.Player2
	}
	return side, g.Players[side] == Human && g.Players[side.Other()] != Human
}

// Play makes a move, and the pass that it forces, if it does.
func (g *Game) Play(move position.Move) error {
	if g.resigned {
		return ErrOver
	}
	if err := g.Position().Check(move); err != nil {
		return err
	}
	g.push(move)
	g.passIfForced()
	return nil
}

func (g *Game) push(move position.Move) {
	g.positions, g.moves = append(g.positions, g.Position().Play(move)), append(g.moves, move)
}

func (g *Game) passIfForced() {
	if g.Position().IsLegal(position.Pass) {
		g.push(position.Pass)
	}
}

// Undo takes back a resignation, or else the latest placement by a person and all that followed it.
func (g *Game) Undo() error {
	if g.resigned {
		g.resigned, g.Assisted = false, true
		return nil
	}
	for ply, move := range slices.Backward(g.moves) {
		if move != position.Pass && g.Players[g.positions[ply].Turn()] == Human {
			g.positions, g.moves, g.Assisted = g.positions[:ply+1], g.moves[:ply], true
			return nil
		}
	}
	return errors.New("there is no move of yours to undo")
}

// Record is the game as it is saved, dated today.
func (g *Game) Record() *pgn.Game {
	r := &pgn.Game{Start: g.positions[0], Moves: slices.Clone(g.moves)}
	for side, player := range g.Players {
		r.Players[side] = player.String()
	}
	r.Finish()
	if g.resigned {
		r.Forfeit(g.Position().Turn(), pgn.Resignation, "")
	}
	r.SetTag("Event", "Foothold game")
	r.SetTag("Date", time.Now().Format("2006.01.02"))
	if _, ok := g.HumanSide(); ok {
		r.SetTag(idTag, g.ID)
		if g.Assisted {
			r.SetTag(assistedTag, "yes")
		}
	}
	return r
}

// FromRecord is the game that [Game.Record] wrote.
func FromRecord(r *pgn.Game) (*Game, error) {
	var players [2]Player
	for side, name := range r.Players {
		if err := players[side].UnmarshalText([]byte(name)); err != nil {
			return nil, err
		}
	}
	g, err := New(r.Start, players, r.Moves...)
	if err != nil {
		return nil, err
	}
	g.ID, g.Assisted = r.Tag(idTag), g.Assisted || r.Tag(assistedTag) == "yes"
	g.ResignAs(r)
	return g, nil
}

// Identity is the same for every copy of a game, whichever way each went on. It is empty if the game has no ID.
func (g *Game) Identity() string {
	if g.ID == "" {
		return ""
	}
	return fmt.Sprint(g.ID, g.positions[0], g.Players)
}
