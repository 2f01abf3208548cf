package search

import (
	"time"

	"example.com/foothold/eval/network"
	"example.com/foothold/position"
)

// allot shares out a clock. No new iteration begins after target, and the search is cut off at deadline.
func (c Clock) allot(p position.Position, overhead time.Duration) (target, deadline time.Duration) {
	share, deadline := c.share(p, movesToThinkAbout(p), overhead)
	return min(share*2/3, deadline), deadline
}

// share is one move's part of a clock that must last so many moves, and the most that it may take.
func (c Clock) share(p position.Position, moves int, overhead time.Duration) (share, deadline time.Duration) {
	const longest = 1000 * time.Hour // keeps the sums below from overflowing
	remaining, increment := max(0, min(c.Remaining, longest)), max(0, min(c.Increment, longest))
	overhead = min(overhead, longest)

	// A busy machine can stall a process for many times the usual delay, so a
	// reserve stays on the clock, and the increment refills it when it is drawn on.
	reserve := min(remaining/2, 15*overhead)
	delays := overhead + time.Duration(p.Empty().Count()/2)*max(0, overhead-increment)
	usable := max(0, remaining-reserve-delays, (remaining-overhead)/16)
	if c.MovesToGo > 0 {
		moves = min(moves, c.MovesToGo)
	}
	share = usable/time.Duration(moves) + max(0, increment-overhead)*3/4
	return share, min(2*share, usable/2)
}

// movesToThinkAbout is the mover's moves before the solver makes the rest free, with a few to spare.
func movesToThinkAbout(p position.Position) int {
	const spare = 3
	solvedAtOnce := 20 // empty cells
	if network.Covers(p) {
		solvedAtOnce = 42 // Towers is decided long before the board is full.
	}
	return max(0, p.Empty().Count()-solvedAtOnce)/2 + spare
}
