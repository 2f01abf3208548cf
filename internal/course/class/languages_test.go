//go:build unix && !race

// The compilers take most of this package's time, and the race detector cannot see into them.

package class

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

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
		"unvendored/main.go": `package main; import _ "example.com/foothold/position"; func main() {}`,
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
	if diff := cmp.Diff(map[string]Status{"c": OK, "cpp": OK, "js": OK, "java": OK, "go": OK, "unvendored": BuildFailed}, statuses(result)); diff != "" {
		t.Errorf("%s%+v", diff, result.Students)
	}
	wantIn(t, pageOf(t, result, "unvendored"), "go mod vendor")
}
