package process

import (
	"strconv"
	"strings"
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
	u := Usage{map[int]time.Duration{}, map[string]time.Duration{}}
	for _, id := range ids {
		if fields := statFields("/proc/" + strconv.Itoa(id)); fields != nil {
			children := number(fields[childUserField]) + number(fields[childSystemField])
			u.computed[id] = cpuClock(id, schedulerClock) + time.Duration(children)*clockTick
		}
		tasks := taskFolder(id)
		for _, thread := range listFolder(tasks) {
			if fields := strings.Fields(readSmall(tasks + thread + "/schedstat")); len(fields) > 1 {
				u.queued[thread] = time.Duration(number(fields[1]))
			}
		}
	}
	return u
}

func runnableThreads(ids []int) (count int) {
	for _, id := range ids {
		for _, thread := range listFolder(taskFolder(id)) {
			if fields := statFields(taskFolder(id) + thread); fields != nil && fields[stateField] == "R" {
				count++
			}
		}
	}
	return count
}
