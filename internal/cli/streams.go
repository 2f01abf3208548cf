package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"

	"example.com/foothold/internal/format/textfile"
)

// standardStream stands in place of a file's name for stdin or stdout.
const standardStream = "-"

var errClosedPipe = errors.New("nobody reads the output")

// streams is what a command's Run method reads and writes, and where it shows its progress.
// A command need not check its writes, since [Run] reports the first that failed, nor erase its progress.
type streams struct {
	in       io.Reader
	out, err io.Writer
	*progress
	// outputAlive ends when a write to out fails, or either output turns out to be a closed pipe.
	outputAlive context.Context
}

func newStreams(stdin io.Reader, stdout, stderr io.Writer) streams {
	alive, fail := context.WithCancelCause(context.Background())
	notices := &output{writer: stderr, alive: alive, fail: fail, optional: true}
	shown := &progress{out: stderr, terminal: isTerminal(stderr), loggedAt: time.Now()}
	results := &output{writer: stdout, alive: alive, fail: fail}
	if shown.terminal {
		results.progress, notices.progress = shown, shown
	} else {
		shown.out = notices
	}
	return streams{stdin, results, notices, shown, alive}
}

// interruptible is a context that ends on Ctrl-C, when the terminal closes, or
// once nobody can read the output, for commands with something to save or say then.
// A second Ctrl-C ends the process at once.
func (s streams) interruptible() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(s.outputAlive, signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// unlessInterrupted returns as soon as ctx ends, though read may still be waiting for stdin.
func unlessInterrupted(ctx context.Context, read func() error) error {
	done := make(chan error, 1)
	go func() { done <- read() }()
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case err := <-done:
		return err
	}
}

// Notice tells the user something that does not stop the command.
func (s streams) Notice(text string) { fmt.Fprintf(s.err, "foothold: %s\n", textfile.Printable(text)) }

// printLine prints a result as text, or as one line of JSON.
func (s streams) printLine(result fmt.Stringer, asJSON bool) {
	if asJSON {
		_ = json.NewEncoder(s.out).Encode(result) // Only the write can fail.
	} else {
		fmt.Fprintln(s.out, result)
	}
}

// output is stdout or stderr. Once either is a closed pipe, both fall silent.
type output struct {
	mutex    sync.Mutex
	writer   io.Writer
	progress *progress // what may be on the screen in its way, or nil
	alive    context.Context
	fail     context.CancelCauseFunc
	// optional is for stderr: work goes on without it, and it outlives a full disk to say so.
	optional bool
}

func (o *output) Write(text []byte) (int, error) {
	failure := context.Cause(o.alive)
	if errors.Is(failure, errClosedPipe) || failure != nil && !o.optional {
		return 0, failure
	}
	if o.progress != nil {
		o.progress.erase()
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	written, err := o.writer.Write(text)
	switch {
	case isClosedPipe(err):
		o.fail(errClosedPipe)
	case err != nil && !o.optional:
		o.fail(fmt.Errorf("cannot write the output: %w", err))
	}
	return written, err
}

// reportBrokenPipes makes a write to a closed stdout fail instead of killing
// the process. Unlike ignoring the signal, it is not passed on to child processes.
func reportBrokenPipes() (undo func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGPIPE)
	return func() { signal.Stop(signals) }
}

// fileOf is the file behind one of the streams, or nil.
func fileOf(stream any) *os.File {
	if out, ok := stream.(*output); ok {
		stream = out.writer
	}
	file, _ := stream.(*os.File)
	return file
}

// isTerminal reports whether one of the streams is a terminal.
func isTerminal(stream any) bool {
	file := fileOf(stream)
	return file != nil && term.IsTerminal(int(file.Fd()))
}
