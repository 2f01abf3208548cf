package check

import (
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

// How much of an engine's output a finding shows.
const (
	shownReplies = 8
	shownStderr  = 12
	shownWidth   = 200
)

// problem is why a step did not end well.
type problem struct {
	status  Status
	message string
	hints   []string
	// cause is set if the referee found the fault, which may be the machine's doing.
	cause *player.Fault
	// at is the board to show. Without it, that is the one last sent.
	at *board
	// exchange is the lines to show. Without it, those are the last ones.
	exchange []string
}

func faultf(format string, args ...any) *problem {
	return &problem{status: Fault, message: fmt.Sprintf(format, args...)}
}

// hint adds advice to a problem, if there is one.
func (p *problem) hint(hints ...string) *problem {
	if p != nil {
		p.hints = append(p.hints, hints...)
	}
	return p
}

// as changes the weight of a problem, if there is one.
func (p *problem) as(status Status) *problem {
	if p != nil {
		p.status = status
	}
	return p
}

// board is a position with some cells starred, and what the stars mean.
type board struct {
	position.Position
	starred position.Bitboard
	meaning string
}

func (b board) text() string {
	caption := b.Game().Colour(b.Turn()) + " to move."
	if b.Over() {
		caption = "The game is over."
	}
	if b.starred&b.Empty() != 0 {
		caption += " A star is " + b.meaning + "."
	}
	return b.Diagram(b.starred) + caption
}

func (s *session) describe(step string, p *problem) Finding {
	f := Finding{Step: step, Status: p.status, Message: p.message, Hints: slices.Compact(p.hints)}
	if p.status == Skipped || s.engine == nil {
		return f
	}
	if p.at == nil && s.asked != nil {
		p.at = &board{*s.asked, s.asked.Placements(), "a legal move"}
	}
	if p.at != nil {
		f.FEN, f.Board = p.at.FEN(), p.at.text()
	}
	if f.Exchange = p.exchange; f.Exchange == nil {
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
