package gtp

import (
	"time"

	"example.com/foothold/search"
)

// timing is Canadian byo-yomi: the main time, and then one period after another
// in each of which so many moves must be made.
type timing struct {
	limited      bool
	main, period time.Duration
	periodMoves  int
}

// clock is one side's time. It runs here too, since a controller need not send time_left.
type clock struct {
	running   bool
	remaining time.Duration
	// movesLeft in this period is 0 during the main time.
	movesLeft int
}

func seconds(count int) time.Duration { return time.Duration(count) * time.Second }

func (s *session) setTiming(r request) (string, error) {
	counts, err := parseCounts(r.args)
	if err != nil {
		return "", err
	}
	main, period, moves := seconds(counts[0]), seconds(counts[1]), counts[2]
	switch {
	case period == 0:
		s.timing = timing{limited: true, main: main}
	case moves == 0: // This is how GTP says that there is no limit.
		s.timing = timing{}
	default:
		s.timing = timing{true, main, period, moves}
	}
	s.resetClocks()
	return "", nil
}

func (s *session) resetClocks() {
	full := clock{running: s.timing.limited, remaining: s.timing.main}
	s.clocks = [2]clock{full, full}
}

func (s *session) setClock(r request) (string, error) {
	side, err := parseColour(r.args[0])
	if err != nil {
		return "", err
	}
	counts, err := parseCounts(r.args[1:])
	if err == nil {
		s.clocks[side] = clock{true, seconds(counts[0]), counts[1]}
	}
	return "", err
}

// limit is the clock as a search reads it, or nil.
func (c clock) limit(t timing) *search.Clock {
	switch {
	case !c.running:
		return nil
	case c.movesLeft > 0 || t.periodMoves == 0:
		return &search.Clock{Remaining: c.remaining, MovesToGo: c.movesLeft}
	default:
		// With periods to come, every move has its share of one to fall back on.
		share := t.period / time.Duration(t.periodMoves)
		return &search.Clock{Remaining: c.remaining + share, Increment: share}
	}
}

// spend charges the clock for a move.
func (c *clock) spend(elapsed time.Duration, t timing) {
	c.remaining -= elapsed
	if c.movesLeft == 0 && c.remaining <= 0 && t.periodMoves > 0 {
		c.remaining, c.movesLeft = c.remaining+t.period, t.periodMoves
	}
	if c.movesLeft == 0 {
		return
	}
	if c.movesLeft--; c.movesLeft == 0 && t.periodMoves > 0 {
		c.remaining, c.movesLeft = t.period, t.periodMoves
	}
}
