package check

import (
	"context"
	"time"

	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

// Interview asks an engine about single positions, and explains any trouble as a check does.
type Interview struct{ s *session }

// NewInterview launches nothing until it is asked something.
func NewInterview(ctx context.Context, config player.Config) *Interview {
	return &Interview{newSession(ctx, Config{Config: config})}
}

// Reply is an engine's answer to one go.
type Reply struct {
	Move position.Move
	// Info is the last info lines that came before the move.
	Info []player.Info
	// Time and Excused are as in a [player.Reply].
	Time, Excused time.Duration
	// Exchange is as in a [Finding].
	Exchange []string
	// Fault, if set, says why there is no legal move.
	Fault *Finding
	// Late is set if the fault is that no answer came in time, and Unstarted if the engine was not even asked.
	Late, Unstarted bool
}

// Ask gives the engine a position, in a new game. After a fault the engine is launched afresh.
func (i *Interview) Ask(p position.Position, limit player.Limit) (reply Reply) {
	var trouble *problem
	finding := i.s.attempt("", func() (string, *problem) {
		reply, trouble = i.s.interview(line{start: p, byFEN: true}, limit)
		return "", trouble
	})
	if finding.Status == OK {
		return reply
	}
	late := trouble != nil && trouble.cause != nil && trouble.cause.IsSilence()
	return Reply{Move: position.NoMove, Fault: &finding, Late: late, Unstarted: trouble == nil}
}

// Close ends the engine. The next [Interview.Ask] launches it again.
func (i *Interview) Close() { i.s.end() }

// Err is the first failure on this side of the pipes. If there is one, the faults since then are not the engine's.
func (i *Interview) Err() error { return i.s.failure }

func (s *session) interview(l line, limit player.Limit) (Reply, *problem) {
	if trouble := s.newGame(); trouble != nil {
		return Reply{}, trouble
	}
	s.positionCommand(l)
	turn := player.NewTurn(l.start, nil, limit)
	said, err := s.engine.Move(s.ctx, turn)
	if err != nil {
		return Reply{}, s.blame(err, turn)
	}
	s.answered["bestmove"] = true
	return Reply{Move: said.Move, Info: said.Info, Time: said.Time, Excused: said.Excused, Exchange: s.exchange()}, s.settle()
}
