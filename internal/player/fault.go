package player

import (
	"context"
	"errors"
	"os"
	"time"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/player/process"
)

const (
	// exitPatience is how long a bot that has closed its pipes has to show its exit status.
	exitPatience = 2 * time.Second
	// shutdownPatience lets a signal that has ended a bot reach the referee too, so that it costs no game.
	shutdownPatience = time.Second
)

// Fault is what a bot did wrong, which would lose it a game. wording.go has its wording.
type Fault struct {
	How pgn.Termination
	// Err is why it could not be started, or why Word, which it sent as its move, is illegal.
	Err  error
	Word string
	// Awaited is the reply that did not come, if that is the fault.
	Awaited string
	// Waited is how long it had, with the Grace.
	Waited, Grace time.Duration
	// Exited is set if the program closed its output, and was not only silent. Exit is how it ended, if it did.
	Exited bool
	Exit   *process.Exit

	// repeated is set if Word was its last move too, and newGame if it had just been sent uginewgame.
	repeated, newGame, builtIn bool
	stderr                     []string

	// LastWords and Doubtful are set by [Bot.Dismiss]. LastWords is its last lines and the end of its stderr.
	LastWords string
	// Doubtful marks a fault that something outside the bot may have caused. It is the bot's own if it happens again.
	Doubtful bool
}

// IsSilence reports whether the bot is only late with a reply.
func (f *Fault) IsSilence() bool { return f.Awaited != "" && !f.Exited }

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
		if err := tryWrapper(context.Background(), config); err != nil {
			return err
		}
	}
	return &Fault{How: pgn.NoStart, Err: err}
}

func hasFolder(p Player) bool {
	info, err := os.Stat(p.Spec().Dir())
	return err == nil && info.IsDir()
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
	exit, _ := b.Process.Exit()
	wrapped := (b.config.Wrap != "" || b.config.Sandbox != nil) && exit.Offence == 0
	if wrapped && fault.How == pgn.NoStart {
		if err := tryWrapper(ctx, b.config); err != nil {
			return err
		}
	}
	diedInWrapper := wrapped && fault.How == pgn.NoStart && fault.Exited
	fault.Doubtful = exit.Outside() || b.Process.MayHaveBeenRefused() || diedInWrapper
	return fault
}

// crashed is the fault of a program that has closed its pipes while a reply was awaited.
func (b *Bot) crashed(ctx context.Context, silence *Fault) *Fault {
	fault := &Fault{How: pgn.Crash, Awaited: silence.Awaited, Exited: true, newGame: silence.newGame}
	if silence.How == pgn.NoStart {
		fault.How = pgn.NoStart
	}
	if b.Exits(ctx, exitPatience) {
		exit, _ := b.Process.Exit()
		if exit.Terminated() {
			time.Sleep(shutdownPatience)
		}
		fault.Exit, fault.stderr = &exit, b.Process.StderrTail()
	}
	return fault
}
