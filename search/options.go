package search

import "time"

// The limits of [Options].
const (
	MinLevel   = 1
	MaxLevel   = 10
	MaxThreads = 256
	MaxMultiPV = 64
)

// Options configure an [Engine]. Start from [DefaultOptions].
type Options struct {
	Strategy Strategy
	// Level weakens [Best] below MaxLevel.
	Level int
	// Seed makes chance repeat. 0 is fresh randomness.
	Seed uint64
	// Hash is the most memory that the tables take, in MiB.
	Hash    int
	Threads int
	// MultiPV is how many of the best moves get a line of their own.
	MultiPV int
	// MoveOverhead is kept back from a clock for the delay outside the engine.
	MoveOverhead time.Duration
	OwnBook      bool
	// EvalFile is the path of Towers weights to use. Empty means the embedded ones.
	EvalFile string
}

// DefaultOptions is full strength on one thread.
func DefaultOptions() Options {
	return Options{
		Strategy: Best, Level: MaxLevel, Hash: 64, Threads: 1, MultiPV: 1,
		MoveOverhead: 10 * time.Millisecond, OwnBook: true,
	}
}
