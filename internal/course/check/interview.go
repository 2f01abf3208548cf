package check

import (
	"cmp"
	"context"
	"errors"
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
	// Time, excused and suspended are as in a [player.Reply].
	Time, excused, suspended time.Duration
	// Exchange is as in a [Finding].
	Exchange []string
	// Fault, if set, says why there is no legal move.
	Fault *Finding
	// Late is set if the fault is that no answer came in time, and Unstarted if the engine was not even asked.
	Late, Unstarted bool
}

const (
	// fairShare of its time on a core is enough for a timed move. With less it is asked again, with more time.
	fairShare = 0.7
	// mostAsks is how often the machine may spoil one question.
	mostAsks = 6
	// mostStretch is how many times its time a move is given at most.
	mostStretch = 20
)

var errBusy = &player.RefereeError{Err: errors.New("the machine is too busy to give the bot its time"), Shortage: true}

// Ask gives the engine a position, in a new game. After a fault the engine is launched afresh.
// An engine goes by the clock on the wall, so it is asked again if the machine kept it from thinking.
func (i *Interview) Ask(p position.Position, limit player.Limit) Reply {
	fair, stretch := limit.MoveTime, 1.0
	for range mostAsks {
		limit.MoveTime = time.Duration(stretch * float64(fair))
		reply := i.askOnce(p, limit)
		wall := reply.Time + reply.excused
		share := float64(reply.Time) / float64(max(1, wall))
		usesTime := fair > 0 && wall > limit.MoveTime/4
		switch {
		case reply.suspended > 0 && fair > 0:
		case usesTime && share*stretch < fairShare:
			stretch = min(mostStretch, max(1/share, 1.5*stretch))
		default:
			return reply
		}
	}
	i.s.failure = cmp.Or[error](i.s.failure, errBusy)
	return Reply{Move: position.NoMove, Fault: &Finding{Status: Fault, Message: errBusy.Error()}, Unstarted: true}
}

func (i *Interview) askOnce(p position.Position, limit player.Limit) (reply Reply) {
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
	reply := Reply{
		Move: said.Move, Info: said.Info, Exchange: s.exchange(),
		Time: said.Time, excused: said.Excused, suspended: said.Suspended,
	}
	return reply, s.settle()
}
