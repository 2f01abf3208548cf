package check

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
)

// explainSilence looks for a missing reply in the places where it usually is.
func (s *session) explainSilence(reply string, wait time.Duration) *problem {
	trouble := faultf("It sent no %s within %v.", reply, wait)
	trouble.exchange, trouble.late = s.exchange(), true
	_, replies := s.lastRequest()
	resembles := func(line string) bool {
		return strings.Contains(lettersOf(line), lettersOf(reply)) || reply == "ugiok" && strings.Contains(line, "uciok")
	}
	switch i := slices.IndexFunc(replies, resembles); {
	case i >= 0 && strings.HasSuffix(replies[i], "[no newline yet]") && strings.HasPrefix(replies[i], "< "+reply):
		return trouble.hint("It did print " + reply + ", but no newline after it. End every line with one.")
	case i >= 0:
		return trouble.hint(fmt.Sprintf("It printed %.60q, but the line must begin with exactly %q, with no prompt before it.", replies[i][len("< "):], reply))
	case slices.ContainsFunc(s.engine.Process.StderrTail(), func(line string) bool { return strings.HasPrefix(line, reply) }):
		return trouble.hint("It printed " + reply + " on stderr. Replies go to stdout, and stderr is for your own notes.")
	case s.answered[reply]:
		return trouble
	case s.repliesAtExit(reply):
		return trouble.hint(
			"The reply came only once its input was closed. Answer each line before you read the next, and flush the output:",
			"fflush(stdout) in C, std::endl in C++, System.out.flush() in Java, print(..., flush=True) in Python.")
	case reply == "ugiok":
		return trouble.hint("Flush the output after every line. If the engine is only slow to start, raise --startup.")
	}
	return trouble.hint("Flush the output after every line, and look for a loop that never ends. If the engine is only slow, raise --deadline.")
}

// repliesAtExit closes the engine's input, which makes most programs exit and so empty their buffers.
func (s *session) repliesAtExit(reply string) bool {
	_ = s.engine.Process.Stdin.Close() // A pipe has nothing to flush.
	ctx, cancel := context.WithTimeout(s.ctx, s.exitPatience())
	defer cancel()
	return s.readUntil(ctx, nil, func(line string) bool { return strings.HasPrefix(line, reply) }) == nil
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
