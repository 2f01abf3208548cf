package player

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/internal/player/process"
)

const (
	// exitPatience is how long a bot that has closed its pipes has to show its exit status.
	exitPatience = 2 * time.Second
	// shutdownPatience lets a signal that has ended a bot reach the referee too, so that it costs no game.
	shutdownPatience = time.Second
	maxLineLength    = 400
)

// Fault is what a bot did wrong, which would lose it a game.
type Fault struct {
	How pgn.Termination
	// Reason can follow the bot's name, as in "exited with status 1". Only if
	// no process was started is it a sentence of its own, such as "there is no file bot.py".
	Reason string
	// Awaited is the reply that did not come, if that is the fault.
	Awaited string
	// Exited is set if the program ended or closed its output, and not if it was only silent.
	Exited bool

	// LastWords and Doubtful are set by [Bot.Dismiss]. LastWords is its last lines and the end of its stderr.
	LastWords string
	// Doubtful marks a fault that something outside the bot may have caused. It is the bot's own if it happens again.
	Doubtful bool
}

func (f *Fault) Error() string { return f.Reason }

// RefereeError is a failure on this side of the pipes, which must never count against a bot.
type RefereeError struct {
	Err error
	// Shortage is set if it may pass when fewer bots are running.
	Shortage bool
}

func (e *RefereeError) Error() string { return e.Err.Error() }

func (e *RefereeError) Unwrap() error { return e.Err }

func classifyStart(config Config, err error) error {
	_, shortage := errors.AsType[*process.Shortage](err)
	switch {
	case shortage, !config.IsProgram():
		return &RefereeError{err, shortage}
	case config.Wrap != "" && hasFolder(config.Player):
		if err := TryWrapper(context.Background(), config); err != nil {
			return err
		}
	}
	return &Fault{How: pgn.NoStart, Reason: textfile.OneLine(err.Error())}
}

func hasFolder(p Player) bool {
	_, folder, _ := process.Spec{Command: "echo", Folder: p.Folder}.Resolve()
	return folder != ""
}

// Dismiss ends a bot at once after an error of one of its methods, and says whose doing that was.
// A [*Fault] comes back with its last words, or as a [*RefereeError] if the machine or the wrapper can explain it.
func (b *Bot) Dismiss(ctx context.Context, err error) error {
	b.Close(0)
	fault, ok := errors.AsType[*Fault](err)
	if !ok || b.Process == nil {
		return err
	}
	fault.LastWords = Section("Its last lines (> sent to it, < from it)", b.Client.Transcript()) +
		Section("The end of its stderr", b.Process.StderrTail())
	if fault.How == pgn.IllegalMove {
		return fault
	}
	if shortage := b.Process.Shortage(); shortage != nil {
		return &RefereeError{shortage, true}
	}
	wrapped := b.config.Wrap != "" && b.Process.Offence() == ""
	if wrapped && fault.How == pgn.NoStart {
		if err := TryWrapper(ctx, b.config); err != nil {
			return err
		}
	}
	fault.Doubtful = b.Process.Signalled() || b.Process.MayHaveBeenRefused() || wrapped && fault.How == pgn.NoStart && fault.Exited
	return fault
}

// crashed says how a program ended that has closed its pipes.
func (b *Bot) crashed(how pgn.Termination, awaited, when string) *Fault {
	fault := &Fault{How: how, Awaited: awaited, Exited: true, Reason: "closed its standard output" + when}
	b.Process.Resume() // It may have been paused on its way out.
	if b.Process.Wait(exitPatience) {
		if b.Process.Terminated() {
			time.Sleep(shutdownPatience)
		}
		fault.Reason = b.Process.Status() + when + quoteError(b.Process.StderrTail())
	}
	return fault
}

// quoteError picks the line of a stack trace that names the error, or else the last.
func quoteError(stderr []string) string {
	if len(stderr) == 0 {
		return ""
	}
	telling := stderr[len(stderr)-1]
	for _, line := range stderr {
		if lower := strings.ToLower(line); line == strings.TrimLeft(line, " \t") &&
			(strings.Contains(lower, "error") || strings.Contains(lower, "exception") || strings.Contains(lower, "panic")) {
			telling = line
		}
	}
	return fmt.Sprintf(" (stderr: %.120s)", textfile.OneLine(telling))
}

// Section indents a bot's lines under a title, without the codes that could drive a terminal.
func Section(title string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString(title + ":\n")
	for _, line := range lines {
		fmt.Fprintf(&text, "    %.*s\n", maxLineLength, textfile.Printable(line))
	}
	return text.String()
}
