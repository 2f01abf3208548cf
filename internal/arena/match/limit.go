package match

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

const (
	defaultMoveTime = 100 * time.Millisecond
	longestTime     = 1000 * time.Hour
)

// Limit is what a player may spend on a move. Zero fields do not bind.
type Limit struct {
	Base, Increment time.Duration
	MoveTime        time.Duration
	Depth           int
	Nodes           int64
}

// Allowances are the waits that are no part of a player's limit.
type Allowances struct {
	// Startup is for a launch's handshake, and again for getting ready for each game.
	Startup time.Duration
	// Grace is how far a move may overrun its movetime, or a clock go below zero.
	Grace time.Duration
	// Deadline is for a move that no time limit binds.
	Deadline time.Duration
}

// Validate names a wait that nothing could meet.
func (a Allowances) Validate() error {
	if a.Startup <= 0 || a.Deadline <= 0 {
		return errors.New("--startup and --deadline must be above 0")
	}
	return nil
}

// Set reads one of the limits: tc, movetime, depth or nodes.
func (l *Limit) Set(name, value string) (err error) {
	switch name {
	case "tc":
		l.Base, l.Increment, err = parseTimeControl(value)
	case "movetime":
		if l.MoveTime, err = ParseTime(value, time.Millisecond); err == nil && l.MoveTime < time.Millisecond {
			err = errors.New("it must be at least 1 ms")
		}
	case "depth":
		var depth int64
		depth, err = parseCount(value, 32)
		l.Depth = int(depth)
	case "nodes":
		l.Nodes, err = parseCount(value, 64)
	}
	return err
}

func (l Limit) timed() bool { return l.Base > 0 || l.MoveTime > 0 }

// String is the limit as a player's settings, such as "tc=10+0.1 depth=4".
func (l Limit) String() string {
	var words []string
	if l.Base > 0 {
		words = append(words, fmt.Sprintf("tc=%g+%g", l.Base.Seconds(), l.Increment.Seconds()))
	}
	if l.MoveTime > 0 {
		words = append(words, fmt.Sprint("movetime=", l.MoveTime.Milliseconds()))
	}
	if l.Depth > 0 {
		words = append(words, fmt.Sprint("depth=", l.Depth))
	}
	if l.Nodes > 0 {
		words = append(words, fmt.Sprint("nodes=", l.Nodes))
	}
	return strings.Join(words, " ")
}

// ParseTime reads a time such as "250ms" or "1.5s". A bare number counts in the given unit.
func ParseTime(text string, unit time.Duration) (time.Duration, error) {
	length, err := time.ParseDuration(text)
	if number, numberErr := strconv.ParseFloat(text, 64); numberErr == nil && number >= 0 && number <= float64(longestTime/unit) {
		length, err = time.Duration(number*float64(unit)).Round(time.Microsecond), nil
	}
	if err != nil || length < 0 || length > longestTime {
		return 0, fmt.Errorf("%.80q is not a time from 0 to 1000h, such as 250ms or 1.5s", text)
	}
	return length, nil
}

func parseTimeControl(text string) (base, increment time.Duration, err error) {
	baseText, incrementText, hasIncrement := strings.Cut(text, "+")
	base, err = ParseTime(strings.TrimSpace(baseText), time.Second)
	if err == nil && hasIncrement {
		increment, err = ParseTime(strings.TrimSpace(incrementText), time.Second)
	}
	if err != nil || base < time.Millisecond {
		return 0, 0, fmt.Errorf("%.80q is not a time control: give the seconds for a game and those added after each move, as in 10+0.1", text)
	}
	return base, increment, nil
}

func parseCount(text string, bits int) (int64, error) {
	count, err := strconv.ParseInt(text, 10, bits)
	if err != nil || count < 1 {
		return 0, fmt.Errorf("%.80q is not a whole number above 0", text)
	}
	return count, nil
}

// clock is one player's time in one game. What it takes of the grace stays
// owed, so the grace cannot be spent again on every move.
type clock struct {
	Limit
	remaining time.Duration
}

// allowed is the longest that the next move may take.
func (c clock) allowed(a Allowances) time.Duration {
	switch {
	case c.Base > 0 && c.MoveTime > 0:
		return min(c.remaining, c.MoveTime) + a.Grace
	case c.Base > 0:
		return c.remaining + a.Grace
	case c.MoveTime > 0:
		return c.MoveTime + a.Grace
	}
	return a.Deadline
}

func (c *clock) charge(spent time.Duration) { c.remaining += c.Increment - spent }
