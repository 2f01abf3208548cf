package process

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"sync"
)

// elders are the processes from before the first bot, which can be no bot's.
// Leaving them out makes the table cheap to read on a crowded machine.
var elders struct {
	sync.Mutex
	ids map[string]bool
}

// listProcesses is the processes that have started since its first call.
func listProcesses() []entry {
	var table []entry
	for _, id := range youngerIDs() {
		if row, ok := readStat(id); ok {
			table = append(table, row)
		}
	}
	return table
}

func youngerIDs() (younger []string) {
	elders.Lock()
	defer elders.Unlock()
	folder, err := os.Open("/proc")
	if err != nil {
		return nil
	}
	defer closeAll(folder)
	names, _ := folder.Readdirnames(0)
	alive := make(map[string]bool, len(elders.ids)) // A dead elder's id can be used again.
	for _, name := range names {
		if elders.ids == nil || elders.ids[name] {
			alive[name] = true
		} else {
			younger = append(younger, name)
		}
	}
	elders.ids = alive
	return younger
}

func readStat(id string) (row entry, ok bool) {
	// Fields of /proc/PID/stat, counted from the one after the name.
	const parentField, groupField, residentField = 1, 2, 21
	stat, _ := os.ReadFile("/proc/" + id + "/stat")
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= residentField {
		return row, false
	}
	row.id, _ = strconv.Atoi(id)
	row.parent, _ = strconv.Atoi(fields[parentField])
	row.group, _ = strconv.Atoi(fields[groupField])
	pages, _ := strconv.ParseInt(fields[residentField], 10, 64)
	row.resident = pages * int64(os.Getpagesize())
	return row, row.id > 0
}
