package check

import (
	"cmp"
	"context"
	"time"

	"example.com/foothold/internal/player"
	"example.com/foothold/position"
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

	spent     time.Duration      // by the engine in this step
	asked     *position.Position // the last that the step sent
	askedAs   string             // its command
	askedBare bool               // as a FEN with no moves
}

func newSession(ctx context.Context, config Config) *session {
	config.Pause = false // A check talks to the engine directly.
	return &session{Config: config, ctx: ctx, answered: map[string]bool{}}
}

// ask waits for a reply until the deadline, and explains it if none comes. The turn is nil unless a move is asked for.
func (s *session) ask(request player.Request, turn *player.Turn) ([]string, time.Duration, *problem) {
	request.Wait = s.Deadline
	words, spent, err := s.engine.Ask(s.ctx, request)
	s.spent += spent
	if err != nil {
		return nil, spent, s.blame(err, turn)
	}
	s.answered[request.Reply] = true
	return words, spent, nil
}

// settle sends lines and then isready. A bestmove that comes before readyok is one too many.
func (s *session) settle(lines ...string) *problem {
	before, stray := s.exchange(), false
	done := func(line string) bool {
		stray = player.FirstWord(line) == "bestmove"
		return stray || player.FirstWord(line) == "readyok"
	}
	_, _, trouble := s.ask(player.Request{Lines: append(lines, "isready"), Reply: "readyok", Done: done}, nil)
	trouble.hint("After a bestmove, keep reading commands: one process plays many moves and games.")
	if stray {
		trouble = faultf("It sent a bestmove that no go had asked for.").hint(
			"Send exactly one bestmove for each go. A second would be taken for your next move.")
		trouble.Exchange = s.exchange()
	}
	if trouble != nil {
		trouble.Exchange = append(before, trouble.Exchange...)
	}
	return trouble
}

// positionCommand is how the engine is told of the position after a line of play.
func (s *session) positionCommand(l line) string {
	if s.BareFEN {
		l = l.from(len(l.moves))
	}
	s.asked, s.askedAs, s.askedBare = new(l.end()), l.command(), l.byFEN && len(l.moves) == 0
	return s.askedAs
}

// exitPatience is how long an engine has to exit once it should.
func (s *session) exitPatience() time.Duration { return s.Deadline / 2 }

// hurried reports whether the engine has had long enough in this step. A busy machine does not count.
func (s *session) hurried() bool { return s.spent > cmp.Or(s.Sampling, 15*time.Second) }
