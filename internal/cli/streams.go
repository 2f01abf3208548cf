package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"golang.org/x/term"

	"example.com/foothold/internal/format/textfile"
)

// streams is what a command's Run method reads and writes. A command need not
// check its writes to out: [Run] reports the first that failed.
type streams struct {
	in       io.Reader
	out, err io.Writer
	// outputAlive ends when a write to out fails.
	outputAlive context.Context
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

// notice tells the user something that does not stop the command.
func (s streams) notice(text string) { fmt.Fprintf(s.err, "foothold: %s\n", textfile.Printable(text)) }

// output is a writer that keeps its first error, and writes nothing after it.
type output struct {
	mutex  sync.Mutex
	writer io.Writer
	alive  context.Context
	fail   context.CancelCauseFunc
}

func newOutput(writer io.Writer) *output {
	alive, fail := context.WithCancelCause(context.Background())
	return &output{writer: writer, alive: alive, fail: fail}
}

func (o *output) Write(text []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if err := o.failure(); err != nil {
		return 0, err
	}
	written, err := o.writer.Write(text)
	if err != nil {
		o.fail(fmt.Errorf("cannot write the output: %w", err))
	}
	return written, o.failure()
}

func (o *output) failure() error { return context.Cause(o.alive) }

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
