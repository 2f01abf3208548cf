package process

import (
	"os"
	"runtime"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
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
		for _, name := range listFolder(taskFolder(member.id)) {
			var set unix.CPUSet
			if thread := int(number(name)); unix.SchedGetaffinity(thread, &set) == nil && exceeds(set, allowed) {
				moved = unix.SchedSetaffinity(thread, &allowed) == nil || moved
			}
		}
	}
	return moved
}

func exceeds(set, allowed unix.CPUSet) bool {
	for i := range set {
		if set[i]&^allowed[i] != 0 {
			return true
		}
	}
	return false
}
