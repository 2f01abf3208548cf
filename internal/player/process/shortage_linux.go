package process

import (
	"os"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// spareThreads is how many more the user's limit and the control groups allow.
func spareThreads() int64 {
	spare := int64(plenty)
	for _, folder := range controlGroups("pids") {
		if most := number(readSmall(folder + "/pids.max")); most > 0 {
			spare = min(spare, most-number(readSmall(folder+"/pids.current")))
		}
	}
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NPROC, &limit) != nil || limit.Cur > plenty || os.Getuid() == 0 {
		return spare
	}
	// Counting the user's threads is slow, and needless if the whole machine has too few to matter.
	_, all, _ := strings.Cut(readSmall("/proc/loadavg"), "/")
	all, _, _ = strings.Cut(all, " ")
	used := number(all)
	if int64(limit.Cur)-used < ampleThreads {
		used = usersThreads()
	}
	return min(spare, int64(limit.Cur)-used)
}

func usersThreads() (count int64) {
	for _, name := range listFolder("/proc") {
		if number(name) > 0 {
			if status := readSmall("/proc/" + name + "/status"); valueAfter(status, "\nUid:") == strconv.Itoa(os.Getuid()) {
				count += number(valueAfter(status, "\nThreads:"))
			}
		}
	}
	return count
}

// spareMemory is in bytes. It counts the cache of files as free.
func spareMemory() (free, total int64) {
	info := readSmall("/proc/meminfo")
	if info == "" {
		return plenty, plenty
	}
	free, total = number(valueAfter(info, "MemAvailable:"))<<10, number(valueAfter(info, "MemTotal:"))<<10
	for _, folder := range controlGroups("memory") {
		if most := number(readSmall(folder+"/memory.max") + readSmall(folder+"/memory.limit_in_bytes")); most > 0 {
			stat := "\n" + readSmall(folder+"/memory.stat")
			used := number(valueAfter(stat, "\nanon ") + valueAfter(stat, "\ntotal_rss "))
			free, total = min(free, most-used), min(total, most)
		}
	}
	return free, total
}

// controlGroups is the folders of this process's control group and those above it, in either version of cgroups.
func controlGroups(controller string) (folders []string) {
	for line := range strings.Lines(readSmall("/proc/self/cgroup")) {
		if fields := strings.SplitN(strings.TrimSpace(line), ":", 3); len(fields) == 3 && (fields[1] == "" || fields[1] == controller) {
			for group := path.Clean("/" + fields[2]); ; group = path.Dir(group) {
				if folders = append(folders, path.Join("/sys/fs/cgroup", fields[1], group)); group == "/" {
					break
				}
			}
		}
	}
	return folders
}

func valueAfter(text, label string) string {
	_, rest, _ := strings.Cut(text, label)
	for word := range strings.FieldsSeq(rest) {
		return word
	}
	return ""
}

func spareDisk(folder string) int64 {
	var disk unix.Statfs_t
	if unix.Statfs(folder, &disk) != nil {
		return plenty
	}
	return int64(disk.Bavail * uint64(disk.Bsize))
}

func addressSpaceIsLimited() bool {
	var limit unix.Rlimit
	return unix.Getrlimit(unix.RLIMIT_AS, &limit) == nil && limit.Cur != unix.RLIM_INFINITY
}
