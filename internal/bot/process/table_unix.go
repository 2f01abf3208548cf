//go:build unix

package process

import (
	"sync"
	"time"
)

// entry is a row of the system's process table.
type entry struct {
	id, parent, group int
	resident          int64 // bytes
}

var lastTable struct {
	sync.Mutex
	entries []entry
	taken   time.Time
}

// recentProcesses lets the watchers of many bots share one reading of the table.
func recentProcesses() []entry {
	lastTable.Lock()
	defer lastTable.Unlock()
	if time.Since(lastTable.taken) >= memoryInterval {
		// The age counts from before the reading. One begun before a bot's
		// launch had ended would show it with all of this process's memory.
		lastTable.taken = time.Now()
		lastTable.entries = listProcesses()
	}
	return lastTable.entries
}

// family is the members of a leader's process group, and their descendants.
func family(table []entry, leader int) []entry {
	var members []entry
	children := map[int][]entry{}
	for _, row := range table {
		if row.id == leader || row.group == leader {
			members = append(members, row)
		} else {
			children[row.parent] = append(children[row.parent], row)
		}
	}
	for i := 0; i < len(members); i++ {
		id := members[i].id
		members = append(members, children[id]...)
		delete(children, id)
	}
	return members
}
