package protocol

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzServe holds any input to one closing reply for each request, in order.
func FuzzServe(f *testing.F) {
	f.Add("position startpos moves b6 e1\ngo depth 1 searchmoves a5\nquery fen\nd\neval")
	f.Add("setoption name Game value towers\nposition fen r2g/4/4/g2r g 0 1 moves pass\ngo perft 2\nsolve movetime 1")
	f.Add("go ponder wtime 1 btime -1 movestogo x\r\nisready\nponderhit\nstop\n\ufeffquery\n# go\nquit\ngo")
	f.Fuzz(func(t *testing.T, script string) {
		// After the handshake, quit stops whatever long work the script asked for.
		script = "ugi\n" + script + "\nquit\n"
		var got []string
		for _, line := range answersTo(t, strings.NewReader(script), "stand-in") {
			if !utf8.ValidString(line) {
				t.Errorf("not text: %q", line)
			}
			if word, _, _ := strings.Cut(line, " "); requestOf[word] != "" {
				got = append(got, requestOf[word])
			}
		}
		if want := requestsIn(script); !slices.Equal(got, want) {
			t.Errorf("got replies to %q, want %q", got, want)
		}
	})
}

var requestOf = map[string]string{"bestmove": "go", "Nodes": "go", "response": "query", "solved": "solve", "unsolved": "solve"}

func requestsIn(script string) []string {
	var requests []string
	commands := strings.Fields("ugi uci isready uginewgame ucinewgame setoption position go solve stop ponderhit query d eval debug help quit register")
	for line := range strings.Lines(strings.ReplaceAll(script, "\r", "\n")) {
		words := strings.Fields(strings.ToLower(strings.TrimPrefix(line, "\ufeff")))
		first := slices.IndexFunc(words, func(word string) bool { return slices.Contains(commands, word) })
		if first < 0 || strings.HasPrefix(words[0], "#") {
			continue
		}
		switch name := words[first]; name {
		case "quit":
			return requests
		case "go", "query", "solve":
			requests = append(requests, name)
		}
	}
	return requests
}
