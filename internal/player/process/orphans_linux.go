package process

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// patrolInterval bounds the life of a daemon, and how long a bot can be over its memory cap or off its cores.
const patrolInterval = 50 * time.Millisecond

// A daemon leaves both its bot's process group and its family tree. So this process
// asks to inherit orphans in place of init, and ends those that are in no running bot's group.
var beginAdopting = sync.OnceFunc(func() {
	listProcesses()                                         // Spares the children that a shell's exec has left to this process.
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // Without it, groups are still ended.
})

// startLeader also has the kernel end the bot if this process is killed, and choose it first when memory runs out.
func startLeader(command *exec.Cmd, cores []int) error {
	beginAdopting()
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := runOn(cores, command.Start); err != nil {
		return err
	}
	_ = os.WriteFile("/proc/"+strconv.Itoa(command.Process.Pid)+"/oom_score_adj", []byte("500"), 0) // only a preference
	return nil
}

// endOrphans reports whether it ended a process, whose own children are orphans now.
func endOrphans(table []entry, groups map[int]*group) (again bool) {
	self, ownGroup := os.Getpid(), syscall.Getpgrp()
	var ended []int
	for _, row := range table {
		switch {
		case row.parent != self || row.group == ownGroup || row.id == janitor || groups[row.id] != nil:
		case groups[row.group] != nil:
			_, _ = syscall.Wait4(row.id, nil, syscall.WNOHANG, nil)
		case syscall.Kill(row.id, syscall.SIGKILL) == nil:
			_ = syscall.Kill(-row.id, syscall.SIGKILL)
			for _, member := range family(table, row.id) {
				_ = syscall.Kill(member.id, syscall.SIGKILL)
			}
			ended = append(ended, row.id)
		}
	}
	for _, id := range ended {
		_, err := syscall.Wait4(id, nil, 0, nil)
		again = again || err == nil || errors.Is(err, syscall.EINTR)
	}
	return again
}
