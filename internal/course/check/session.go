package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/foothold/internal/bot/process"
	"example.com/foothold/position"
	"example.com/foothold/protocol/client"
)

// session is one check, which may launch the engine several times.
type session struct {
	Config
	ctx   context.Context
	games sampleGames

	engine   *process.Process // nil between launches
	client   *client.Client
	identity client.Identity
	// answered holds the replies that the engine has shown it can send.
	answered map[string]bool
	// itemises is set once it has listed the moves of a perft.
	itemises bool

	began   time.Time          // of the step
	asked   *position.Position // the last that the step sent
	askedAs string             // its command
}

func newSession(ctx context.Context, config Config) *session {
	return &session{Config: config, ctx: ctx, answered: map[string]bool{}}
}

func (s *session) newGame(seed uint64) *problem {
	_, trouble := s.ask("readyok", "uginewgame", "isready")
	return trouble.hint("uginewgame comes before each game. It needs no reply, and the isready after it does.")
}

// launch starts the engine as a match would, unless it is running.
func (s *session) launch() *problem {
	if s.engine != nil {
		return nil
	}
	engine, err := process.Start(s.Engine, nil)
	if err != nil {
		return faultf("It cannot be started: %v.", err)
	}
	s.engine, s.client = engine, client.New(engine.Stdout, engine.Stdin)
	if trouble := s.await("ugiok", s.Startup, func(ctx context.Context) (err error) {
		s.identity, err = s.client.Handshake(ctx)
		return err
	}); trouble != nil {
		return trouble.hint("The first line that an engine reads is ugi. It must answer with the line ugiok, and go on reading.")
	}
	return s.await("readyok", s.Startup, func(ctx context.Context) error {
		// A write that fails makes NewGame fail too, after reading the engine's last lines.
		_ = s.client.SetGame(ctx, s.Start)
		for _, option := range s.Options {
			_ = s.client.SetOption(ctx, option[0], option[1])
		}
		return s.client.NewGame(ctx)
	}).hint("Answer isready with the line readyok, and ignore any command that you do not know.")
}

func (s *session) introduce() (string, *problem) {
	_, replies := s.lastRequest()
	for _, line := range replies {
		if strings.HasPrefix(line, "< info string error") {
			return "", faultf("It complains of the game or an option.").as(Warning)
		}
	}
	if s.identity.Name == "" {
		return "It answers ugi and isready.", nil
	}
	return fmt.Sprintf("It answers ugi and isready, and calls itself %.60q.", s.identity.Name), nil
}

func (s *session) end() {
	if s.engine != nil {
		s.engine.Stop(0)
		s.client.Close()
		s.engine, s.client = nil, nil
	}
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
	case s.engine.Wait(s.exitPatience()):
		trouble := faultf("It %s before it sent %s.", s.engine.Status(), reply)
		trouble.crashed = true
		return trouble
	}
	return faultf("It closed its standard output before it sent %s.", reply)
}

// ask sends lines and returns the words after the reply.
func (s *session) ask(reply string, lines ...string) (words []string, trouble *problem) {
	trouble = s.await(reply, s.Deadline, func(ctx context.Context) (err error) {
		words, err = s.client.Ask(ctx, reply, lines...)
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
	if err := s.client.Send(ctx, lines...); err != nil && !errors.Is(err, client.ErrClosed) {
		return err
	}
	for {
		if line, err := s.client.ReadLine(ctx); err != nil || done(line) {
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

func (s *session) checkQuit() (string, *problem) {
	const harmless = "A match ends it by force, but other programs may leave it running."
	ctx, cancel := context.WithTimeout(s.ctx, s.Deadline)
	defer cancel()
	_ = s.client.Send(ctx, "quit") // If it cannot hear, it has exited or will not.
	if !s.engine.Wait(s.exitPatience()) {
		return "", faultf("It was still running %v after quit.", s.exitPatience()).as(Warning).hint("Exit on quit. " + harmless)
	}
	s.end()
	if trouble := s.launch(); trouble != nil {
		return "", trouble
	}
	_ = s.engine.Stdin.Close() // A pipe has nothing to flush.
	if !s.engine.Wait(s.exitPatience()) {
		return "", faultf("It was still running %v after its input ended.", s.exitPatience()).as(Warning).hint("Leave the loop when a read finds no more input. " + harmless)
	}
	return "It exits on quit, and at the end of its input.", nil
}
