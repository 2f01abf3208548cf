package process

import (
	"fmt"
	"slices"
	"syscall"
)

// Offence is why a bot was ended by force. The zero value is none.
type Offence int

// The offences.
const (
	OverMemory Offence = iota + 1
	OverProcesses
	RanWhilePaused
	LeftItsCores
)

// Exit is how a bot ended.
type Exit struct {
	// Status is -1 if a Signal ended it.
	Status int
	Signal syscall.Signal
	// Offence comes with the Limit that was passed, if it has one.
	Offence Offence
	Limit   int
	// Stopped is set if it was still running when [Process.Stop] ended it.
	Stopped bool
}

// Exit says how the bot ended, if it has.
func (p *Process) Exit() (e Exit, ended bool) {
	if !p.Wait(0) {
		return e, false
	}
	status, _ := p.command.ProcessState.Sys().(syscall.WaitStatus)
	e = Exit{Status: status.ExitStatus(), Stopped: p.killed.Load()}
	if status.Signaled() {
		e.Signal = status.Signal()
	}
	e.Offence, _ = p.record()
	e.Limit = map[Offence]int{OverMemory: p.Memory, OverProcesses: p.Processes}[e.Offence]
	return e, true
}

// Success reports an exit with status 0.
func (e Exit) Success() bool { return e.Status == 0 && e.Offence == 0 }

// Terminated reports an end on SIGTERM, which a job's or a machine's shutdown sends to all.
func (e Exit) Terminated() bool { return e.on(syscall.SIGTERM) }

// Outside reports an end on a signal that comes from outside a program: from a person,
// a limit, or a system that is out of memory.
func (e Exit) Outside() bool {
	return !e.Stopped && e.Offence == 0 && slices.ContainsFunc(outsideSignals, e.on)
}

// on also knows that shells, sandboxes and Java report a signal as a status.
func (e Exit) on(signal syscall.Signal) bool {
	return e.Signal == signal || e.Status == 128+int(signal)
}

// String can follow the bot's name, as in "exited with status 1".
func (e Exit) String() string {
	switch {
	case e.Offence == OverMemory:
		return fmt.Sprintf("used more than its %d MiB of memory", e.Limit)
	case e.Offence == OverProcesses:
		return fmt.Sprintf("started more than its %d processes", e.Limit)
	case e.Offence == RanWhilePaused:
		return "kept running while it was paused"
	case e.Offence == LeftItsCores:
		return "kept moving to the cores of other games"
	case e.Signal != 0:
		return "was ended by the signal: " + e.Signal.String()
	}
	return fmt.Sprintf("exited with status %d", e.Status)
}
