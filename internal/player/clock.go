package player

import (
	"cmp"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/protocol/client"
)

// Clock is one player's time in one game. What it takes of the grace stays
// owed, so the grace cannot be spent again on every move.
type Clock struct {
	Limit
	remaining time.Duration
	moved     int
}

// NewClock is a clock at the start of a game. One with no base time starts with an increment.
func NewClock(limit Limit) Clock {
	return Clock{Limit: limit, remaining: cmp.Or(limit.Base, limit.Increment)}
}

// Charge counts a move and its time.
func (c *Clock) Charge(spent time.Duration) {
	c.remaining += c.Increment - spent
	if c.moved++; c.Moves > 0 && c.moved%c.Moves == 0 {
		c.remaining += c.Base
	}
}

// allowed is the longest that the next move may take.
func (c *Clock) allowed(a Allowances) time.Duration {
	switch {
	case c.hasClock() && c.MoveTime > 0:
		return min(c.remaining, c.MoveTime) + a.Grace
	case c.hasClock():
		return c.remaining + a.Grace
	case c.MoveTime > 0:
		return c.MoveTime + a.Grace
	}
	return a.Deadline
}

// Turn is a request for a move.
type Turn struct {
	// Now is the position after Moves are played from Start.
	Start, Now position.Position
	Moves      []position.Move
	// Clocks are by side. Only the mover's binds.
	Clocks [2]Clock
}

// NewTurn asks for one move under a limit, where no clocks are being kept. The moves must be legal.
func NewTurn(start position.Position, moves []position.Move, limit Limit) *Turn {
	t := &Turn{Start: start, Now: start, Moves: moves, Clocks: [2]Clock{NewClock(limit), NewClock(limit)}}
	for _, move := range moves {
		t.Now = t.Now.Play(move)
	}
	return t
}

func (t *Turn) clock() *Clock { return &t.Clocks[t.Now.Turn()] }

func (t *Turn) limits() client.Limits {
	own := t.clock()
	limits := client.Limits{Depth: own.Depth, Nodes: own.Nodes, MoveTime: own.MoveTime}
	if !own.hasClock() {
		return limits
	}
	for side, clock := range t.Clocks {
		if !clock.hasClock() {
			clock = *own // An opponent with no clock is shown with the mover's.
		}
		limits.Time[side], limits.Increment[side] = max(time.Millisecond, clock.remaining), clock.Increment
	}
	return limits
}

// movesToGo is the moves until more time is added, or 0 if none will be.
func (t *Turn) movesToGo() int {
	if own := t.clock(); own.Moves > 0 {
		return own.Moves - own.moved%own.Moves
	}
	return 0
}
