package process

import (
	"time"

	"golang.org/x/sys/unix"
)

// The kinds of a process's CPU clock, and the unit of the times in /proc/PID/stat.
const (
	userClock, schedulerClock = 1, 2
	clockTick                 = 10 * time.Millisecond
)

// cpuClock reads the clock that clock_getcpuclockid(3) names. It is 0 for a process that has gone.
func cpuClock(id int, kind int32) time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(^int32(id)<<3|kind, &now)
	return time.Duration(now.Nano())
}

// userTime leaves out the kernel's work, which may go on for a while after SIGSTOP.
func userTime(id int) time.Duration { return cpuClock(id, userClock) }

func readUsage(ids []int) Usage {
	u := Usage{map[int]time.Duration{}, map[int]time.Duration{}}
	for _, id := range ids {
		if stat, err := statOf(id); err == nil {
			u.computed[id] = cpuClock(id, schedulerClock) + time.Duration(stat.CUTime+stat.CSTime)*clockTick
		}
		for _, thread := range threadsOf(id) {
			if waits, err := thread.Schedstat(); err == nil {
				u.queued[thread.PID] = time.Duration(waits.WaitingNanoseconds)
			}
		}
	}
	return u
}

func runnableThreads(ids []int) (count int) {
	for _, id := range ids {
		for _, thread := range threadsOf(id) {
			if stat, err := thread.Stat(); err == nil && stat.State == "R" {
				count++
			}
		}
	}
	return count
}
