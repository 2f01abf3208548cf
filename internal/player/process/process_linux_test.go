package process

import (
	"bufio"
	"fmt"
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"
)

func start(t *testing.T, spec Spec) *Process {
	t.Helper()
	p, err := Start(spec, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Stop(0) })
	return p
}

func script(t *testing.T, text string) *Process {
	t.Helper()
	return start(t, Spec{Args: []string{"sh", "-c", text}, Folder: t.TempDir()})
}

func exitOf(t *testing.T, p *Process) Exit {
	t.Helper()
	p.Wait(time.Minute)
	exit, ended := p.Exit()
	if !ended {
		t.Fatal("it has not ended")
	}
	return exit
}

func TestExitAndStderr(t *testing.T) {
	for ending, want := range map[string]struct {
		exit    Exit
		words   string
		outside bool
	}{
		"exit 7":        {Exit{Status: 7}, "exited with status 7", false},
		"exit 137":      {Exit{Status: 137}, "exited with status 137", true},
		"kill -KILL $$": {Exit{Status: -1, Signal: syscall.SIGKILL}, "was ended by the signal: killed", true},
	} {
		p := script(t, "seq 100000 >&2; "+ending)
		exit, tail := exitOf(t, p), p.StderrTail()
		if exit != want.exit || exit.String() != want.words || exit.Outside() != want.outside {
			t.Errorf("%s: the exit is %#v", ending, exit)
		}
		if len(tail) != tailLines || tail[tailLines-1] != "100000" {
			t.Errorf("%s: stderr ends in %q", ending, tail)
		}
	}
}

func TestLastWordsMakeNoShortage(t *testing.T) {
	p := script(t, "echo 'out of memory, no space left, cannot fork' >&2; exit 1")
	if exitOf(t, p); p.Shortage() != nil || p.MayHaveBeenRefused() {
		t.Errorf("the shortage is %v", p.Shortage())
	}
}

func TestNothingOutlivesABot(t *testing.T) {
	// The parent waits for the child's id, because the patrol may end an orphan before it can say anything.
	const child = "sh -c 'echo $$ >id; exec sleep 1000 >&- 2>&-' & until [ -s id ]; do :; done"
	for _, launch := range []string{child, "setsid " + child, "(setsid " + child + ")"} {
		for ending, grace := range map[string]time.Duration{"read line": time.Minute, "trap '' TERM; sleep 1000": 0} {
			p := script(t, launch+"\ncat id\n"+ending)
			var id int
			if _, err := fmt.Fscanln(bufio.NewReader(p.Stdout), &id); err != nil {
				t.Fatal(err)
			}
			p.Stop(grace)
			if slices.ContainsFunc(listProcesses(), func(row entry) bool { return row.id == id || row.group == p.leader }) {
				t.Errorf("%q left a process behind after %q", launch, ending)
			}
		}
	}
}

func TestOneBotsEndSparesOtherProcesses(t *testing.T) {
	other := script(t, "exec 3<&0; (cat <&3 &); sleep 1000")
	stranger := exec.Command("sh", "-c", "read line; true")
	input, _ := stranger.StdinPipe()
	if err := stranger.Start(); err != nil {
		t.Fatal(err)
	}
	replies := bufio.NewReader(other.Stdout)
	for range 2 {
		fmt.Fprintln(other.Stdin, "ping")
		_ = other.Stdout.SetReadDeadline(time.Now().Add(time.Minute))
		if reply, err := replies.ReadString('\n'); reply != "ping\n" {
			t.Fatalf("the other bot's helper is gone: %v", err)
		}
		script(t, "sleep 1000").Stop(0)
	}
	_ = input.Close()
	if err := stranger.Wait(); err != nil {
		t.Errorf("a child that is no bot: %v", err)
	}
}

func TestTheMemoryCapCountsChildren(t *testing.T) {
	p := start(t, Spec{Args: []string{"sh", "-c", "head -c 64M /dev/zero | dd bs=64M iflag=fullblock | sleep 1000"}, Memory: 32})
	if exit := exitOf(t, p); exit.Offence != OverMemory || exit.String() != "used more than its 32 MiB of memory" {
		t.Errorf("it %v", exit)
	}
}

func TestABotWithManyBusyChildrenIsDemoted(t *testing.T) {
	p, err := Start(Spec{Args: []string{"sh", "-c", "for i in $(seq 12); do (while :; do :; done) & done; wait"}}, Cores()[:1], nil)
	if err != nil {
		t.Fatal(err)
	}
	defer p.Stop(0)
	niceness := func() int { stat, _ := statOf(p.leader); return stat.Nice }
	for deadline := time.Now().Add(time.Minute); niceness() < crowdNiceness; time.Sleep(patrolInterval) {
		if time.Now().After(deadline) {
			t.Fatal("it kept its priority")
		}
	}
}
