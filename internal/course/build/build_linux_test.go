package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"example.com/foothold/internal/player"
	"example.com/foothold/internal/player/process"
	"example.com/foothold/internal/player/sandbox"
	"example.com/foothold/position"
)

// Each of these bots only starts and answers, with a move that is not legal.
const (
	pythonBot = `import sys
for line in sys.stdin:
    print({"ugi": "ugiok", "isready": "readyok", "go": "bestmove h8"}.get(line.split()[0], ""), flush=True)
`
	shellBot = "while read -r w _; do case $w in ugi) echo ugiok;; isready) echo readyok;; go) echo bestmove h8;; esac; done\n"
	cBot     = `#include <stdio.h>
#include <string.h>
const char *move(void);
int main(void) {
	char line[999];
	while (fgets(line, sizeof line, stdin)) {
		if (!strcmp(line, "ugi\n")) puts("ugiok"); else if (line[0] == 'i') puts("readyok"); else if (line[0] == 'g') puts(move());
		fflush(stdout);
	}
}`
	cMove   = `const char *move(void) { return "bestmove h8"; }`
	cFlag   = `const char *move(void) { return "bestmove h8" + OFFSET; }`
	cTest   = "#include <unity.h>\nvoid test_move(void) {}"
	javaBot = `public class Agent { public static void main(String[] words) {
	var replies = java.util.Map.of("ugi", "ugiok", "isready", "readyok", "go", "bestmove h8");
	for (var in = new java.util.Scanner(System.in); in.hasNext();) System.out.println(replies.getOrDefault(in.next(), ""));
} }`
	nodeBot = `require("readline").createInterface({input: process.stdin}).on("line", line =>
	console.log({ugi: "ugiok", isready: "readyok", go: "bestmove h8"}[line.split(" ")[0]] ?? ""));`
	goBot = `package main
import "syscall"
func main() {
	word, b := "", []byte{0}
	for n, _ := syscall.Read(0, b); n > 0; n, _ = syscall.Read(0, b) {
		if b[0] > ' ' { word += string(b); continue }
		syscall.Write(1, []byte(map[string]string{"ugi": "ugiok\n", "isready": "readyok\n", "go": "bestmove h8\n"}[word]))
		word = ""
	}
}`
)

type texts = map[string]string

var sharedSandbox = sync.OnceValues(func() (*sandbox.Sandbox, error) {
	return sandbox.New(context.Background(), sandbox.Config{})
})

func need(t *testing.T, tools ...string) {
	t.Helper()
	for _, tool := range tools {
		_, err := exec.LookPath(tool)
		if err != nil && os.Getenv("FOOTHOLD_TEST_REQUIRE_TOOLS") != "" {
			t.Fatal(err)
		} else if err != nil || testing.Short() && tool != "python3" && tool != "bwrap" {
			t.Skipf("it needs %s, which is missing or slow", tool)
		}
	}
}

func builder(t *testing.T) Builder {
	t.Helper()
	need(t, "bwrap")
	box, err := sharedSandbox()
	if err != nil {
		t.Skip(err)
	}
	b := Builder{Sandbox: box, Time: 5 * time.Minute}
	b.Launch.Memory, b.Launch.Start = 512, position.New(position.Cotanak)
	b.Launch.Allowances = player.Allowances{Startup: time.Minute, Deadline: time.Minute}
	return b
}

func write(t *testing.T, folder string, files texts) string {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// verdict is the program and whether it moves, or the fault; and then all else that anyone is told.
func verdict(t *testing.T, b Builder, files texts) string {
	t.Helper()
	folder := write(t, t.TempDir(), files)
	bot, err := b.Build(t.Context(), folder)
	if err != nil {
		return "trouble: " + err.Error()
	}
	rest := fmt.Sprintf("\n%s\n%s\ncautions: %s", bot.Notes, bot.Output, bot.Cautions)
	if bot.Fault != nil {
		return fmt.Sprintf("%s %s: %s", bot.Program, bot.Fault.Kind, bot.Fault.Problem) + rest
	}
	moves, err := (&job{Builder: b, root: folder}).moves(t.Context(), bot)
	if err != nil {
		t.Fatal(err)
	}
	return bot.Program + map[bool]string{true: " moves", false: " is silent"}[moves] + rest
}

func wantVerdict(t *testing.T, got, start string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in %s", part, got)
		}
	}
	if !strings.HasPrefix(got, start) {
		t.Errorf("want %q, got %s", start, got)
	}
}

func TestWhichProgramIsTheBot(t *testing.T) {
	const quiet = "cautions: []"
	for name, test := range map[string]struct {
		tools      string
		files      texts
		want, also string
	}{
		"no program": {"", texts{"report.pdf": "x", "Rules.java": "class Rules {}", "bot.py": "\n"}, " no_bot", `"bot.py" is empty`},
		"a test that imports it": {"python3", texts{"agent.py": pythonBot, "test_agent.py": "import agent", "board.py": "x = 1"},
			"agent.py moves", quiet},
		"beside the starter": {"python3", texts{"alphabeta.py": pythonBot, "starter/bot.py": pythonBot + "#"}, "alphabeta.py moves", quiet},
		"broken, beside the starter": {"python3", texts{"alphabeta.py": pythonBot + "(", "starter/bot.py": pythonBot},
			"starter/bot.py moves", "because alphabeta.py did not"},
		"by its name":     {"python3", texts{"a.py": pythonBot, "main.py": "import a"}, "main.py moves", quiet},
		"a silent bot.py": {"python3", texts{"bot.py": "class Bot: pass", "play.py": pythonBot}, "play.py moves", quiet},
		"two versions":    {"python3", texts{"v1/bot.py": pythonBot, "v2/bot.py": pythonBot + "#"}, " ambiguous", "v1/bot.py or v2/bot.py"},
		"two copies":      {"python3", texts{"a/bot.py": pythonBot, "b/bot.py": pythonBot}, "a/bot.py moves", quiet},
		"the error that matters": {"python3", texts{"a.py": "x = 'ugiok'", "b.py": "(", "test_b.py": "import pytest"},
			"b.py build_failed", "SyntaxError"},
		"a package": {"python3", texts{"p/__init__.py": "", "p/ai/agent.py": "from ..rules import x\n" + pythonBot, "p/rules.py": "x = 1"},
			"p/ai/agent.py moves", quiet},
		"a package by its name": {"python3", texts{"src/p/__main__.py": "from p.rules import x\n" + pythonBot, "src/p/rules.py": "x = 1"},
			"src/p/__main__.py moves", quiet},
		"a package's own folder": {"python3", texts{"hw.zip-files/bot.py": "from .rules import x\n" + pythonBot, "hw.zip-files/rules.py": "x = 1"},
			"hw.zip-files/bot.py moves", quiet},
		"run.sh decides": {"python3", texts{"a/run.sh": "exit 0", "bot.py": pythonBot}, "a/run.sh is silent", "though bot.py"},
		"the starter's run.sh": {"python3", texts{"starter/run.sh": shellBot, "alphabeta.py": pythonBot},
			"starter/run.sh moves", "though alphabeta.py, nearer the top"},
		"run.sh among the scripts": {"python3", texts{"scripts/run.sh": "python3 ../bot.py", "bot.py": pythonBot}, "scripts/run.sh moves", quiet},
		"the tests' run.sh":        {"python3", texts{"tests/run.sh": "exit 0", "bot.py": pythonBot}, "bot.py moves", quiet},
		"Foothold, however it came": {"", texts{"run.sh": "echo id name Foothold 1.0; echo id author the Foothold authors\n" + shellBot},
			"run.sh moves", "a copy of the engine"},
		"Java under its student's name": {"javac", texts{"ada (1).java": "class Rules { public static class Inner {} }\n" + javaBot},
			"Agent.java moves", quiet},
		"run.sh from Windows": {"python3", texts{"run.sh": "\uFEFF#!/bin/sh\r\n./bot.py\r\n", "bot.py": "#!/usr/bin/env python3\r\n" + pythonBot},
			"run.sh moves", quiet},
		"JavaScript": {"node", texts{"-bot.js": nodeBot, "node_modules/a/main.js": nodeBot}, "-bot.js moves", quiet},
		"Java with Javadoc": {"javac node", texts{"src/Agent.java": "\uFEFF" + javaBot, "script.js": "function show() {}"},
			"src/Agent.java moves", quiet},
		"Java in two code pages": {"javac", texts{"Agent.java": "// \xfei\xf0\n" + javaBot, "Rules.java": "class Rules { int \xf7\xe8\xf1\xeb\xee; }"},
			"Agent.java moves", quiet},
		"Java from Eclipse": {"javac", texts{
			"src/edu/Agent.java": "package edu;" + javaBot, "src/edu/Scratch.java": "class {", "src/module-info.java": "module hw { requires junit; }",
		}, "src/edu/Agent.java moves", quiet},
		"Java's heap under run.sh": {"javac", texts{
			"build.sh": "javac Agent.java", "run.sh": "java Agent",
			"Agent.java": strings.Replace(javaBot, "var replies", "if (Runtime.getRuntime().maxMemory() > 256 << 20) return; var replies", 1),
		}, "run.sh moves", quiet},
		"C with tests": {"gcc", texts{"agent.c": cBot, "move.c": cMove, "tests/move.c": cTest}, "agent.c moves", quiet},
		"C, loose and zipped": {"gcc", texts{"a.c": cBot, "lib/m.c": cMove, "a.zip-files/a.c": cBot, "a.zip-files/lib/m.c": cMove},
			"a.c moves", quiet},
		"C++ in three folders": {"g++", texts{"app/main.cpp": "#include \"h.h\"\n" + cBot, "lib/move.cc": cMove, "lib/inc/h.h": ""},
			"app/main.cpp moves", quiet},
		"C from Windows": {"gcc", texts{
			"src/a.c": `#include "..\Lib\rules.H"` + "\n" + cBot, "lib/Rules.h": `#include "MOVE.h"`, "lib/move.h": cMove,
		}, "src/a.c moves", quiet},
		"C++ with some C": {"g++", texts{"a.cpp": strings.Replace(cBot, "const char", `extern "C" const char`, 1), "m.c": cMove},
			"a.cpp moves", quiet},
		"a Makefile": {"gcc make", texts{
			"Makefile": "all: unit agent\nunit: ; false\nagent: a.c m.c ; $(CC) -DOFFSET=0 -o $@ $^", "a.c": cBot, "m.c": cFlag, "agent": "stale",
		}, "Makefile moves", `"agent", which make made`},
		"a Makefile for another machine": {"gcc make", texts{"Makefile": "bot: ; no-such-cc", "a.c": cBot, "m.c": cMove}, "a.c moves", quiet},
		"a Makefile's own error": {"gcc make", texts{"Makefile": "bot: ; $(CC) -DOFFSET=oops bot.c m.c", "bot.c": cBot, "m.c": cFlag},
			"Makefile build_failed", "oops"},
		"CMake": {"gcc cmake", texts{
			"CMakeLists.txt": "cmake_minimum_required(VERSION 3.10)\nproject(p C)\nadd_compile_definitions(OFFSET=0)\n" +
				"add_executable(bot s/a.c s/m.c)\nadd_executable(rival s/a.c s/m.c)", "s/a.c": cBot, "s/m.c": cFlag,
		}, "CMakeLists.txt moves", `cmake/bot"`},
		"Go":                {"go", texts{"main.go": goBot, "main_test.go": "x"}, "main.go moves", quiet},
		"Go with no vendor": {"go", texts{"main.go": `package main; import _ "example.com/x"; func main() {}`}, "main.go build_failed", "go mod vendor"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			need(t, strings.Fields(test.tools)...)
			wantVerdict(t, verdict(t, builder(t), test.files), test.want, test.also)
		})
	}
}

func TestASlowStartDoesNotPutTheStarterInABotsPlace(t *testing.T) {
	need(t, "gcc")
	b := builder(t)
	b.Launch.Startup = time.Second
	slow := "#include <unistd.h>\n" + strings.Replace(cBot, "char line", "usleep(1500000); char line", 1)
	files := texts{"agent.c": slow + cMove, "starter/bot.c": cBot + cMove}
	wantVerdict(t, verdict(t, b, files), "agent.c is silent", "cautions: []")
}

func TestTheTeacherIsToldOfAnEngineThatCameCompiled(t *testing.T) {
	need(t, "gcc", "python3")
	b, folder := builder(t), write(t, t.TempDir(), texts{"a.c": cBot, "m.c": cMove})
	b.Launch.Startup = 2 * time.Second
	compile := "gcc -o engine a.c m.c"
	if output, err := exec.Command("sh", "-c", "cd \"$0\" && "+compile, folder).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	engine, _ := os.ReadFile(filepath.Join(folder, "engine"))
	const told = "not built here: engine."
	for name, test := range map[string]struct {
		files texts
		want  string
	}{
		"by run.sh":       {texts{"run.sh": "./engine"}, told},
		"as a copy":       {texts{"build.sh": "cp engine x", "run.sh": "./x"}, told},
		"with a fallback": {texts{"bot.py": "import os\ntry: os.execv('./engine', ['e'])\nexcept OSError: pass\n" + pythonBot}, told},
		"unused":          {texts{"bot.py": pythonBot}, "cautions: []"},
		"built again":     {texts{"build.sh": compile, "run.sh": "./engine", "a.c": cBot, "m.c": cMove}, "cautions: []"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test.files["engine"] = string(engine)
			wantVerdict(t, verdict(t, b, test.files), "", " moves", test.want)
		})
	}
}

func TestABuildsLimits(t *testing.T) {
	for script, want := range map[string]string{
		"for i in $(seq 80); do sleep 100 & done; wait": "64 processes",
		"for i in 1 2 3; do truncate -s 200M $i; done":  "wrote more than its limit",
		"sleep 100": "did not end within its limit of 500ms",
		"echo 'No space left on device: out of memory'; exit 1": "exited with status 1",
	} {
		b := builder(t)
		if script == "sleep 100" {
			b.Time = 500 * time.Millisecond
		}
		wantVerdict(t, verdict(t, b, texts{"build.sh": script, "run.sh": shellBot}), "run.sh build_failed", want)
	}
}

func TestACompilerThatIsKilledOnceFailsNoBuild(t *testing.T) {
	files := texts{"build.sh": "test -e once && exit; touch once; sh -c 'kill -9 $$' || exit 1", "run.sh": shellBot}
	wantVerdict(t, verdict(t, builder(t), files), "run.sh moves")
}

func TestACompilerThatIsAlwaysKilledIsTheMachinesTrouble(t *testing.T) {
	need(t, "gcc", "make")
	files := texts{"Makefile": "bot: ; gcc -wrapper ./killer -o bot bot.c", "killer": "#!/bin/sh\nkill -9 $$", "bot.c": cBot}
	wantVerdict(t, verdict(t, builder(t), files), "trouble: its compiler was killed")
}

func TestAMissingToolIsTheMachinesTrouble(t *testing.T) {
	b, bin := builder(t), t.TempDir()
	b.Sandbox = nil
	for _, tool := range []string{"sh", "bash", "env"} {
		path, _ := exec.LookPath(tool)
		if err := os.Symlink(path, filepath.Join(bin, tool)); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin)
	wantVerdict(t, verdict(t, b, texts{"Agent.java": javaBot}), "trouble: there is no javac")
	wantVerdict(t, verdict(t, b, texts{"run.sh": "exec java Agent"}), "trouble: there is no java")
	wantVerdict(t, verdict(t, b, texts{"run.sh": "python bot.py"}), "trouble: there is no python on")
}

func TestAFullDiskIsTheMachinesTrouble(t *testing.T) {
	b, disk := builder(t), t.TempDir()
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=1m"); err != nil {
		t.Skip("a small disk cannot be mounted:", err)
	}
	defer syscall.Unmount(disk, 0) //nolint:errcheck // The folder's removal then fails the test.
	build := func(name, script string) (Bot, error) {
		return b.Build(t.Context(), write(t, filepath.Join(disk, name), texts{"build.sh": script, "run.sh": "test -s table && " + shellBot}))
	}
	if bot, err := build("mistake", "exit 1"); err != nil || bot.Fault == nil {
		t.Errorf("a student's mistake on a small disk: %+v, %v", bot, err)
	}
	const tidy = "head -c 2M /dev/zero >table || { rm table; exit 1; }"
	for name, script := range map[string]string{"tidy": tidy, "careless": strings.Replace(tidy, "exit 1", "true", 1)} {
		for _, spare := range []string{os.TempDir(), disk} {
			t.Run(name, func(t *testing.T) {
				t.Setenv("TMPDIR", spare)
				if bot, err := build(name, script); !errors.As(err, new(*Trouble)) {
					t.Errorf("%+v, %v", bot, err)
				}
				_ = os.RemoveAll(filepath.Join(disk, name))
			})
		}
	}
}

func TestABuildIsNotChargedForWaitingForACore(t *testing.T) {
	if testing.Short() {
		t.Skip("it keeps a core busy")
	}
	b, core := builder(t), process.Cores()[:1]
	b.Time = 500 * time.Millisecond
	hog, err := process.Start(process.Spec{Args: []string{"timeout", "2", "sh", "-c", "while :; do :; done"}}, core, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer hog.Stop(0)
	// It needs a tenth of a second, of a core of which it gets a seventieth.
	script := fmt.Sprintf("exec taskset -c %d nice -n 19 sh -c 'i=0; while [ $i -lt 60000 ]; do i=$((i+1)); done'", core[0])
	b.Sandbox = nil // The sandbox's new session would get a share of its own.
	wantVerdict(t, verdict(t, b, texts{"build.sh": script, "run.sh": shellBot}), "run.sh moves")
}
