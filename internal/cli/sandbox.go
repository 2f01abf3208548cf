package cli

import (
	"context"
	"errors"
	"os"
	"syscall"

	"example.com/foothold/internal/player"
	botcommand "example.com/foothold/internal/player/command"
	"example.com/foothold/internal/player/process"
	"example.com/foothold/internal/player/sandbox"
)

// sandboxFlags are for every command that runs other people's programs.
type sandboxFlags struct {
	Sandbox   bool     `group:"Sandbox" xor:"sandbox" help:"Let programs see only their own folder and the system's programs. It is the default for a roster and a class."`
	NoSandbox bool     `group:"Sandbox" xor:"sandbox" help:"Run programs with no protection. They can then do whatever you can."`
	Share     []string `group:"Sandbox" placeholder:"PATH" sep:"none" help:"A file or folder that all may read in the sandbox, such as a library. May be repeated."`
}

// confine puts programs in the sandbox: all of them with --sandbox, and otherwise a roster's, unless they are wrapped.
// None sees the hidden paths, or another's files.
func (f sandboxFlags) confine(players []player.Player, wrapped bool, hidden ...string) error {
	var confined []*player.Player
	for i, p := range players {
		if !p.IsProgram() {
			continue
		}
		hidden = append(hidden, p.Spec().Places()...)
		if f.Sandbox || p.Row != "" && !wrapped && !f.NoSandbox {
			confined = append(confined, &players[i])
		}
	}
	if len(confined) == 0 {
		if len(f.Share) > 0 && !f.NoSandbox && !f.Sandbox {
			return usageError{errors.New("--share needs --sandbox")}
		}
		return nil
	}
	box, err := sandbox.New(context.Background(), sandbox.Config{Shared: f.Share, Hidden: hidden})
	for _, p := range confined {
		p.Sandbox = box
	}
	return err
}

// sandboxCommand is the sandbox as a wrapper, for scripts.
type sandboxCommand struct {
	Command []string `arg:"" sep:"none" help:"The program and its arguments, after --."`
	Share   []string `placeholder:"PATH" sep:"none" help:"A file or folder that it may read. May be repeated."`
}

func (c sandboxCommand) Run() error {
	// This process becomes the program, so a janitor of its own would take it for dead.
	_ = os.Setenv(process.MarkName, os.Getenv(process.MarkName))
	box, err := sandbox.New(context.Background(), sandbox.Config{Shared: c.Share})
	if err != nil {
		return err
	}
	spec, err := botcommand.Line{Text: botcommand.Join(c.Command), Sandbox: box}.Resolve()
	if err != nil {
		return err
	}
	return syscall.Exec(spec.Args[0], spec.Args, os.Environ())
}
