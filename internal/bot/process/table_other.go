//go:build unix && !linux

package process

import (
	"fmt"
	"os/exec"
	"strings"
)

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
