package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/foothold/internal/player"
)

// whereIs looks for a missing reply in the places where it usually is.
func (s *session) whereIs(reply string) (hints []string) {
	_, replies := s.lastRequest()
	begins := func(line string) bool { return strings.HasPrefix(line, reply) }
	i := slices.IndexFunc(replies, func(line string) bool {
		return strings.Contains(lettersOf(line), lettersOf(reply)) || reply == "ugiok" && strings.Contains(line, "uciok")
	})
	switch {
	case i >= 0 && strings.HasSuffix(replies[i], "[no newline yet]") && strings.HasPrefix(replies[i], "< "+reply):
		return []string{"It did print " + reply + ", but no newline after it. End every line with one."}
	case i >= 0:
		printed := strings.TrimPrefix(replies[i], "< ")
		return []string{fmt.Sprintf(
			"It printed %.60q, but the line must begin with exactly %q, with no prompt before it.", printed, reply)}
	case slices.ContainsFunc(s.engine.Process.StderrTail(), begins):
		return []string{"It printed " + reply + " on stderr. Replies go to stdout, and stderr is for your own notes."}
	case s.answered[reply]:
		return nil
	case s.repliesAtExit(begins):
		return []string{
			"The reply came only once its input was closed. Answer each line before you read the next, and flush the output:",
			"fflush(stdout) in C, std::endl in C++, System.out.flush() in Java, print(..., flush=True) in Python.",
		}
	case reply == "ugiok":
		return []string{"Flush the output after every line. If the engine is only slow to start, raise --startup."}
	}
	return []string{"Flush the output after every line, and look for a loop that never ends. " +
		"If the engine is only slow, raise --deadline."}
}

// repliesAtExit closes the engine's input, which makes most programs exit and so empty their buffers.
func (s *session) repliesAtExit(isReply func(line string) bool) bool {
	_ = s.engine.Process.Stdin.Close() // A pipe has nothing to flush.
	_, _, err := s.engine.Ask(s.ctx, player.Request{Wait: s.exitPatience(), Done: isReply})
	return err == nil
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
