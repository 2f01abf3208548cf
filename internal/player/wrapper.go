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
)

// wrapperPatience is the least wait for a wrapper to run echo, however short the bots' own wait is.
const wrapperPatience = 10 * time.Second

// tryWrapper runs echo under a player's wrapper or sandbox, in its folder. If that fails,
// it is the wrapper that is broken, and the error is a [*RefereeError].
func tryWrapper(ctx context.Context, config Config) error {
	const token = "ready"
	echo := Config{Player: config.Player}
	echo.Command = "echo " + token
	if runtime.GOOS == "windows" {
		echo.Command = "cmd /c " + echo.Command
	}
	b, err := open(echo)
	if err != nil {
		_, shortage := errors.AsType[*process.Shortage](err)
		return &RefereeError{fmt.Errorf("the wrapper cannot start: %w", err), shortage}
	}
	defer b.Close(0)
	_, _, err = b.Ask(ctx, Request{Reply: token, Wait: max(config.Startup, wrapperPatience)})
	fault, failed := errors.AsType[*Fault](err)
	if !failed {
		return err
	}
	wrapper, said := "the sandbox", Section("The end of its stderr", b.Process.StderrTail())
	if config.Wrap != "" {
		wrapper = fmt.Sprintf("the wrapper %.200q", config.Wrap)
	}
	return &RefereeError{Err: errors.New(strings.TrimSpace(fmt.Sprintf(
		"%s cannot run even %q in %s: it %s\n%s%s", wrapper, echo.Command, b.Process.Folder, fault.What(), said,
		sandbox.Advice(said))))}
}
