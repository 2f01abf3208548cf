package search

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"

	"example.com/foothold/eval"
	"example.com/foothold/search/internal/memory"
)

// The limits of [Options].
const (
	MinLevel       = 1
	MaxLevel       = 10
	MaxThreads     = 256
	MaxMultiPV     = 64
	MaxExploration = 1000
)

// Options configure an [Engine]. Start from [DefaultOptions].
type Options struct {
	Strategy Strategy
	// Level weakens [Best] below MaxLevel.
	Level int
	// Seed makes chance repeat. 0 is fresh randomness.
	Seed uint64
	// Hash is the most memory that the tables take, in MiB.
	Hash int
	// Threads is the most that search. No more are used than there are cores to run them.
	Threads int
	// MultiPV is how many of the best moves get a line of their own.
	MultiPV int
	// MoveOverhead is kept back from a clock for the delay outside the engine.
	MoveOverhead time.Duration
	OwnBook      bool
	// EvalFile is the path of weights, which replace the built-in ones of their own game only. It may be empty.
	EvalFile string
	// Weights are those of [Weighted].
	Weights eval.Weights
	// Exploration is the constant c of [MCTS], in hundredths.
	Exploration int
}

// DefaultOptions is full strength on one thread.
func DefaultOptions() Options {
	return Options{
		Strategy: Best, Level: MaxLevel, Hash: 64, Threads: 1, MultiPV: 1,
		MoveOverhead: 10 * time.Millisecond, OwnBook: true, Weights: eval.DefaultWeights(), Exploration: 141,
	}
}

// C is the constant c of [MCTS].
func (o Options) C() float64 { return float64(o.Exploration) / 100 }

// Random is the chance that an engine with these options begins a game with.
func (o Options) Random() *rand.Rand {
	seed := o.Seed
	if seed == 0 {
		seed = rand.Uint64()
	}
	return rand.New(rand.NewPCG(seed, mix(seed, 0)))
}

// usableThreads leaves out the threads that would only take turns on a core. They add
// no speed, and each must get a turn before a search can stop, which loses games on time.
func (o Options) usableThreads() int { return min(o.Threads, runtime.NumCPU(), runtime.GOMAXPROCS(0)) }

// check refuses options out of range. It asks the system about memory only when Hash grows large.
func (o Options) check(old Options) error {
	if err := cmp.Or(o.Strategy.check(), o.Weights.Check()); err != nil {
		return err
	}
	switch {
	case o.Level < MinLevel || o.Level > MaxLevel:
		return fmt.Errorf("level %d is out of range: use %d to %d", o.Level, MinLevel, MaxLevel)
	case o.Threads < 1 || o.Threads > MaxThreads:
		return fmt.Errorf("%d threads is out of range: use 1 to %d", o.Threads, MaxThreads)
	case o.MultiPV < 1 || o.MultiPV > MaxMultiPV:
		return fmt.Errorf("MultiPV %d is out of range: use 1 to %d", o.MultiPV, MaxMultiPV)
	case o.Exploration < 0 || o.Exploration > MaxExploration:
		return fmt.Errorf("exploration %d is out of range: use 0 to %d", o.Exploration, MaxExploration)
	case o.MoveOverhead < 0:
		return fmt.Errorf("a move overhead of %v is out of range: use 0 or more", o.MoveOverhead)
	case o.Hash < 1:
		return fmt.Errorf("a hash of %d MiB is out of range: use 1 or more", o.Hash)
	case o.Hash > max(old.Hash, DefaultOptions().Hash):
		return memory.Check(o.Hash)
	}
	return nil
}
