package process

import (
	"fmt"
	"math"
	"os"
	"regexp"
)

const (
	plenty = math.MaxInt64
	// The least that must be free for a launch, and for a bot's failure to be held against it.
	leastThreads = 12
	leastMemory  = 32 << 20
	// The same, for a bot whose last words are that it was refused one of them.
	ampleThreads = 128
	ampleMemory  = 256 << 20
	ampleDisk    = 1 << 20
)

// Shortage is something that the machine lacks, through no fault of a bot's.
type Shortage struct{ cause string }

func (s *Shortage) Error() string { return s.cause }

// What the common runtimes print when the system refuses them something.
var (
	noThreads = regexp.MustCompile(`(?i)temporarily unavailable|EAGAIN|can(no|')t (fork|start new thread)|(native|OS) thread|pthread_create|thread_create`)
	noMemory  = regexp.MustCompile(`(?i)out ?of ?memory|MemoryError|bad_alloc|cannot allocate|(could not|failed to) (reserve|map|allocate)|insufficient memory`)
	noDisk    = regexp.MustCompile(`(?i)no space left|quota exceeded`)
	noFiles   = regexp.MustCompile(`(?i)too many open files`)
)

// checkRoom keeps back enough for the referee's own threads and files.
func checkRoom() error {
	if spareThreads() < leastThreads {
		return threadShortage()
	}
	return checkDescriptors()
}

func threadShortage() error {
	return &Shortage{"too few processes and threads are allowed: raise ulimit -u, or the job's limit"}
}

// Shortage is what the machine lacks now that could explain why a bot failed, or nil.
// Call it after Stop, so that what the bot itself had taken is free again.
func (p *Process) Shortage() error {
	if p.Offence() != "" {
		return nil
	}
	said := p.stderr.text()
	threads := spareThreads()
	memory, _ := spareMemory()
	switch {
	case threads < leastThreads, threads < ampleThreads && noThreads.MatchString(said):
		return threadShortage()
	case memory < leastMemory, memory < ampleMemory && (noMemory.MatchString(said) || p.Signalled() && !p.isLarge()):
		return &Shortage{fmt.Sprintf("the machine has only %d MiB of memory free: cap the bots with --memory", memory>>20)}
	case addressSpaceIsLimited() && (noMemory.MatchString(said) || noThreads.MatchString(said)) && !p.isLarge():
		return &Shortage{"a bot was refused memory under ulimit -v: lift that limit, and use --memory"}
	case noDisk.MatchString(said) && min(spareDisk(p.Folder), spareDisk(os.TempDir())) < ampleDisk:
		return &Shortage{fmt.Sprintf("the disk of %s or of %s is full", p.Folder, os.TempDir())}
	}
	return nil
}

// MayHaveBeenRefused reports whether the machine is near a limit, which other
// bots may have reached a moment ago, or the bot's last words are that it was refused something.
func (p *Process) MayHaveBeenRefused() bool {
	said := p.stderr.text()
	memory, _ := spareMemory()
	return p.Offence() == "" && (spareThreads() < ampleThreads || memory < ampleMemory ||
		noThreads.MatchString(said) || noMemory.MatchString(said) || noDisk.MatchString(said) || noFiles.MatchString(said))
}

// isLarge reports whether the bot has held more memory than any machine should have to find for one: a GiB, or a third of all.
func (p *Process) isLarge() bool {
	_, peak := p.group.record()
	_, total := spareMemory()
	return peak > min(1<<30, total/3)
}
