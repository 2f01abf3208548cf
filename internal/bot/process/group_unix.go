//go:build unix

package process

import (
	"errors"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"github.com/mattn/go-shellwords"
)

// memoryInterval is how often resident memory is sampled. A limit on address
// space would need no sampling, but the Go and Java runtimes cannot start under a small one.
const memoryInterval = 50 * time.Millisecond

// group is a bot and all that it has started.
type group struct {
	leader int
	mutex  sync.Mutex
	// released is set once the leader's id may belong to someone else.
	released bool
}

func startGroup(command *exec.Cmd, _ int) (*group, error) {
	if err := startLeader(command); err != nil {
		return nil, err
	}
	return &group{leader: command.Process.Pid}, nil
}

// kill ends the process group, and descendants that have moved to another.
func (g *group) kill() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.released {
		return
	}
	for _, member := range family(listProcesses(), g.leader) {
		_ = syscall.Kill(member.id, syscall.SIGKILL)
	}
	_ = syscall.Kill(-g.leader, syscall.SIGKILL)
}

// release ends what a dead leader has left behind.
func (g *group) release() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	_ = syscall.Kill(-g.leader, syscall.SIGKILL)
	g.released = true
	endOrphans(g.leader)
}

func (p *Process) watchMemory() {
	for !p.Wait(memoryInterval) {
		var resident int64
		for _, member := range family(recentProcesses(), p.group.leader) {
			resident += member.resident
		}
		if resident>>20 >= int64(p.memory) {
			p.overMemory.Store(true)
			p.group.kill()
			return
		}
	}
}

func splitWords(command string) ([]string, error) {
	parser := shellwords.NewParser()
	parser.ParseEnv, parser.ParseBacktick = false, false
	words, err := parser.Parse(command)
	if err != nil {
		return nil, errors.New("a quote or a bracket is out of place")
	}
	if parser.Position >= 0 {
		return nil, errors.New("no shell runs it, so ; & | < and > need a script or sh -c '…'")
	}
	return words, nil
}
