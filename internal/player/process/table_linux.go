package process

import (
	"os"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// preexisting are the processes from before the first bot, which can be no bot's.
// Leaving them out makes the table cheap to read on a crowded machine.
var preexisting struct {
	sync.Mutex
	ids map[string]bool
}

// listProcesses is the processes that have started since its first call.
func listProcesses() []entry {
	var table []entry
	for _, id := range newIDs() {
		if row, ok := readStat(id); ok {
			table = append(table, row)
		}
	}
	return table
}

func newIDs() (newer []string) {
	preexisting.Lock()
	defer preexisting.Unlock()
	names := listFolder("/proc")
	if names == nil {
		return nil
	}
	alive := make(map[string]bool, len(preexisting.ids)) // A dead process's id can be used again.
	for _, name := range names {
		if preexisting.ids == nil || preexisting.ids[name] {
			alive[name] = true
		} else if name[0] <= '9' {
			newer = append(newer, name)
		}
	}
	preexisting.ids = alive
	return newer
}

// Fields of /proc/PID/stat, counted from the one after the name.
const (
	stateField, parentField, groupField = 0, 1, 2
	childUserField, childSystemField    = 13, 14
	threadsField, residentField         = 17, 21
)

func readStat(id string) (row entry, ok bool) {
	fields := statFields("/proc/" + id)
	if fields == nil {
		return row, false
	}
	row.id, row.parent, row.group = int(number(id)), int(number(fields[parentField])), int(number(fields[groupField]))
	row.threads = int(number(fields[threadsField]))
	row.resident = number(fields[residentField]) * int64(os.Getpagesize())
	return row, row.id > 0
}

// statFields is nil for a process or a thread that has gone.
func statFields(folder string) []string {
	stat := readSmall(folder + "/stat")
	if fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:]); len(fields) > residentField {
		return fields
	}
	return nil
}

// readSmall reads the start of one of the kernel's files in a third of os.ReadFile's system calls. It is empty on failure.
func readSmall(path string) string {
	file, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	var buffer [2048]byte
	length, _ := unix.Read(file, buffer[:])
	_ = unix.Close(file)
	return string(buffer[:max(0, length)])
}

func number(text string) int64 {
	value, _ := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	return value
}

func listFolder(path string) []string {
	folder, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer closeAll(folder)
	names, _ := folder.Readdirnames(0)
	return names
}

func taskFolder(id int) string { return "/proc/" + strconv.Itoa(id) + "/task/" }
