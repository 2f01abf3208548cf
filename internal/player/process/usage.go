package process

import (
	"os"
	"time"
)

// Usage is a reading of what the scheduler has given some processes. Only Linux tells; elsewhere it is empty.
type Usage struct {
	// computed is by process, and queued by thread.
	computed, queued map[int]time.Duration
}

// Usage reads the bot's and its children's.
func (p *Process) Usage() Usage { return readUsage(p.ids()) }

// OwnUsage reads this process's.
func OwnUsage() Usage { return readUsage([]int{os.Getpid()}) }

// Runnable reports whether any of the bot's threads is running or is waiting for a core.
func (p *Process) Runnable() bool { return runnableThreads(p.ids()) > 0 }

// Computed is the processor time used since an earlier reading.
func (u Usage) Computed(earlier Usage) (total time.Duration) {
	for id, computed := range u.computed {
		total += max(0, computed-earlier.computed[id])
	}
	return total
}

// Queued is the time that threads have waited for a core since an earlier
// reading: all together, and the one that waited most. A wait counts once it has ended.
func (u Usage) Queued(earlier Usage) (total, most time.Duration) {
	for id, queued := range u.queued {
		queued = max(0, queued-earlier.queued[id])
		total, most = total+queued, max(most, queued)
	}
	return total, most
}
