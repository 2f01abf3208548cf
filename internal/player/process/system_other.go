//go:build unix && !linux

package process

import (
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// patrolInterval is long here, because each round runs ps.
const patrolInterval = 200 * time.Millisecond

func startLeader(command *exec.Cmd, _ []int) error {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return command.Start()
}

func listProcesses() []entry {
	output, _ := exec.Command("ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "rss=").Output()
	var table []entry
	for line := range strings.Lines(string(output)) {
		var row entry
		if _, err := fmt.Sscan(line, &row.id, &row.parent, &row.group, &row.resident); err == nil {
			row.resident <<= 10
			table = append(table, row)
		}
	}
	return table
}

// endOrphans has no way here to find a daemon that has left its bot's group.
func endOrphans([]entry, map[int]*group) bool { return false }

func confine([]entry, []int) bool { return false }

func userTime(int) time.Duration { return 0 }

func stopThreads(int) {}

func demoteCrowd([]entry, int) {}
