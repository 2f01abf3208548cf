package process

import (
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// spareThreads is how many more the user's limit and the control groups allow.
func spareThreads() int64 {
	spare := int64(plenty)
	for _, folder := range controlGroups("pids") {
		if most := figure(folder+"/pids.max", ""); most > 0 {
			spare = min(spare, most-figure(folder+"/pids.current", ""))
		}
	}
	allowed := limit(unix.RLIMIT_NPROC)
	// Counting the user's threads is slow, and needless if the whole machine has too few to matter.
	if os.Getuid() == 0 || allowed-figure("/proc/loadavg", "/") >= ampleThreads {
		return spare
	}
	return min(spare, allowed-usersThreads())
}

func usersThreads() (count int64) {
	all, _ := proc().AllProcs()
	for _, p := range all {
		if status, err := p.NewStatus(); err == nil && status.UIDs[0] == uint64(os.Getuid()) {
			count += int64(len(threadsOf(p.PID)))
		}
	}
	return count
}

// spareMemory is in bytes. It counts the cache of files as free.
func spareMemory() (free, total int64) {
	info, err := proc().Meminfo()
	if err != nil || info.MemAvailableBytes == nil || info.MemTotalBytes == nil {
		return plenty, plenty
	}
	free, total = int64(*info.MemAvailableBytes), int64(*info.MemTotalBytes)
	for _, folder := range controlGroups("memory") {
		if most := figure(folder+"/memory.max", "") + figure(folder+"/memory.limit_in_bytes", ""); most > 0 {
			used := figure(folder+"/memory.stat", "\nanon ") + figure(folder+"/memory.stat", "\ntotal_rss ")
			free, total = min(free, most-used), min(total, most)
		}
	}
	return free, total
}

// controlGroups is the folders of this process's control group and those above it, in either version of cgroups.
func controlGroups(controller string) (folders []string) {
	self, _ := proc().Self()
	groups, _ := self.Cgroups()
	for _, group := range groups {
		if len(group.Controllers) > 0 && !slices.Contains(group.Controllers, controller) {
			continue
		}
		root := path.Join("/sys/fs/cgroup", strings.Join(group.Controllers, ","))
		for below := path.Clean("/" + group.Path); below != "/"; below = path.Dir(below) {
			folders = append(folders, root+below)
		}
		folders = append(folders, root)
	}
	return folders
}

// figure is the number after a label in one of the kernel's files that procfs does not read, or 0.
func figure(file, label string) int64 {
	text, _ := os.ReadFile(file)
	_, rest, _ := strings.Cut("\n"+string(text), label)
	for word := range strings.FieldsSeq(rest) {
		value, _ := strconv.ParseInt(word, 10, 64)
		return value
	}
	return 0
}

// SpareDisk is in bytes. A disk that no one can write to is not full.
func SpareDisk(folder string) int64 {
	var disk unix.Statfs_t
	switch {
	case unix.Statfs(folder, &disk) != nil, disk.Flags&unix.ST_RDONLY != 0, disk.Blocks == 0:
		return plenty
	case disk.Files > 0 && disk.Ffree == 0:
		return 0
	}
	return int64(disk.Bavail * uint64(disk.Bsize))
}

// KilledForMemory counts the processes that the system has ended for want of memory.
func KilledForMemory() int64 { return figure("/proc/vmstat", "\noom_kill ") }

// Limits are the most threads, and the largest file, that this user is allowed.
func Limits() (threads, fileBytes int64) { return limit(unix.RLIMIT_NPROC), limit(unix.RLIMIT_FSIZE) }

func addressSpace() int64 { return limit(unix.RLIMIT_AS) }

func limit(resource int) int64 {
	var allowed unix.Rlimit
	if unix.Getrlimit(resource, &allowed) != nil {
		return plenty
	}
	return int64(min(allowed.Cur, plenty))
}
