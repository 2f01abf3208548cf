package process

import (
	"crypto/rand"
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// sweep waits for its input to end, and then ends every process whose environment has the mark $0.
// It looks again for any that they were starting.
const sweep = `trap '' HUP INT TERM
read -r _
for _ in 1 2 3; do
	marked=$(grep -lsF "$0" /proc/[0-9]*/environ)
	[ -n "$marked" ] || exit
	for file in $marked; do id=${file#/proc/}; kill -s KILL "${id%/*}"; done
done`

// janitor is the id of a shell that outlives a kill -9 of this process, to end what the kernel then leaves:
// a bot's children, and a sandbox that was still being set up.
var janitor int

// Mark is the entry that a child's environment must have for the janitor to find it.
// A process that has a mark itself, such as a wrapper, passes that on and needs no janitor.
var Mark = sync.OnceValue(func() string {
	if inherited, marked := os.LookupEnv(MarkName); marked {
		return MarkName + "=" + inherited
	}
	mark := MarkName + "=" + rand.Text()
	shell := exec.Command("/bin/sh", "-c", sweep, mark)
	// In a group of its own, it is spared by a kill of this process's whole group.
	shell.Dir, shell.Env, shell.SysProcAttr = "/", []string{"PATH=/usr/bin:/bin"}, &syscall.SysProcAttr{Setpgid: true}
	patrol.mutex.Lock() // The patrol would take it for an orphan.
	defer patrol.mutex.Unlock()
	if _, err := shell.StdinPipe(); err == nil && shell.Start() == nil {
		janitor = shell.Process.Pid
		go shell.Wait() //nolint:errcheck // This only holds its input open.
	}
	return mark
})
