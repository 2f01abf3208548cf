package player

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"time"

	"example.com/foothold/internal/player/process"
	"example.com/foothold/protocol/client"
)

// wrapperPatience is the least wait for a wrapper to run echo, however short the bots' own wait is.
const wrapperPatience = 10 * time.Second

// blockedNamespaces is how bubblewrap says that it may not make, or use, a user namespace.
var blockedNamespaces = regexp.MustCompile(`bwrap: (setting up [ug]id map|loopback: Failed RTM_NEW|No permissions? to creat|Creating new namespace failed)`)

// TryWrapper runs echo under a player's wrapper, in its folder. If that fails,
// it is the wrapper that is broken, and the error is a [*RefereeError].
func TryWrapper(ctx context.Context, config Config) error {
	const token = "ready"
	spec := config.Spec()
	spec.Command = "echo " + token
	if runtime.GOOS == "windows" {
		spec.Command = "cmd /c " + spec.Command
	}
	child, err := process.Start(spec, nil)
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
		outcome = child.Status()
	}
	said := Section("The end of its stderr", child.StderrTail())
	return &RefereeError{Err: errors.New(strings.TrimSpace(fmt.Sprintf(
		"the wrapper %.200q cannot run even %q in %s: it %s\n%s%s", config.Wrap, spec.Command, child.Folder, outcome, said, WrapperAdvice(said))))}
}

// WrapperAdvice says what to do about a sandbox's error, if it is a known one.
func WrapperAdvice(stderr string) string {
	if !blockedNamespaces.MatchString(stderr) {
		return ""
	}
	return "This system does not let bubblewrap use user namespaces. Ubuntu 24.04 blocks them by default: " +
		"as root, give bwrap an AppArmor profile that allows userns, or run sysctl kernel.apparmor_restrict_unprivileged_userns=0. " +
		"The manual's page on sandboxes has the steps.\n"
}
