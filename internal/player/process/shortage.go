package process

import (
	"fmt"
	"math"
	"os"
)

const (
	plenty = math.MaxInt64
	// The least that must be free for a launch, and for any failure to be held against a bot.
	leastThreads = 12
	leastMemory  = 32 << 20
	// What a runtime such as Java's needs in order to start, and so for a bot's death to be held against it.
	runtimeThreads   = 32
	runtimeDisk      = 1 << 20
	runtimeAddresses = 4 << 30
	// With less than this free, other bots may have taken the rest a moment ago.
	ampleThreads = 128
	ampleMemory  = 256 << 20
)

// Shortage is something that the machine lacks, through no fault of a bot's.
type Shortage struct{ cause string }

func (s *Shortage) Error() string { return s.cause }

// footprint is what a bot and its children hold at one time.
type footprint struct{ resident, threads int64 }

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

// Shortage is what the machine lacks now that could explain why a bot failed, or nil. It goes by what the system
// says, and never by what the bot does. Call it after Stop, so that what the bot itself had taken is free again.
func (p *Process) Shortage() error {
	exit, _ := p.Exit()
	if exit.Offence != 0 {
		return nil
	}
	_, peak := p.record()
	threads := spareThreads()
	memory, total := spareMemory()
	// No machine should have to find more for one bot than a GiB, or a third of all.
	greedy := peak.resident > min(1<<30, total/3)
	died := !exit.Stopped && !exit.Success() && !greedy
	switch {
	case threads < leastThreads, died && threads < min(peak.threads+runtimeThreads, ampleThreads):
		return threadShortage()
	case memory < leastMemory, died && exit.Outside() && memory < ampleMemory:
		return &Shortage{fmt.Sprintf("the machine has only %d MiB of memory free: cap the bots with --memory", memory>>20)}
	case died && addressSpace() < runtimeAddresses:
		return &Shortage{"a bot may have been refused memory under ulimit -v: lift that limit, and use --memory"}
	case died && min(SpareDisk(p.Folder), SpareDisk(os.TempDir())) < runtimeDisk:
		return &Shortage{fmt.Sprintf("the disk of %s or of %s is full", p.Folder, os.TempDir())}
	}
	return nil
}

// MayHaveBeenRefused reports whether the machine is so near a limit that other bots may have reached it a moment ago.
func (p *Process) MayHaveBeenRefused() bool {
	exit, _ := p.Exit()
	memory, _ := spareMemory()
	return exit.Offence == 0 && (spareThreads() < ampleThreads || memory < ampleMemory)
}
