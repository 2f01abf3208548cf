package process

import (
	"errors"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// sweepInterval bounds the life of a daemon that a running bot has started.
const sweepInterval = 2 * time.Second

// A daemon leaves both its bot's process group and its family tree. So this process
// asks to inherit orphans in place of init, and ends those that are in no running bot's group.
var adoption struct {
	sync.Mutex
	// leaders are the running bots. It is nil before the first.
	leaders map[int]bool
}

// startLeader also has the kernel end the bot if this process is killed.
func startLeader(command *exec.Cmd) error {
	adoption.Lock()
	defer adoption.Unlock()
	if adoption.leaders == nil {
		beginAdopting()
	}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := command.Start(); err != nil {
		return err
	}
	adoption.leaders[command.Process.Pid] = true
	return nil
}

func beginAdopting() {
	adoption.leaders = map[int]bool{}
	listProcesses()                                         // Spares the children that a shell's exec has left to this process.
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // Without it, groups are still ended.
	go func() {
		for range time.Tick(sweepInterval) {
			endOrphans(0)
		}
	}()
}

// endOrphans returns once all that a dead leader left behind is gone.
func endOrphans(deadLeader int) {
	adoption.Lock()
	defer adoption.Unlock()
	delete(adoption.leaders, deadLeader)
	for sweep() {
	}
}

// sweep reports whether it ended a process, whose own children are orphans now.
func sweep() (again bool) {
	self, ownGroup := os.Getpid(), syscall.Getpgrp()
	for _, row := range listProcesses() {
		switch {
		case row.parent != self || row.group == ownGroup || adoption.leaders[row.id]:
		case adoption.leaders[row.group]:
			_, _ = syscall.Wait4(row.id, nil, syscall.WNOHANG, nil)
		case syscall.Kill(row.id, syscall.SIGKILL) == nil:
			_ = syscall.Kill(-row.id, syscall.SIGKILL)
			_, err := syscall.Wait4(row.id, nil, 0, nil)
			again = again || err == nil || errors.Is(err, syscall.EINTR)
		}
	}
	return again
}
