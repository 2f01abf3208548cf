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
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// drainTime is how long a dead bot's pipes stay open, for a child that has left its group and holds them.
const drainTime = 500 * time.Millisecond

// MarkName is the variable of [Mark].
const MarkName = "FOOTHOLD_RUN"

// Spec says what to run.
type Spec struct {
	// Args are the program and its arguments. No shell reads them.
	Args   []string
	Folder string
	// Env is added to this process's environment.
	Env []string
	// Memory caps the bot and its children together, in MiB. 0 is no cap.
	Memory int
	// Processes caps their number, on Linux and macOS. 0 is no cap.
	Processes int
}

// Process is a running bot. Call Stop when done with it.
type Process struct {
	Spec
	// Stdin and Stdout are this side's ends of the bot's pipes.
	Stdin, Stdout *os.File

	*group
	command    *exec.Cmd
	stderr     tail
	stderrPipe *os.File
	killed     atomic.Bool
	exited     chan struct{}
	stopOnce   sync.Once
}

// Start runs a bot in a process group of its own, on some of the [Cores], or on all if none is given. Its stderr is
// always drained: the end is kept for StderrTail, and all of it goes to log, if that is not nil.
// An error that is a [*Shortage] is no fault of the bot's.
func Start(spec Spec, cores []int, log io.Writer) (*Process, error) {
	if err := checkRoom(); err != nil {
		return nil, err
	}
	p := &Process{Spec: spec, exited: make(chan struct{})}
	p.stderr.copyTo = log
	p.command = exec.Command(spec.Args[0], spec.Args[1:]...)
	p.command.Dir = spec.Folder
	p.command.Env = slices.Concat(p.command.Environ(), spec.Env, []string{"PYTHONUNBUFFERED=1", Mark()})
	if err := p.launch(spec, cores); err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", spec.Args[0], cause(err))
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
	_ = p.command.Wait() // Exit reads the outcome from ProcessState.
	p.release()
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
			p.kill()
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
		return &Shortage{"the system refuses a new process (" + err.Error() + "): " +
			"see ulimit -u, ulimit -n and the free memory"}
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
