//go:build unix

package process

import (
	"os/exec"
	"sync"
	"time"
)

// patrol inspects every running bot at intervals, from one reading of the process table.
var patrol = patroller{groups: map[int]*group{}}

type patroller struct {
	// mutex also keeps the table from being read during a launch,
	// when the child still shows all of this process's memory.
	mutex sync.Mutex
	// groups is by leader.
	groups map[int]*group
	active bool
}

func (p *patroller) start(command *exec.Cmd, g *group) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if err := startLeader(command, g.cores); err != nil {
		return err
	}
	g.leader, g.surveyed = command.Process.Pid, time.Now()
	g.members, p.groups[g.leader] = []entry{{id: g.leader, group: g.leader}}, g
	if !p.active {
		p.active = true
		time.AfterFunc(patrolInterval, p.round)
	}
	return nil
}

func (p *patroller) round() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	table := listProcesses()
	for _, g := range p.groups {
		g.inspect(table)
	}
	endOrphans(table, p.groups)
	if p.active = len(p.groups) > 0; p.active {
		time.AfterFunc(patrolInterval, p.round)
	}
}

// remove returns once all that a dead leader left behind is gone.
func (p *patroller) remove(g *group) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	delete(p.groups, g.leader)
	for endOrphans(listProcesses(), p.groups) {
	}
}
