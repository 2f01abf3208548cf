// Package process runs a bot as a child that cannot stall its parent or outlive it.
package process

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// drainTime is how long a dead bot's pipes stay open, for a child that has left its group and holds them.
const drainTime = 500 * time.Millisecond

// Process is a running bot. Call Stop when done with it.
type Process struct {
	// Args and Folder are what was run and where, with paths resolved.
	Args   []string
	Folder string
	// Stdin and Stdout are this side's ends of the bot's pipes.
	Stdin, Stdout *os.File

	command    *exec.Cmd
	group      *group
	stderr     tail
	stderrPipe *os.File
	killed     atomic.Bool
	exited     chan struct{}
	stopOnce   sync.Once
}

// Start runs a bot in a process group of its own. Its stderr is always
// drained: the end is kept for StderrTail, and all of it goes to log, if that is not nil.
// An error that is a [*Shortage] is no fault of the bot's.
func Start(spec Spec, log io.Writer) (*Process, error) { return StartOn(nil, spec, log) }

// StartOn is [Start] for a bot that must keep to some of the [Cores]. With none, it may use all.
func StartOn(cores []int, spec Spec, log io.Writer) (*Process, error) {
	if err := checkRoom(); err != nil {
		return nil, err
	}
	args, folder, err := spec.Resolve()
	if err != nil {
		return nil, err
	}
	p := &Process{Args: args, Folder: folder, exited: make(chan struct{})}
	p.stderr.copyTo = log
	p.command = exec.Command(args[0], args[1:]...)
	p.command.Dir = folder
	p.command.Env = append(p.command.Environ(), "PYTHONUNBUFFERED=1")
	if err := p.launch(spec, cores); err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", args[0], cause(err))
	}
	return p, nil
}

// launch makes the pipes itself: with those of exec.Cmd, unread output is lost
// when the bot exits, and the exit goes unseen while a child of its holds them.
func (p *Process) launch(spec Spec, cores []int) error {
	childIn, stdin, inErr := os.Pipe()
	stdout, childOut, outErr := os.Pipe()
	stderr, childErr, errErr := os.Pipe()
	defer closeAll(childIn, childOut, childErr)
	err := cmp.Or(inErr, outErr, errErr)
	if err != nil {
		err = &Shortage{"no pipe can be made: " + err.Error()}
	} else {
		p.command.Stdin, p.command.Stdout, p.command.Stderr = childIn, childOut, childErr
		p.group, err = startGroup(p.command, spec, cores)
	}
	if err != nil {
		closeAll(stdin, stdout, stderr)
		return err
	}
	p.Stdin, p.Stdout, p.stderrPipe = stdin, stdout, stderr
	go p.wait(stderr)
	return nil
}

func (p *Process) wait(stderr *os.File) {
	var draining sync.WaitGroup
	draining.Go(func() { p.stderr.follow(stderr) })
	_ = p.command.Wait() // Status reads the outcome from ProcessState.
	p.group.release()
	stdout := p.Stdout
	time.AfterFunc(drainTime, func() { closeAll(stdout, stderr) })
	draining.Wait()
	closeAll(stderr)
	close(p.exited)
}

// Exited is closed once the bot has ended and its stderr has been read.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Stop closes the bot's input, gives it the grace to exit, and then ends it and all its children.
// It may be called more than once.
func (p *Process) Stop(grace time.Duration) {
	p.stopOnce.Do(func() {
		closeAll(p.Stdin)
		if grace > 0 {
			p.Resume()
		}
		if !p.Wait(grace) {
			p.killed.Store(true)
			p.group.kill()
			<-p.exited
		}
		closeAll(p.Stdout)
	})
}

// Wait reports whether the bot has ended, waiting up to the given time for that.
func (p *Process) Wait(patience time.Duration) bool {
	select {
	case <-p.exited:
		return true
	default:
	}
	select {
	case <-p.exited:
		return true
	case <-time.After(patience):
		return false
	}
}

// Status says how the bot ended, as in "exited with status 1". It is empty while the bot runs.
func (p *Process) Status() string {
	switch {
	case !p.Wait(0):
		return ""
	case p.Offence() != "":
		return p.Offence()
	case p.command.ProcessState.Exited():
		return fmt.Sprintf("exited with status %d", p.command.ProcessState.ExitCode())
	}
	return "was ended by " + strings.Replace(p.command.ProcessState.String(), "signal: ", "the signal: ", 1)
}

// Terminated reports whether the bot has ended on SIGTERM, which a job's or a machine's shutdown sends to all.
func (p *Process) Terminated() bool { return p.endedBy(syscall.SIGTERM) }

// Signalled reports whether the bot has ended on a signal that comes from outside
// a program: from a person, a limit, or a system that is out of memory.
func (p *Process) Signalled() bool {
	return !p.killed.Load() && p.Offence() == "" && slices.ContainsFunc(outsideSignals, p.endedBy)
}

func (p *Process) endedBy(signal syscall.Signal) bool {
	if !p.Wait(0) {
		return false
	}
	status, _ := p.command.ProcessState.Sys().(syscall.WaitStatus)
	// Shells, sandboxes and Java report a signal as a status.
	return status.Signal() == signal || status.ExitStatus() == 128+int(signal)
}

// Offence is why the bot was ended by force, as for passing its memory cap. It is empty if it was not.
func (p *Process) Offence() string {
	offence, _ := p.group.record()
	return offence
}

// OverMemory reports whether the bot was ended for passing its memory cap.
func (p *Process) OverMemory() bool { return strings.HasSuffix(p.Offence(), "of memory") }

// HasStderr reports whether anything has been read from the bot's stderr yet.
func (p *Process) HasStderr() bool { return !p.stderr.empty() }

// TakeStderr is the end of what the bot has written to stderr since the last call, a few KiB at most.
func (p *Process) TakeStderr() string {
	p.stderr.catchUp(p.stderrPipe)
	return p.stderr.take()
}

// StderrTail is the last lines that the bot wrote to stderr, a few KiB at most.
func (p *Process) StderrTail() []string { return p.stderr.lines() }

// cause explains the ways in which a program that exists is commonly refused.
func cause(err error) error {
	switch {
	case isShortage(err):
		return &Shortage{"the system refuses a new process (" + err.Error() + "): see ulimit -u, ulimit -n and the free memory"}
	case errors.Is(err, syscall.ENOENT):
		return errors.New("the interpreter that it names is missing, or its #! line has a Windows line ending")
	case errors.Is(err, syscall.ENOEXEC):
		return errors.New("it is a script with no #! line, or was built for another system")
	}
	if pathError, ok := errors.AsType[*os.PathError](err); ok {
		return pathError.Err
	}
	return err
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close() // A pipe has nothing to flush, and may be closed already.
	}
}
