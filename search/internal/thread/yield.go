// Package thread lets a busy thread make way for the one that reads a stop.
package thread

import (
	"sync/atomic"
	"time"
)

const (
	// A yield that lasts longer than crowded gave the core to other work, not to a reader.
	crowded = time.Millisecond
	// restraint bounds the time lost in that way to one part in so many.
	restraint = 50
)

var (
	epoch = time.Now()
	// nextYield is the time since epoch before which [YieldIfCheap] does nothing.
	nextYield atomic.Int64
)

// YieldIfCheap is [Yield] for a search on a clock, which cannot afford to give away its share of a busy machine.
func YieldIfCheap() {
	before := time.Since(epoch)
	if int64(before) < nextYield.Load() {
		return
	}
	Yield()
	if lost := time.Since(epoch) - before; lost > crowded {
		nextYield.Store(int64(before + restraint*min(lost, 20*crowded)))
	}
}
