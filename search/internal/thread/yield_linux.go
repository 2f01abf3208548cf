package thread

import "syscall"

// Yield runs any thread that is waiting for this core. Linux sometimes wakes one
// behind a search although another core is idle, and leaves it there for up to 4 ms.
func Yield() { _, _, _ = syscall.RawSyscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) }
