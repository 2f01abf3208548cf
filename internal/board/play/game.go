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

// Undo takes back the latest placement by a person, and all that followed it.
func (g *Game) Undo() error {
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
	return g, nil
}

// Identity is the same for every copy of a game, whichever way each went on. It is empty if the game has no ID.
func (g *Game) Identity() string {
	if g.ID == "" {
		return ""
	}
	return fmt.Sprint(g.ID, g.positions[0], g.Players)
}
