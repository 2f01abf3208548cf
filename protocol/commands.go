package protocol

import (
	"errors"
	"fmt"
	"strings"

	"example.com/foothold/internal/lines"
	"example.com/foothold/position"
	"example.com/foothold/protocol/internal/view"
	"example.com/foothold/protocol/internal/wire"
)

const helpText = `ugi, uci                        name the engine and list its options
isready                         answer readyok
uginewgame, ucinewgame          forget the last game and go back to the start
setoption [name] N [value] V    change an option, as in: setoption game towers
position startpos [moves ...]   set the position
position fen FEN [moves ...]
go [LIMIT ...]                  search, then answer bestmove. The limits are depth, nodes,
                                movetime, p1time, p2time, p1inc, p2inc and movestogo, each
                                with a number, and searchmoves M ..., infinite and ponder
go perft N                      count the move sequences of N plies
solve [movetime MS] [atleast N] prove the final margin, or whether it reaches N
stop                            end the work asked for so far
ponderhit                       start a pondering search's clock
query WHAT                      p1turn, gameover, result, moves, fen or influence
d                               draw the board
eval                            show what the position is worth to each side
debug on, debug off             say what each search was asked
help                            show this
quit                            leave`

// execute carries out a request whose turn has come.
func (s *session) execute(r request) {
	if r.tooLong {
		s.refuseLongLine(r)
		return
	}
	if r.skipped != "" {
		s.complain(fmt.Errorf("unknown command %.80q: the line is read from %s on", r.skipped, r.name))
	}
	if run := s.command(r.name); run != nil {
		run(r)
	} else if run := s.plainCommand(r.name); run != nil {
		s.complain(nothingAfter(r.name, r.args))
		run()
	} else {
		s.complain(fmt.Errorf("unknown command %.80q: help lists the commands", r.name))
	}
}

// command finds a command that takes arguments, or is nil.
func (s *session) command(name string) func(request) {
	switch name {
	case "setoption":
		return func(r request) { s.complain(s.setOption(r.args)) }
	case "position":
		return s.setPosition
	case "go":
		return s.startGo
	case "solve":
		return s.startSolve
	case "query":
		return func(r request) { s.query(r.args) }
	case "debug":
		return func(r request) { s.complain(s.setDebug(r.args)) }
	case "register":
		return func(request) {} // A UCI client may send it to any engine, and Foothold needs no licence key.
	default:
		return nil
	}
}

// plainCommand finds a command that takes no arguments, or is nil.
func (s *session) plainCommand(name string) func() {
	switch name {
	case "ugi", "uci":
		return func() { s.handshake(name) }
	case "isready":
		return func() { s.reply("readyok") }
	case "uginewgame", "ucinewgame":
		return s.newGame
	case "d":
		return func() { s.show(view.Board) }
	case "eval":
		return func() { s.show(s.evalTable) }
	case "help":
		return func() { s.reply(helpText) }
	case "stop", "ponderhit", "quit":
		return func() {} // They took effect on arrival.
	default:
		return nil
	}
}

func nothingAfter(command, args string) error {
	if word, _ := wire.CutWord(args); word != "" {
		return fmt.Errorf("%.80q follows %s, where nothing may", word, command)
	}
	return nil
}

// refuseLongLine still gives the closing reply that the line's first words ask for.
func (s *session) refuseLongLine(r request) {
	s.complain(lines.ErrTooLong)
	second, _ := wire.CutWord(strings.ToLower(r.args))
	switch {
	case r.name == "position":
		s.refusal = lines.ErrTooLong
	case r.name == "query":
		s.reply(noResponse)
	case r.name == "solve":
		s.refuseSolve()
	case r.name == "go" && second == "perft":
		s.reply(noCount)
	case r.name == "go":
		r.args = "nodes 0"
		s.startGo(r)
	default:
		if run := s.plainCommand(r.name); run != nil {
			run()
		}
	}
}

func (s *session) handshake(protocol string) {
	s.reply("id name %s", strings.TrimSpace("Foothold "+s.config.Version))
	s.reply("id author the Foothold authors")
	for _, option := range Options() {
		// A GUI sends only what differs from the default, so flags must show in it.
		s.reply("%s", option.declaration(s.config.Settings))
	}
	s.reply("%sok", protocol)
}

func (s *session) newGame() {
	s.position, s.refusal = s.start, nil
	s.engine.NewGame()
}

func (s *session) setDebug(value string) error {
	on, ok := ParseSwitch(value)
	if !ok {
		return fmt.Errorf("debug cannot be %.80q: use on or off", value)
	}
	s.debug = on
	return nil
}

func (s *session) setOption(args string) error {
	name, value := splitOption(args)
	if name == "" {
		return errors.New("setoption needs a name and a value, as in: setoption name Game value towers")
	}
	// Cute Games' sample settings send debug as an option.
	if strings.EqualFold(name, "debug") {
		return s.setDebug(value)
	}
	newBoard, err := s.settings.Apply(s.engine, name, value)
	if newBoard {
		s.start, err = position.Start(s.settings.Game, s.settings.Size)
		s.position, s.refusal = s.start, err
	}
	return err
}

// splitOption reads "name N value V", where N may be several words, or "N V".
func splitOption(args string) (name, value string) {
	first, rest := wire.CutWord(args)
	if !strings.EqualFold(first, "name") {
		return first, rest
	}
	var words []string
	for word, after := wire.CutWord(rest); word != ""; word, after = wire.CutWord(after) {
		if strings.EqualFold(word, "value") {
			return strings.Join(words, " "), after
		}
		words = append(words, word)
	}
	return wire.CutWord(rest)
}
