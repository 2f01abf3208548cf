package player

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"example.com/foothold/internal/player/process"
	"example.com/foothold/internal/player/sandbox"
	"example.com/foothold/protocol/client"
)

// wrapperPatience is the least wait for a wrapper to run echo, however short the bots' own wait is.
const wrapperPatience = 10 * time.Second

// TryWrapper runs echo under a player's wrapper or sandbox, in its folder. If that fails,
// it is the wrapper that is broken, and the error is a [*RefereeError].
func TryWrapper(ctx context.Context, config Config) error {
	const token = "ready"
	line := config.Spec()
	line.Text = "echo " + token
	if runtime.GOOS == "windows" {
		line.Text = "cmd /c " + line.Text
	}
	child, err := line.Start(nil, nil)
	if err != nil {
		_, shortage := errors.AsType[*process.Shortage](err)
		return &RefereeError{fmt.Errorf("the wrapper cannot start: %w", err), shortage}
	}
	defer child.Stop(0)
	talk := client.New(child.Stdout, child.Stdin)
	defer talk.Close()
	patience := max(config.Startup, wrapperPatience)
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if _, err = talk.Ask(waiting, token); err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	outcome := fmt.Sprintf("did not answer within %v", patience)
	if errors.Is(err, client.ErrClosed) && child.Wait(exitPatience) {
		exit, _ := child.Exit()
		outcome = exit.String()
	}
	wrapper, said := "the sandbox", Section("The end of its stderr", child.StderrTail())
	if config.Wrap != "" {
		wrapper = fmt.Sprintf("the wrapper %.200q", config.Wrap)
	}
	return &RefereeError{Err: errors.New(strings.TrimSpace(fmt.Sprintf(
		"%s cannot run even %q in %s: it %s\n%s%s", wrapper, line.Text, child.Folder, outcome, said, sandbox.Advice(said))))}
}
