package process

import (
	"bytes"
	"os"
	"strconv"
	"strings"
)

func listProcesses() []entry {
	// Fields of /proc/PID/stat, counted from the one after the name.
	const parentField, groupField, residentField = 1, 2, 21
	folders, _ := os.ReadDir("/proc")
	var table []entry
	for _, folder := range folders {
		id, err := strconv.Atoi(folder.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + folder.Name() + "/stat")
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) <= residentField {
			continue
		}
		parent, _ := strconv.Atoi(fields[parentField])
		group, _ := strconv.Atoi(fields[groupField])
		pages, _ := strconv.ParseInt(fields[residentField], 10, 64)
		table = append(table, entry{id, parent, group, pages * int64(os.Getpagesize())})
	}
	return table
}
