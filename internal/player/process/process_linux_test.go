package process

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

// folderWith makes a folder, with a space in its name, that holds one program called "my bot".
func folderWith(t *testing.T, program string, mode os.FileMode) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "a b")
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "my bot"), []byte(program), mode); err != nil {
		t.Fatal(err)
	}
	return folder
}

func start(t *testing.T, spec Spec) *Process {
	t.Helper()
	p, err := Start(spec, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Stop(0) })
	return p
}

func script(t *testing.T, text string) *Process {
	t.Helper()
	return start(t, Spec{Command: "sh 'my bot'", Folder: folderWith(t, text, 0o666)})
}

func TestCommandsAreArgumentLists(t *testing.T) {
	folder := folderWith(t, "#!/bin/sh\necho \"$PYTHONUNBUFFERED|$1|$2|$HOMEWORK\"", 0o777)
	for spec, want := range map[Spec]string{
		{Command: filepath.Join(folder, "my bot")}:                           "1|||\n",
		{Command: `./my\ bot "x y" $HOME`, Folder: folder}:                   "1|x y|$HOME|\n",
		{Command: "my bot", Folder: folder, Wrap: "env HOMEWORK={folder}/x"}: "1|||" + folder + "/x\n",
	} {
		if got, _ := io.ReadAll(start(t, spec).Stdout); string(got) != want {
			t.Errorf("%+v printed %q, want %q", spec, got, want)
		}
	}
}

func TestATildeIsTheHomeFolder(t *testing.T) {
	home := folderWith(t, "#!/bin/sh\necho found", 0o777)
	t.Setenv("HOME", home)
	for _, spec := range []Spec{
		{Command: `sh ~/my\ bot`},
		{Command: "sh 'my bot'", Folder: "~/"},
		{Command: "~/my bot", Wrap: "env"},
	} {
		if got, _ := io.ReadAll(start(t, spec).Stdout); string(got) != "found\n" {
			t.Errorf("%+v printed %q", spec, got)
		}
	}
}

func TestUnicodeFormsOfAPathAreTheSame(t *testing.T) {
	home := t.TempDir()
	if err := os.CopyFS(home, fstest.MapFS{"Ays\u0327e/c\u0327o.sh": {Data: []byte("#!/bin/sh\necho found $1"), Mode: 0o777}}); err != nil {
		t.Fatal(err)
	}
	for _, spec := range []Spec{{Command: "sh ço.sh ş", Folder: home + "/Ayşe"}, {Command: "./Ayşe/ço.sh ş", Folder: home}, {Command: home + "/Ayşe/ço.sh ş"}} {
		if got, _ := io.ReadAll(start(t, spec).Stdout); string(got) != "found ş\n" {
			t.Errorf("%+v printed %q", spec, got)
		}
	}
}

func TestAFailedStartSaysWhy(t *testing.T) {
	for spec, want := range map[Spec]string{
		{Command: "my bot", Folder: folderWith(t, "#!/bin/sh\n", 0o666)}:   "chmod +x",
		{Command: "my bot", Folder: folderWith(t, "#!/bin/sh\r\n", 0o777)}: "Windows line ending",
		{Command: "my bot", Folder: folderWith(t, "print(1)", 0o777)}:      "no #! line",
		// A bot must not be able to supply its own sandbox.
		{Command: "true", Wrap: "'my bot'", Folder: folderWith(t, "#!/bin/sh\n", 0o777)}: "no program",
		{Command: "make && ./bot"}: "no shell",
		{Command: "DEBUG=1 ./bot"}: "put env before",
		{Command: "python3 'bot"}:  "quote",
		{Command: " "}:             "empty",
	} {
		if _, err := Start(spec, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got the error %v, want one with %q", spec, err, want)
		}
	}
}

func TestStatusAndStderr(t *testing.T) {
	for ending, want := range map[string]string{"exit 7": "exited with status 7", "kill -KILL $$": "was ended by the signal: killed"} {
		p := script(t, "seq 100000 >&2; "+ending)
		p.Wait(time.Minute)
		tail := p.StderrTail()
		if p.Status() != want || len(tail) != tailLines || tail[tailLines-1] != "100000" {
			t.Errorf("%s: the status is %q, and stderr ends in %q", ending, p.Status(), tail)
		}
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
			if slices.ContainsFunc(listProcesses(), func(row entry) bool { return row.id == id || row.group == p.group.leader }) {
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
	p := start(t, Spec{Command: "sh -c 'head -c 64M /dev/zero | dd bs=64M iflag=fullblock | sleep 1000'", Memory: 32})
	if p.Wait(time.Minute); p.Status() != "used more than its 32 MiB of memory" {
		t.Errorf("the status is %q", p.Status())
	}
}

func TestABotWithManyBusyChildrenIsDemoted(t *testing.T) {
	p, err := StartOn(Cores()[:1], Spec{Command: "sh -c 'for i in $(seq 12); do (while :; do :; done) & done; wait'"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer p.Stop(0)
	const nicenessField = 16
	for deadline := time.Now().Add(time.Minute); number(statFields(fmt.Sprint("/proc/", p.group.leader))[nicenessField]) < crowdNiceness; time.Sleep(patrolInterval) {
		if time.Now().After(deadline) {
			t.Fatal("it kept its priority")
		}
	}
}
