package protocol

import (
	"context"
	"slices"
	"strings"

	"example.com/foothold/protocol/internal/wire"
)

// maxWaiting bounds the memory of the commands that wait for a job. Past it,
// input stays unread until there is room.
const maxWaiting = 16 << 20

// request is a line of input that has been accepted.
type request struct {
	// name is the command in lower case, and args the rest as typed.
	name, args string
	// skipped is the line's first word, if that is no command but a later one is.
	skipped string
	tooLong bool
	// ctx ends at the first stop after the request, and ponderHit closes at the
	// first ponderhit. So neither is lost, however long the request waits.
	ctx       context.Context
	ponderHit <-chan struct{}
}

func (r request) memory() int {
	const overhead = 128
	return overhead + len(r.skipped) + len(r.name) + len(r.args)
}

// schedule decides when each request takes effect.
type schedule struct {
	waiting       []request
	waitingMemory int
	running       *job

	// These are handed to requests as they arrive.
	untilStop context.Context
	stop      context.CancelCauseFunc
	ponderHit chan struct{}

	greeted, inputEnded bool
}

func newSchedule(ctx context.Context) schedule {
	untilStop, stop := context.WithCancelCause(ctx)
	return schedule{untilStop: untilStop, stop: stop, ponderHit: make(chan struct{})}
}

// converse is the event loop. Quick commands run in it, and a job beside it.
func (s *session) converse(lines <-chan wire.Line) {
	for s.ctx.Err() == nil {
		s.advance()
		if s.running == nil && s.inputEnded {
			return
		}
		input := lines
		if s.inputEnded || s.waitingMemory > maxWaiting {
			input = nil
			s.releaseHeldJob()
		}
		select {
		case line, ok := <-input:
			s.inputEnded = !ok
			s.accept(line)
		case closing := <-s.running.finished():
			s.finishJob(closing)
		case <-s.ctx.Done():
		}
	}
	if s.running != nil {
		s.finishJob(<-s.running.finished())
	}
}

// accept acts on a line that must not wait, and queues any other.
func (s *session) accept(line wire.Line) {
	if line == (wire.Line{}) || strings.HasPrefix(line.Text, "#") && !line.TooLong {
		return
	}
	r := request{tooLong: line.TooLong, ctx: s.untilStop, ponderHit: s.ponderHit}
	r.skipped, r.name, r.args = s.findCommand(line.Text)
	if s.signal(r.name) && r.args == "" && r.skipped == "" && !r.tooLong {
		return
	}
	if r.name == "isready" && s.running.held() {
		s.execute(r)
		return
	}
	s.waiting = append(s.waiting, r)
	s.waitingMemory += r.memory()
}

// findCommand skips words until one is a command, as UCI asks. If none is, the first word is the name.
func (s *session) findCommand(text string) (skipped, name, args string) {
	first, rest := wire.CutWord(text)
	for word, after := wire.CutWord(text); word != ""; word, after = wire.CutWord(after) {
		if name := strings.ToLower(word); s.command(name) != nil || s.plainCommand(name) != nil {
			return skipped, name, after
		}
		skipped = first
	}
	return "", strings.ToLower(first), rest
}

// signal gives a command the effect that it has on arrival, and reports whether that is all of it.
func (s *session) signal(name string) (done bool) {
	switch name {
	case "stop":
		s.stop(nil)
		s.untilStop, s.stop = context.WithCancelCause(s.ctx)
	case "ponderhit":
		close(s.ponderHit)
		s.ponderHit = make(chan struct{})
	case "quit":
		s.inputEnded = true
		if s.greeted {
			s.stop(errQuit)
		}
	case "ugi", "uci":
		s.greeted = true
		return false
	default:
		return false
	}
	return true
}

// advance carries out the requests whose turn has come. During a job that is
// only an isready with nothing before it, which waits for a job that was told
// to stop, so that readyok follows the bestmove.
func (s *session) advance() {
	for len(s.waiting) > 0 && s.ctx.Err() == nil {
		next := s.waiting[0]
		if s.running != nil && (next.name != "isready" || s.running.stopped()) {
			return
		}
		s.waiting[0] = request{}
		s.waiting = s.waiting[1:]
		s.waitingMemory -= next.memory()
		s.execute(next)
		if s.running.held() {
			s.answerWaitingIsReady()
		}
	}
}

// answerWaitingIsReady lets isready overtake, since the client may not end a held job before its answer.
func (s *session) answerWaitingIsReady() {
	s.waiting = slices.DeleteFunc(s.waiting, func(r request) bool {
		if r.name != "isready" {
			return false
		}
		s.waitingMemory -= r.memory()
		s.execute(r)
		return true
	})
}

// releaseHeldJob ends a job that waits for a line which cannot be read.
func (s *session) releaseHeldJob() {
	if !s.running.held() {
		return
	}
	if !s.inputEnded {
		s.reply("info string the search is stopped, since %d MiB of commands are waiting for it", maxWaiting>>20)
	}
	s.running.cancel()
}
