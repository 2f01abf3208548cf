package client

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/foothold/position"
)

const (
	maxOptions = 256
	// lineRoom lets a command be built on the stack, as a fast match sends many thousands a second.
	lineRoom = 256
)

// Identity is what an engine says of itself. All of it is optional.
type Identity struct {
	Name, Author string
	// Options holds the names of the first 256 options listed.
	Options []string
}

// Lists reports whether the engine listed an option, in any case.
func (id Identity) Lists(option string) bool {
	return slices.ContainsFunc(id.Options, func(name string) bool { return strings.EqualFold(name, option) })
}

// Handshake sends "ugi" and waits for "ugiok".
func (c *Client) Handshake(ctx context.Context) (Identity, error) {
	var id Identity
	_, err := c.ask(ctx, "ugiok", func(line string) {
		line = strings.Join(strings.Fields(line), " ")
		if name, ok := strings.CutPrefix(line, "id name "); ok {
			id.Name = name
		} else if author, ok := strings.CutPrefix(line, "id author "); ok {
			id.Author = author
		} else if option, ok := strings.CutPrefix(line, "option name "); ok && len(id.Options) < maxOptions {
			name, _, _ := strings.Cut(option, " type ")
			id.Options = append(id.Options, name)
		}
	}, "ugi")
	return id, err
}

// SetOption sets an option, whether or not the engine listed it.
func (c *Client) SetOption(ctx context.Context, name, value string) error {
	return c.Send(ctx, "setoption name "+name+" value "+value)
}

// SetGame sets the option Game, and Size if the position's is not the usual one.
func (c *Client) SetGame(ctx context.Context, p position.Position) error {
	if err := c.SetOption(ctx, "Game", p.Game().String()); err != nil || p.Size() == p.Game().UsualSize() {
		return err
	}
	return c.SetOption(ctx, "Size", strconv.Itoa(p.Size()))
}

// Ready sends "isready" and waits for "readyok".
func (c *Client) Ready(ctx context.Context) error {
	_, err := c.Ask(ctx, "readyok", "isready")
	return err
}

// NewGame sends "uginewgame" and waits until the engine is ready.
func (c *Client) NewGame(ctx context.Context) error {
	_, err := c.Ask(ctx, "readyok", "uginewgame", "isready")
	return err
}

// BestMove asks for a move in the position after the moves. The reply is the
// word after "bestmove", unchecked, and empty if there is none.
func (c *Client) BestMove(ctx context.Context, start position.Position, moves []position.Move, limits Limits) (string, error) {
	words, err := c.Ask(ctx, "bestmove", PositionCommand(start, moves), limits.Command())
	if len(words) == 0 {
		return "", err
	}
	return words[0], nil
}

// PositionCommand is the "position" line for moves played from a start.
// It says "startpos" only for a game's usual start on its usual board, so
// an engine that ignores Size is still told the right position.
func PositionCommand(start position.Position, moves []position.Move) string {
	line := append(make([]byte, 0, lineRoom), "position "...)
	if start == position.New(start.Game()) {
		line = append(line, "startpos"...)
	} else {
		line = append(append(line, "fen "...), start.FEN()...)
	}
	if len(moves) > 0 {
		line = append(line, " moves"...)
	}
	for _, move := range moves {
		line = append(append(line, ' '), move.String()...)
	}
	return string(line)
}

// Limits are the words of a "go" command. Zero fields are left out.
type Limits struct {
	Depth    int
	Nodes    int64
	MoveTime time.Duration
	// Time and Increment are by [position.Side]. All four are sent if either Time is set.
	Time, Increment [2]time.Duration
}

// Command is the "go" line. Times are in whole milliseconds, and time to spend is at least 1.
func (l Limits) Command() string {
	line := append(make([]byte, 0, lineRoom), "go"...)
	add := func(word string, value int64) { line = strconv.AppendInt(append(line, word...), value, 10) }
	if l.Time != [2]time.Duration{} {
		add(" p1time ", max(1, l.Time[position.Player1].Milliseconds()))
		add(" p2time ", max(1, l.Time[position.Player2].Milliseconds()))
		add(" p1inc ", l.Increment[position.Player1].Milliseconds())
		add(" p2inc ", l.Increment[position.Player2].Milliseconds())
	}
	if l.MoveTime != 0 {
		add(" movetime ", max(1, l.MoveTime.Milliseconds()))
	}
	if l.Depth != 0 {
		add(" depth ", int64(l.Depth))
	}
	if l.Nodes != 0 {
		add(" nodes ", l.Nodes)
	}
	return string(line)
}
