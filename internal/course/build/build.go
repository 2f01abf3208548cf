// Package build takes a submission's folder to a player: it finds the programs there, builds them,
// and asks each for ugi. The bot is run.sh if there is one, and otherwise the program that answers.
package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/foothold/internal/player"
	"example.com/foothold/internal/player/command"
	"example.com/foothold/internal/player/sandbox"
)

// version goes up whenever the same submission could give another [Bot].
const version = 2

// Builder says how submissions are built and their bots started.
type Builder struct {
	// Sandbox is nil for none.
	Sandbox *sandbox.Sandbox
	// Time is the limit on one command of a build.
	Time time.Duration
	// Memory is a build's cap, in MiB. 0 is 2 GiB, or a bot's cap if that is more.
	Memory int
	// Cache, if not empty, is a folder in which builds of Go share the compiled standard library.
	Cache string
	// Launch has the board, the waits, and all that a [Builder.Player] gets besides its command.
	// Its Wrap is for builds too.
	Launch player.Config
}

// Bot is what was made of a submission. With a Fault, there is nothing to run.
// Without one, the program was built, but it may not answer.
type Bot struct {
	// Program is the file that was taken for the bot, and Folder is where its commands run.
	// Both are paths within the submission.
	Program  string   `json:"program"`
	Language string   `json:"language"`
	Folder   string   `json:"folder"`
	Run      []string `json:"run"`
	// Needs are the interpreters that it is run by, which a machine must have whenever it plays.
	Needs []string `json:"needs,omitempty"`
	// Commands is how it was built, a line for each, and Output what they printed.
	Commands []string `json:"commands,omitempty"`
	Output   string   `json:"output"`
	// Notes are for the student, and Cautions for the teacher.
	Notes    []string `json:"notes,omitempty"`
	Cautions []string `json:"cautions,omitempty"`
	Fault    *Fault   `json:"fault,omitempty"`
}

// Kind is a kind of [Fault].
type Kind string

// The kinds.
const (
	NoBot     Kind = "no_bot"
	Ambiguous Kind = "ambiguous"
	Failed    Kind = "build_failed"
)

// Fault is the student's own doing.
type Fault struct {
	Kind Kind `json:"kind"`
	// Problem is in sentences, for the student.
	Problem string `json:"problem"`
}

func faultf(kind Kind, format string, args ...any) *Fault {
	return &Fault{kind, fmt.Sprintf(format, args...)}
}

// Trouble is the machine's doing. It says nothing of the submission, which should be built again.
type Trouble struct{ Err error }

func (t *Trouble) Error() string { return t.Err.Error() }

func (t *Trouble) Unwrap() error { return t.Err }

// Key holds all that a build depends on, besides the submission and what the sandbox shares.
func (b Builder) Key() string {
	l := b.Launch
	launch := fmt.Sprintln(l.Memory, l.Startup, l.Deadline, l.Start.Game(), l.Start)
	return fmt.Sprintln(version, b.Sandbox != nil, b.Time, b.Memory, launch)
}

// Build builds a submission in its folder, which it changes. Its error is the context's, or a [*Trouble].
func (b Builder) Build(ctx context.Context, folder string) (Bot, error) {
	build := b.inPlace
	if !hasRoom(folder) && hasRoom(os.TempDir()) {
		build = b.elsewhere
	}
	folder, err := filepath.Abs(folder)
	if err != nil {
		return Bot{}, &Trouble{err}
	}
	bot, err := build(ctx, folder)
	if err != nil || ctx.Err() != nil {
		return Bot{}, cmp.Or[error](ctx.Err(), &Trouble{err})
	}
	return bot, nil
}

// elsewhere builds on a disk that has room, so that a failure is the student's, and a full disk fails only a copy.
func (b Builder) elsewhere(ctx context.Context, folder string) (Bot, error) {
	spare, err := os.MkdirTemp("", "foothold-build-")
	if err != nil {
		return Bot{}, err
	}
	defer os.RemoveAll(spare) //nolint:errcheck // The system clears its own folder.
	if err := os.CopyFS(spare, os.DirFS(folder)); err != nil {
		return Bot{}, err
	}
	b.Cache = ""
	bot, err := b.inPlace(ctx, spare)
	if err != nil || bot.Fault != nil {
		return bot, err
	}
	if err := os.RemoveAll(folder); err != nil {
		return Bot{}, err
	}
	return bot, os.CopyFS(folder, os.DirFS(spare))
}

func (b Builder) inPlace(ctx context.Context, folder string) (Bot, error) {
	files, err := survey(folder)
	if err != nil {
		return Bot{}, err
	}
	j := &job{Builder: b, root: folder, files: files, outcomes: map[string]outcome{}}
	if err := j.respellIncludes(); err != nil {
		return Bot{}, err
	}
	shipped := j.compiledFiles()
	chosen, err := j.findBot(ctx)
	if err != nil {
		return Bot{}, err
	}
	if j.cramped && (j.failed || !chosen.answers) && !j.overgrown {
		return Bot{}, errors.New("its build may have failed for want of room: free 512 MiB on the disk")
	}
	if chosen.answers {
		chosen.Needs = j.needs(ctx, chosen.Bot)
		err = j.tellOfEngines(ctx, &chosen.Bot, shipped)
	}
	return chosen.Bot, err
}

// Player starts a bot that has no fault, from the folder that it was built in.
func (b Builder) Player(bot Bot, folder string) player.Player {
	p := b.Launch.Player
	p.Command, p.Folder = command.Join(withHeap(bot, p.Memory/2)), filepath.Join(folder, bot.Folder)
	p.Sandbox, p.Processes = b.Sandbox.Around(folder), sandbox.MaxProcesses
	return p
}

// withHeap tells Java and Node.js their share. They size their heaps by the machine's
// memory, and would pass the cap with garbage alone.
func withHeap(bot Bot, mebibytes int) []string {
	// Unlike -Xmx, this limit gives way to a script's own flags.
	java, node := fmt.Sprintf("-XX:ErgoHeapSizeLimit=%dm", mebibytes), fmt.Sprintf("--max-old-space-size=%d", mebibytes)
	switch {
	case mebibytes == 0:
	case bot.Language == javaLanguage:
		return slices.Insert(slices.Clone(bot.Run), 1, java, "-XX:+UseSerialGC", "-XX:-UsePerfData")
	case bot.Language == javaScriptLanguage:
		return slices.Insert(slices.Clone(bot.Run), 1, node)
	case bot.Language == runScript:
		return append([]string{"env", "JAVA_TOOL_OPTIONS=" + java, "NODE_OPTIONS=" + node}, bot.Run...)
	}
	return bot.Run
}
