//go:build unix

package class

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheSandboxHidesWhatIsNotTheStudents(t *testing.T) {
	config := sandboxed(t, files{"other/report.pdf": "x"})
	self, err := os.Executable()
	must(t, err)
	// All three lie within folders that are shared, as they would if they were installed under /usr.
	shared := filepath.Dir(config.Out)
	config.Shared = []string{shared, filepath.Dir(self)}
	write(t, shared, files{"library.txt": "x"})
	t.Setenv("TEACHERS_TOKEN", "x")
	probe := fmt.Sprintf(`look() { if head -c1 "$2" >/dev/null 2>&1; then echo "$0 sees $1" >&2; fi; }
		look library %q; look classmate %q; look results %q; look program %q
		if grep -qs TEACHERS_TOKEN /proc/*/environ; then echo "$0 sees token" >&2; fi
		if touch "by-$0" 2>/dev/null; then echo "$0 writes" >&2; fi`,
		shared+"/library.txt", config.Submissions+"/other/report.pdf", config.Out+"/state/version.json", self)
	write(t, config.Submissions, files{"spy/it's here/build.sh": probe + "; chmod 0 ..", "spy/it's here/run.sh": probe})
	result, _ := runClass(t, config)
	page := pageOf(t, result, "spy")
	wantIn(t, page, "build.sh sees library", "build.sh writes", "run.sh sees library", "run.sh writes")
	wantNotIn(t, page, "sees classmate", "sees results", "sees program", "sees token")
	if kept, _ := filepath.Glob(filepath.Join(config.Out, stateFolder, botsKind, "*", "*", "by-*")); len(kept) != 1 || filepath.Base(kept[0]) != "by-build.sh" {
		t.Errorf("what was written and kept: %v", kept)
	}
}

func TestTheSandboxsLimits(t *testing.T) {
	config := sandboxed(t, files{
		"memory/bot.py":      starter(t, "hoard = b'x' * (200 << 20); time.sleep(100)"),
		"processes/build.sh": "for i in $(seq 80); do sleep 100 & done; wait", "processes/run.sh": "",
		"disk/build.sh": "for i in 1 2 3; do truncate -s 200M $i; done", "disk/run.sh": "",
	})
	config.Match.Memory = 100
	result, _ := runClass(t, config)
	wantIn(t, pageOf(t, result, "memory"), "more than its 100 MiB")
	wantIn(t, pageOf(t, result, "processes"), "64 processes")
	wantIn(t, pageOf(t, result, "disk"), "wrote more than its limit")
}

func TestOldBubblewrapIsNotAskedForSizes(t *testing.T) {
	config := sandboxed(t, files{"bot.py": starter(t, "pass")})
	bwrap, err := exec.LookPath("bwrap")
	must(t, err)
	folder := t.TempDir()
	script := "#!/bin/sh\ncase \" $* \" in *' --help '*) echo usage; exit;; *' --size '*) echo 'bwrap: Unknown option --size' >&2; exit 1;; esac\nexec %q \"$@\"\n"
	must(t, os.WriteFile(filepath.Join(folder, "bwrap"), fmt.Appendf(nil, script, bwrap), 0o755))
	t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
	if result, _ := runClass(t, config); result.Students[0].Status != OK {
		t.Errorf("got %+v", result.Students[0])
	}
	write(t, folder, files{"bwrap": "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1"})
	_, _, err = try(t.Context(), config, nil)
	wantIn(t, fmt.Sprint(err), "apparmor_restrict_unprivileged_userns", "--no-sandbox")
}

// Each of these bots only starts and answers, with a move that is not legal.
func TestEveryLanguageIsBuiltAndRun(t *testing.T) {
	need(t, "javac", "gcc", "g++", "node", "go")
	const c = `#include <stdio.h>
		#include <string.h>
		const char *move(void);
		int main(void) {
			char line[999];
			while (fgets(line, sizeof line, stdin)) {
				if (!strcmp(line, "ugi\n")) puts("ugiok"); else if (line[0] == 'i') puts("readyok"); else if (line[0] == 'g') puts(move());
				fflush(stdout);
			}
		}`
	const move = `const char *move(void) { return "bestmove h8"; }`
	config := sandboxed(t, files{
		"c/bot.c": c, "c/move.c": move, "cpp/top/player.cpp": c, "cpp/top/move.cc": move,
		"js/bot.js": `require("readline").createInterface({input: process.stdin}).on("line", line => {
			const reply = {ugi: "ugiok", isready: "readyok", go: "bestmove h8"}[line.split(" ")[0]];
			if (reply) console.log(reply);
		});`,
		"java/src/edu/Player.java": `package edu; public class Player { public static void main(String[] words) { // Çotanak
			var replies = java.util.Map.of("ugi", "ugiok", "isready", "readyok", "go", "bestmove h8");
			for (var in = new java.util.Scanner(System.in); in.hasNext();) { var reply = replies.get(in.next()); if (reply != null) System.out.println(reply); }
		} }`,
		"go/main.go": `package main
			import "syscall"
			func main() {
				word, b := "", []byte{0}
				for n, _ := syscall.Read(0, b); n > 0; n, _ = syscall.Read(0, b) {
					if b[0] > ' ' { word += string(b); continue }
					syscall.Write(1, []byte(map[string]string{"ugi": "ugiok\n", "isready": "readyok\n", "go": "bestmove h8\n"}[word]))
					word = ""
				}
			}`,
	})
	config.Match.Format = "gauntlet"
	result, _ := runClass(t, config)
	if diff := cmp.Diff(map[string]Status{"c": OK, "cpp": OK, "js": OK, "java": OK, "go": OK}, statuses(result)); diff != "" {
		t.Errorf("%s%+v", diff, result.Students)
	}
}
