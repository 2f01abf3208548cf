//go:build unix && !linux

package process

import (
	"os/exec"
	"syscall"
)

func startLeader(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return command.Start()
}

// endOrphans has no way here to find a daemon that has left its bot's group.
func endOrphans(int) {}
