package command

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/foothold/internal/player/process"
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

func start(t *testing.T, line Line) *process.Process {
	t.Helper()
	p, err := line.Start(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Stop(0) })
	return p
}

func TestCommandsAreArgumentLists(t *testing.T) {
	folder := folderWith(t, "#!/bin/sh\necho \"$PYTHONUNBUFFERED|$1|$2|$HOMEWORK\"", 0o777)
	for line, want := range map[Line]string{
		{Text: filepath.Join(folder, "my bot")}:                           "1|||\n",
		{Text: `./my\ bot "x y" $HOME`, Folder: folder}:                   "1|x y|$HOME|\n",
		{Text: "my bot", Folder: folder, Wrap: "env HOMEWORK={folder}/x"}: "1|||" + folder + "/x\n",
	} {
		if got, _ := io.ReadAll(start(t, line).Stdout); string(got) != want {
			t.Errorf("%+v printed %q, want %q", line, got, want)
		}
	}
}

func TestATildeIsTheHomeFolder(t *testing.T) {
	home := folderWith(t, "#!/bin/sh\necho found", 0o777)
	t.Setenv("HOME", home)
	for _, line := range []Line{
		{Text: `sh ~/my\ bot`},
		{Text: "sh 'my bot'", Folder: "~/"},
		{Text: "~/my bot", Wrap: "env"},
	} {
		if got, _ := io.ReadAll(start(t, line).Stdout); string(got) != "found\n" {
			t.Errorf("%+v printed %q", line, got)
		}
	}
}

func TestUnicodeFormsOfAPathAreTheSame(t *testing.T) {
	home := t.TempDir()
	if err := os.CopyFS(home, fstest.MapFS{"Ays\u0327e/c\u0327o.sh": {Data: []byte("#!/bin/sh\necho found $1"), Mode: 0o777}}); err != nil {
		t.Fatal(err)
	}
	for _, line := range []Line{{Text: "sh ço.sh ş", Folder: home + "/Ayşe"}, {Text: "./Ayşe/ço.sh ş", Folder: home}, {Text: home + "/Ayşe/ço.sh ş"}} {
		if got, _ := io.ReadAll(start(t, line).Stdout); string(got) != "found ş\n" {
			t.Errorf("%+v printed %q", line, got)
		}
	}
}

func TestAFailedStartSaysWhy(t *testing.T) {
	for line, want := range map[Line]string{
		{Text: "my bot", Folder: folderWith(t, "#!/bin/sh\n", 0o666)}:   "chmod +x",
		{Text: "my bot", Folder: folderWith(t, "#!/bin/sh\r\n", 0o777)}: "Windows line ending",
		{Text: "my bot", Folder: folderWith(t, "print(1)", 0o777)}:      "no #! line",
		// A bot must not be able to supply its own sandbox.
		{Text: "true", Wrap: "'my bot'", Folder: folderWith(t, "#!/bin/sh\n", 0o777)}: "no program",
		{Text: "make && ./bot"}: "no shell",
		{Text: "DEBUG=1 ./bot"}: "put env before",
		{Text: "python3 'bot"}:  "quote",
		{Text: " "}:             "empty",
	} {
		if _, err := line.Start(nil, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got the error %v, want one with %q", line, err, want)
		}
	}
}
