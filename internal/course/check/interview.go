package check

import (
	"context"
	"slices"
	"strings"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/protocol/client"
)

// keptInfo is how many of a search's last info lines a [Reply] holds.
const keptInfo = 128

// Interview asks an engine about single positions, and explains any trouble as a check does.
type Interview struct{ s *session }

// NewInterview launches nothing until it is asked something.
func NewInterview(ctx context.Context, config Config) *Interview {
	return &Interview{newSession(ctx, config)}
}

// Reply is an engine's answer to one go.
type Reply struct {
	Move position.Move
	// Info is the last info lines that came before the move, but for those that hold only a string.
	Info  []string
	Spent time.Duration
	// Exchange is as in a [Finding].
	Exchange []string
	// Fault, if set, says why there is no legal move.
	Fault *Finding
	// Silent is set if the fault is that no answer came in time.
	Silent bool
}

// Ask gives the engine a position as a FEN, in a new game. After a fault the engine is launched afresh.
func (i *Interview) Ask(p position.Position, limits client.Limits) Reply {
	reply, trouble := i.s.interview(line{start: p, byFEN: true}, limits)
	if trouble != nil {
		defer i.Close()
		return Reply{Move: position.NoMove, Fault: new(i.s.describe("", trouble)), Silent: trouble.silent}
	}
	return reply
}

// Close ends the engine. The next [Interview.Ask] launches it again.
func (i *Interview) Close() { i.s.end() }

func (s *session) interview(l line, limits client.Limits) (reply Reply, trouble *problem) {
	s.asked = nil
	if trouble = s.launch(); trouble != nil {
		return reply, trouble
	}
	if trouble = s.newGame(1); trouble != nil {
		return reply, trouble
	}
	var words []string
	request, began := []string{s.positionCommand(l), limits.Command()}, time.Now()
	if trouble = s.await("bestmove", s.Deadline+limits.MoveTime, func(ctx context.Context) error {
		return s.readUntil(ctx, request, func(line string) bool {
			words = strings.Fields(line)
			if len(words) > 1 && words[0] == "info" && words[1] != "string" {
				reply.Info = append(reply.Info[max(0, len(reply.Info)+1-keptInfo):], line)
			}
			return slices.Index(words, "bestmove") == 0
		})
	}); trouble != nil {
		return reply, trouble
	}
	reply.Spent, reply.Exchange = time.Since(began), s.exchange()
	reply.Move, trouble = s.judge(l, words[1:])
	return reply, trouble
}
