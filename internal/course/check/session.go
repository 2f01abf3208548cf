package check

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
	"example.com/foothold/protocol/client"
)

// session is one check, which may launch the engine several times.
type session struct {
	Config
	ctx   context.Context
	games sampleGames

	engine *player.Bot // nil between launches
	// complaint is the exchange in which it reported an error about the game or an option.
	complaint []string
	// gamesBegun gives each game a seed of its own.
	gamesBegun uint64
	// failure is the first trouble that was not the engine's doing.
	failure error
	// answered holds the replies that the engine has shown it can send.
	answered map[string]bool
	// itemises is set once it has listed the moves of a perft.
	itemises bool

	began   time.Time          // of the step
	asked   *position.Position // the last that the step sent
	askedAs string             // its command
}

func newSession(ctx context.Context, config Config) *session {
	config.Pause = false // A check talks to the engine directly.
	return &session{Config: config, ctx: ctx, answered: map[string]bool{}}
}

// await runs a conversation that ends with a reply, and explains it if none comes.
func (s *session) await(reply string, wait time.Duration, talk func(context.Context) error) *problem {
	ctx, cancel := context.WithTimeout(s.ctx, wait)
	defer cancel()
	switch err := talk(ctx); {
	case err == nil:
		s.answered[reply] = true
		return nil
	case !errors.Is(err, client.ErrClosed):
		return s.explainSilence(reply, wait)
	}
	return s.explainExit(&player.Fault{How: pgn.Crash, Awaited: reply, Exited: true})
}

// ask sends lines and returns the words after the reply.
func (s *session) ask(reply string, lines ...string) (words []string, trouble *problem) {
	trouble = s.await(reply, s.Deadline, func(ctx context.Context) (err error) {
		words, err = s.engine.Client.Ask(ctx, reply, lines...)
		return err
	})
	return words, trouble
}

// settle sends lines and then isready. A bestmove that comes before readyok is one too many.
func (s *session) settle(lines ...string) *problem {
	before, stray := s.exchange(), false
	trouble := s.await("readyok", s.Deadline, func(ctx context.Context) error {
		return s.readUntil(ctx, append(lines, "isready"), func(line string) bool {
			stray = firstWord(line) == "bestmove"
			return stray || firstWord(line) == "readyok"
		})
	})
	if stray {
		trouble = faultf("It sent a bestmove that no go had asked for.").hint("Send exactly one bestmove for each go. A second would be taken for your next move.")
	}
	if trouble != nil {
		if trouble.exchange == nil {
			trouble.exchange = s.exchange()
		}
		trouble.exchange = append(before, trouble.exchange...)
		if !stray {
			trouble.hint("After a bestmove, keep reading commands: one process plays many moves and games.")
		}
	}
	return trouble
}

// readUntil sends lines, and gives each line that comes back to done until that reports true.
func (s *session) readUntil(ctx context.Context, lines []string, done func(line string) bool) error {
	// An engine that has exited may have said why, so its output is read even then.
	if err := s.engine.Client.Send(ctx, lines...); err != nil && !errors.Is(err, client.ErrClosed) {
		return err
	}
	for {
		if line, err := s.engine.Client.ReadLine(ctx); err != nil || done(line) {
			return err
		}
	}
}

func firstWord(line string) string { return append(strings.Fields(line), "")[0] }

// positionCommand is how the engine is told of the position after a line of play.
func (s *session) positionCommand(l line) string {
	s.asked, s.askedAs = new(l.end()), l.command()
	if s.BareFEN {
		s.askedAs = l.from(len(l.moves)).command()
	}
	return s.askedAs
}

// exitPatience is how long an engine has to exit once it should.
func (s *session) exitPatience() time.Duration { return s.Deadline / 2 }

// hurried reports whether the step has tried positions for long enough.
func (s *session) hurried() bool { return time.Since(s.began) > cmp.Or(s.Sampling, 15*time.Second) }
