//go:build unix

package process

import (
	"fmt"
	"io"
	"os/exec"
	"sync"
	"syscall"
)

// sweep reads the ids of the bots' process groups, a whole list to a line, and ends the last list when its input ends.
const sweep = `trap '' HUP INT TERM
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done`

// janitor is a shell that outlives a kill -9 of this process, to end what the kernel then leaves:
// a bot's children, and a sandbox that was still being set up.
var janitor struct {
	sync.Once
	id    int
	input io.Writer
}

// tellJanitor must be called before the first launch, and whenever the groups change.
func tellJanitor(groups map[int]*group) {
	janitor.Do(func() {
		shell := exec.Command("/bin/sh", "-c", sweep)
		// In a group of its own, it is spared by a kill of this process's whole group.
		shell.Dir, shell.Env, shell.SysProcAttr = "/", []string{}, &syscall.SysProcAttr{Setpgid: true}
		input, err := shell.StdinPipe()
		janitor.input = io.Discard
		if err == nil && shell.Start() == nil {
			janitor.id, janitor.input = shell.Process.Pid, input
		}
	})
	var line []byte
	for leader := range groups {
		line = fmt.Appendf(line, "%d ", leader)
	}
	_, _ = janitor.input.Write(append(line, '\n')) // With no janitor, the kernel still ends each bot itself.
}
