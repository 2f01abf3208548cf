package check

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"example.com/foothold/internal/player"
)

// The check runs in a process of its own, since Ctrl-Z stops a whole process.
func TestASuspendedCheckFindsNoFault(t *testing.T) {
	const inChild = "FOOTHOLD_TEST_SUSPENDED"
	if os.Getenv(inChild) == "" {
		editedStarter(t) // It skips where the child would.
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), inChild+"=1")
		if output, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	// Before every answer to a timed go, the bot stops the check for longer than the move may take.
	suspend := fmt.Sprintf("import os, signal\n    if 'movetime' in words:\n"+
		"        os.kill(%d, signal.SIGSTOP); time.sleep(2); os.kill(%[1]d, signal.SIGCONT)", os.Getpid())
	config := only(editedStarter(t, sayMove, suspend+thenMove), "limits")
	config.Deadline, config.Grace = 1500*time.Millisecond, 500*time.Millisecond
	if _, findings := run(t, config); findings["limits"].Status != OK {
		t.Error(findings["limits"].Text())
	}
	// A timed move that is spoilt every time is no grade at all.
	interview := NewInterview(t.Context(), editedStarter(t, sayMove, strings.Replace(suspend, "sleep(2)", "sleep(0.4)", 1)+thenMove).Config)
	defer interview.Close()
	interview.Ask(config.Start, player.Limit{MoveTime: 100 * time.Millisecond})
	if _, ours := errors.AsType[*player.RefereeError](interview.Err()); !ours {
		t.Errorf("got %v, want the referee's error", interview.Err())
	}
}
