package process

import (
	"cmp"
	"os"
	"runtime"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// crowd is how many threads of one bot may want each of its cores before they get crowdNiceness.
	crowd         = 8
	crowdNiceness = 10
)

// Cores lists the processors that this process may use, where a bot can be kept to some of them.
var Cores = sync.OnceValue(func() (cores []int) {
	var set unix.CPUSet
	_ = unix.SchedGetaffinity(os.Getpid(), &set) // With no cores known, no bot is confined.
	for core := range int(unsafe.Sizeof(set)) * 8 {
		if set.IsSet(core) {
			cores = append(cores, core)
		}
	}
	return cores
})

func coreSet(cores []int) (set unix.CPUSet) {
	for _, core := range cores {
		set.Set(core)
	}
	return set
}

// runOn calls start on a thread that is kept to the cores. A child inherits them, and so counts them rightly from its first instruction.
func runOn(cores []int, start func() error) error {
	if len(cores) > 0 {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		all := coreSet(Cores())
		if unix.SchedSetaffinity(0, new(coreSet(cores))) == nil {
			defer func() { _ = unix.SchedSetaffinity(0, &all) }()
		}
	}
	return start()
}

// confine moves to the cores every thread that may run elsewhere, and reports whether there was one.
func confine(members []entry, cores []int) (moved bool) {
	if len(cores) == 0 {
		return false
	}
	allowed := coreSet(cores)
	for _, member := range members {
		for _, thread := range threadsOf(member.id) {
			var set unix.CPUSet
			if unix.SchedGetaffinity(thread.PID, &set) == nil && exceeds(set, allowed) {
				moved = unix.SchedSetaffinity(thread.PID, &allowed) == nil || moved
			}
		}
	}
	return moved
}

// demoteCrowd lowers the priority of a bot with many busy threads, which could
// otherwise keep the referee from running. On cores that are otherwise idle, it loses nothing by that.
func demoteCrowd(members []entry, cores int) {
	most, threads, ids := crowd*cmp.Or(cores, len(Cores())), 0, make([]int, len(members))
	for i, member := range members {
		threads, ids[i] = threads+member.threads, member.id
	}
	if threads <= most || runnableThreads(ids) <= most {
		return
	}
	for _, id := range ids {
		for _, thread := range threadsOf(id) {
			_ = unix.Setpriority(unix.PRIO_PROCESS, thread.PID, crowdNiceness) // The thread may have gone.
		}
	}
}

// stopThreads sends SIGSTOP to each thread. One sent to the process is handed to
// a single thread, and the others run on for as long as that one waits for a core.
func stopThreads(id int) {
	for _, thread := range threadsOf(id) {
		_ = unix.Tgkill(id, thread.PID, unix.SIGSTOP)
	}
}

func exceeds(set, allowed unix.CPUSet) bool {
	for i := range set {
		if set[i]&^allowed[i] != 0 {
			return true
		}
	}
	return false
}
