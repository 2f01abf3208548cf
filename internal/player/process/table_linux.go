package process

import (
	"sync"

	"github.com/prometheus/procfs"
)

// proc is /proc. Where that is missing, every reading of it fails, and counts as empty.
var proc = sync.OnceValue(func() procfs.FS {
	system, _ := procfs.NewDefaultFS()
	return system
})

// preexisting are the processes from before the first bot, which can be no bot's.
// Leaving them out makes the table cheap to read on a crowded machine.
var preexisting struct {
	sync.Mutex
	ids map[int]bool
}

// listProcesses is the processes that have started since its first call.
func listProcesses() (table []entry) {
	for _, p := range newProcesses() {
		if stat, err := p.Stat(); err == nil {
			table = append(table, entry{p.PID, stat.PPID, stat.PGRP, stat.NumThreads, int64(stat.ResidentMemory())})
		}
	}
	return table
}

func newProcesses() (newer procfs.Procs) {
	preexisting.Lock()
	defer preexisting.Unlock()
	all, err := proc().AllProcs()
	if err != nil {
		return nil
	}
	alive := make(map[int]bool, len(preexisting.ids)) // A dead process's id can be used again.
	for _, p := range all {
		if preexisting.ids == nil || preexisting.ids[p.PID] {
			alive[p.PID] = true
		} else {
			newer = append(newer, p)
		}
	}
	preexisting.ids = alive
	return newer
}

func statOf(id int) (procfs.ProcStat, error) {
	p, err := proc().Proc(id)
	if err != nil {
		return procfs.ProcStat{}, err
	}
	return p.Stat()
}

// threadsOf is empty for a process that has gone.
func threadsOf(id int) procfs.Procs {
	threads, _ := proc().AllThreads(id)
	return threads
}
