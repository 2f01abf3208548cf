package check

import (
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/internal/player"
)

// How much of an engine's output a finding shows.
const (
	shownReplies = 8
	shownStderr  = 12
	shownWidth   = 200
)

// problem is why a step did not end well. Without a position or an exchange of its own, it shows the last ones.
type problem struct {
	Finding
	// cause is set if the referee found the fault, which may be the machine's doing.
	cause *player.Fault
	// late is set if a right reply came, but not in time.
	late bool
}

func faultf(format string, args ...any) *problem {
	return &problem{Finding: Finding{Status: Fault, Message: fmt.Sprintf(format, args...)}}
}

// hint adds advice to a problem, if there is one.
func (p *problem) hint(hints ...string) *problem {
	if p != nil {
		p.Hints = append(p.Hints, hints...)
	}
	return p
}

// as changes the weight of a problem, if there is one.
func (p *problem) as(status Status) *problem {
	if p != nil {
		p.Status = status
	}
	return p
}

func (s *session) describe(p *problem) Finding {
	f := p.Finding
	f.Hints = slices.Compact(f.Hints)
	if f.Status == Skipped || s.engine == nil {
		return f
	}
	if f.FEN == "" && s.asked != nil {
		f.Show(*s.asked, s.asked.Placements(), "a legal move")
	}
	if f.Exchange == nil {
		f.Exchange = s.exchange()
	}
	s.engine.Process.Stop(0) // Only then is its stderr all read.
	f.Stderr = lastOf(s.engine.Process.StderrTail(), shownStderr)
	return f
}

// exchange is the last request in full, so that it can be sent again by hand, and the end of the answer.
func (s *session) exchange() []string {
	request, replies := s.lastRequest()
	if len(request) == 0 && s.asked != nil { // A flood has pushed it out of the transcript.
		request = []string{"> " + s.askedAs}
	}
	if len(replies) > shownReplies {
		request = append(request, "  ...")
	}
	return append(request, lastOf(replies, shownReplies)...)
}

func (s *session) lastRequest() (request, replies []string) {
	lines := s.engine.Client.Transcript()
	sent := func(i int) bool { return strings.HasPrefix(lines[i], ">") }
	end := len(lines)
	for end > 0 && !sent(end-1) {
		end--
	}
	begin := end
	for begin > 0 && sent(begin-1) {
		begin--
	}
	return slices.Clone(lines[begin:end]), lines[end:]
}

func lastOf(lines []string, most int) (shown []string) {
	for _, line := range lines[max(0, len(lines)-most):] {
		shown = append(shown, fmt.Sprintf("%.*s", shownWidth, line))
	}
	return shown
}
