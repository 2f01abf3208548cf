// Package process runs a bot as a child that cannot stall its parent or outlive it.
package process

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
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
	memory     int
	overMemory atomic.Bool
	exited     chan struct{}
	stopOnce   sync.Once
}

// Start runs a bot in a process group of its own. Its stderr is always
// drained: the end is kept for StderrTail, and all of it goes to log, if that is not nil.
func Start(spec Spec, log io.Writer) (*Process, error) {
	args, folder, err := spec.Resolve()
	if err != nil {
		return nil, err
	}
	p := &Process{Args: args, Folder: folder, memory: spec.Memory, exited: make(chan struct{})}
	p.stderr.copyTo = log
	p.command = exec.Command(args[0], args[1:]...)
	p.command.Dir = folder
	p.command.Env = append(p.command.Environ(), "PYTHONUNBUFFERED=1")
	if err := p.launch(); err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", args[0], cause(err))
	}
	if spec.Memory > 0 {
		go p.watchMemory()
	}
	return p, nil
}

// launch makes the pipes itself: with those of exec.Cmd, unread output is lost
// when the bot exits, and the exit goes unseen while a child of its holds them.
func (p *Process) launch() error {
	childIn, stdin, inErr := os.Pipe()
	stdout, childOut, outErr := os.Pipe()
	stderr, childErr, errErr := os.Pipe()
	defer closeAll(childIn, childOut, childErr)
	err := cmp.Or(inErr, outErr, errErr)
	if err == nil {
		p.command.Stdin, p.command.Stdout, p.command.Stderr = childIn, childOut, childErr
		p.group, err = startGroup(p.command, p.memory)
	}
	if err != nil {
		closeAll(stdin, stdout, stderr)
		return err
	}
	p.Stdin, p.Stdout = stdin, stdout
	go p.wait(stderr)
	return nil
}

func (p *Process) wait(stderr *os.File) {
	var draining sync.WaitGroup
	draining.Go(func() { _, _ = io.Copy(&p.stderr, stderr) })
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
		if !p.Wait(grace) {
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
	case p.OverMemory():
		return fmt.Sprintf("used more than its %d MiB of memory", p.memory)
	case p.command.ProcessState.Exited():
		return fmt.Sprintf("exited with status %d", p.command.ProcessState.ExitCode())
	}
	return "was ended by " + strings.Replace(p.command.ProcessState.String(), "signal: ", "the signal: ", 1)
}

// Terminated reports whether the bot has ended on SIGTERM, which a job's or a machine's shutdown sends to all.
func (p *Process) Terminated() bool {
	if !p.Wait(0) {
		return false
	}
	status, _ := p.command.ProcessState.Sys().(syscall.WaitStatus)
	// Shells, sandboxes and Java report a signal as a status.
	return status.Signal() == syscall.SIGTERM || status.ExitStatus() == 128+int(syscall.SIGTERM)
}

// OverMemory reports whether the bot was ended for passing its memory cap.
func (p *Process) OverMemory() bool { return p.overMemory.Load() }

// StderrTail is the last lines that the bot wrote to stderr, a few KiB at most.
func (p *Process) StderrTail() []string { return p.stderr.lines() }

// cause explains the two ways in which a program that exists is commonly refused.
func cause(err error) error {
	switch {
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
