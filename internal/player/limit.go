package player

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

const longestTime = 1000 * time.Hour

// Limit is what a player may spend on a move. Zero fields do not bind.
type Limit struct {
	Base, Increment time.Duration
	// Moves, if it is not 0, is after how many moves Base is added again.
	Moves    int
	MoveTime time.Duration
	Depth    int
	Nodes    int64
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
		err = l.setTimeControl(value)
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

func (l Limit) hasClock() bool { return l.Base > 0 || l.Increment > 0 }

// Timed reports whether there is a clock or a time for each move.
func (l Limit) Timed() bool { return l.hasClock() || l.MoveTime > 0 }

// String is the limit as a player's settings, such as "tc=10+0.1 depth=4".
func (l Limit) String() string {
	var words []string
	if l.Moves > 0 {
		words = append(words, fmt.Sprintf("tc=%d/%g+%g", l.Moves, l.Base.Seconds(), l.Increment.Seconds()))
	} else if l.hasClock() {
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

// setTimeControl reads [MOVES/][MINUTES:]SECONDS[+INCREMENT], as Cute Chess and fastchess do.
func (l *Limit) setTimeControl(text string) error {
	rest, increment, hasIncrement := strings.Cut(strings.ReplaceAll(text, " ", ""), "+")
	var moves int64
	var minutes, base, added time.Duration
	var errs [4]error
	if before, after, found := strings.Cut(rest, "/"); found {
		moves, errs[0] = parseCount(before, 32)
		rest = after
	}
	if before, after, found := strings.Cut(rest, ":"); found {
		minutes, errs[1] = ParseTime(before, time.Minute)
		rest = after
	}
	base, errs[2] = ParseTime(rest, time.Second)
	if hasIncrement {
		added, errs[3] = ParseTime(increment, time.Second)
	}
	if base += minutes; errors.Join(errs[:]...) != nil || cmp.Or(base, added) < time.Millisecond || moves > 0 && base == 0 {
		return fmt.Errorf("%.80q is not a time control: give the seconds for a game and those added after each move, as in 10+0.1 or 1:30+1, or moves and their seconds, as in 40/10", text)
	}
	l.Moves, l.Base, l.Increment = int(moves), base, added
	return nil
}

func parseCount(text string, bits int) (int64, error) {
	count, err := strconv.ParseInt(text, 10, bits)
	if err != nil || count < 1 {
		return 0, fmt.Errorf("%.80q is not a whole number above 0", text)
	}
	return count, nil
}
