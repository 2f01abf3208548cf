//go:build unix

package process

import (
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"
)

const (
	// maxEscapes is how often in one game a bot may be caught running while paused, or off
	// its cores. A few times can be chance, or a cluster's scheduler that resumes a whole job.
	maxEscapes = 10
	// escapeTime is more than a process can compute between being sent SIGSTOP and stopping.
	escapeTime = 3 * time.Millisecond
	// staleAfter is the age at which a list of process ids can no longer be trusted.
	staleAfter = time.Second
)

var outsideSignals = []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGXCPU, syscall.SIGXFSZ}

type runState int

const (
	running runState = iota
	pauseDue
	paused
)

// group is a bot and all that it has started.
type group struct {
	leader int
	// memory, in MiB, and processes are the caps, or 0.
	memory, processes int

	mutex sync.Mutex
	// members is the group as the last survey found it.
	members  []entry
	surveyed time.Time
	cores    []int
	state    runState
	// pausedAt is each member's user time when it was last stopped.
	pausedAt map[int]time.Duration
	escapes  int
	peak     footprint
	offence  Offence
	// released is set once the leader's id may belong to someone else.
	released bool
}

func startGroup(command *exec.Cmd, spec Spec, cores []int) (*group, error) {
	g := &group{memory: spec.Memory, processes: spec.Processes, cores: cores, pausedAt: map[int]time.Duration{}}
	return g, patrol.start(command, g)
}

// signal reaches the process group, and descendants that have moved to another.
func (g *group) signal(signal syscall.Signal) {
	if g.released {
		return
	}
	if time.Since(g.surveyed) > staleAfter {
		g.survey(listProcesses())
	}
	_ = syscall.Kill(-g.leader, signal)
	for _, member := range g.members {
		switch member.group {
		case g.leader:
		case member.id:
			_ = syscall.Kill(-member.id, signal)
		default:
			_ = syscall.Kill(member.id, signal)
		}
	}
}

func (g *group) survey(table []entry) {
	if len(table) > 0 { // Otherwise it could not be read.
		g.members, g.surveyed = family(table, g.leader), time.Now()
	}
}

func (g *group) kill() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.survey(listProcesses())
	g.signal(syscall.SIGKILL)
}

// release ends what a dead leader has left behind.
func (g *group) release() {
	g.mutex.Lock()
	g.signal(syscall.SIGKILL)
	g.released, g.members = true, nil
	g.mutex.Unlock()
	patrol.remove(g)
}

// Pause stops the bot and all its children until Resume. A bot that keeps undoing it is ended.
func (g *group) Pause() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.stop()
}

// PauseSoon costs nothing if the bot is resumed within the next few hundredths of a second.
func (g *group) PauseSoon() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.state = max(g.state, pauseDue)
}

func (g *group) stop() {
	g.state = paused
	if g.released {
		return
	}
	g.signal(syscall.SIGSTOP)
	clear(g.pausedAt)
	for _, member := range g.members {
		stopThreads(member.id)
		g.pausedAt[member.id] = userTime(member.id)
	}
}

// Resume lets a paused bot run.
func (g *group) Resume() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.state == paused {
		g.checkPause()
		g.signal(syscall.SIGCONT)
	}
	g.state = running
}

// checkPause catches a bot that has arranged to be sent SIGCONT, as by a timer.
func (g *group) checkPause() {
	var ran time.Duration
	for id, before := range g.pausedAt {
		ran += max(0, userTime(id)-before)
	}
	if ran > escapeTime {
		g.noteEscape(RanWhilePaused)
	}
}

func (g *group) noteEscape(offence Offence) {
	g.escapes++
	if g.escapes >= maxEscapes {
		g.condemn(offence)
	}
}

func (g *group) condemn(offence Offence) {
	if g.offence == 0 {
		g.offence = offence
	}
	g.signal(syscall.SIGKILL)
}

// NewGame moves the bot to a game's cores, and forgets its earlier escapes from its cores and pauses.
func (g *group) NewGame(cores []int) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.escapes = 0
	if !slices.Equal(cores, g.cores) {
		g.cores = cores
		confine(g.members, cores)
	}
}

// inspect holds the group to its caps, its pause and its cores.
func (g *group) inspect(table []entry) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.released {
		return
	}
	g.survey(table)
	var now footprint
	for _, member := range g.members {
		now.resident += member.resident
		now.threads += int64(member.threads)
	}
	g.peak = footprint{max(g.peak.resident, now.resident), max(g.peak.threads, now.threads)}
	// A limit on address space would need no sampling, but the Go and Java runtimes cannot start under a small one.
	if g.memory > 0 && now.resident>>20 >= int64(g.memory) {
		g.condemn(OverMemory)
	}
	if g.processes > 0 && len(g.members) > g.processes {
		g.condemn(OverProcesses)
	}
	if g.state == paused {
		g.checkPause()
	} else {
		demoteCrowd(g.members, len(g.cores))
		if confine(g.members, g.cores) {
			g.noteEscape(LeftItsCores)
		}
	}
	if g.state != running {
		g.stop()
	}
}

// FindChildren looks at once for children, which are otherwise found at intervals.
func (g *group) FindChildren() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if !g.released {
		g.survey(listProcesses())
	}
}

func (g *group) ids() []int {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	ids := make([]int, len(g.members))
	for i, member := range g.members {
		ids[i] = member.id
	}
	return ids
}

func (g *group) record() (offence Offence, peak footprint) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.offence, g.peak
}
