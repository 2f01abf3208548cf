// Package gtp is the engine's side of the Go Text Protocol, version 2, with the
// extension through which GoGui plays games other than Go. Red is black.
// docs/engine-authors/guis.md is the reference.
package gtp

import (
	"context"
	"errors"
	"io"
	"strings"
	"unicode"

	"example.com/foothold/internal/lines"
	"example.com/foothold/position"
	"example.com/foothold/protocol"
	"example.com/foothold/protocol/internal/wire"
	"example.com/foothold/search"
)

// Config is how a conversation starts.
type Config struct {
	// Settings should start from [protocol.DefaultSettings].
	Settings protocol.Settings
	// Limits bind every search, as does any clock that the controller sets.
	Limits search.Limits
	// Start, if not nil, is where games begin while the game and the size are its own.
	Start *position.Position
	// Version is the answer to the command version.
	Version string
}

// Serve answers the commands from in on out, until quit or the end of input.
// It ends early, with the cause, if ctx does or if reading or writing fails.
// A read from in may still be blocked when it returns.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	engine, err := search.New(config.Settings.Search)
	if err != nil {
		return err
	}
	defer engine.Close()
	return serve(ctx, in, out, config, engine)
}

// searcher is what a session needs of a [search.Engine].
type searcher interface {
	protocol.Configurable
	Search(context.Context, position.Position, search.Limits, func(search.Result)) search.Result
}

// session is one conversation.
type session struct {
	Config
	engine   searcher
	commands []command
	// history is every position of the game, from the start to the present.
	history []position.Position
	timing  timing
	clocks  [2]clock
	done    bool
}

func serve(ctx context.Context, in io.Reader, out io.Writer, config Config, engine searcher) error {
	s := &session{Config: config, engine: engine, commands: commands()}
	if s.Start != nil {
		s.Settings.Game, s.Settings.Size = s.Start.Game(), s.Start.Size()
	}
	if err := s.newGame(); err != nil {
		return err
	}
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	writer, requests := wire.NewWriter(out, abort), readRequests(ctx, wire.Read(ctx, &lines.Reader{Source: in, KeepCR: true}, abort))
	for !s.done && ctx.Err() == nil {
		select {
		case r, ok := <-requests:
			if !ok {
				return context.Cause(ctx)
			}
			writer.Printf("%s\n", s.respond(r))
		case <-ctx.Done():
		}
	}
	return context.Cause(ctx)
}

func (s *session) respond(r request) string {
	answer, err := s.execute(r)
	if err != nil {
		return "?" + r.id + " " + err.Error()
	}
	return "=" + r.id + " " + answer
}

func (s *session) execute(r request) (string, error) {
	c, known := s.find(r.name)
	switch {
	case r.tooLong:
		return "", lines.ErrTooLong
	case !known:
		return "", errors.New("unknown command")
	case !c.takes(len(r.args)):
		return "", syntaxError("write %s", strings.TrimSpace(c.name+" "+c.usage))
	}
	return c.run(s, r)
}

// request is one command.
type request struct {
	// ctx ends at the first interrupt after the request.
	ctx      context.Context
	id, name string
	args     []string
	// rest is the arguments as typed.
	rest    string
	tooLong bool
}

// readRequests keeps reading during a search, to see GoGui's interrupt.
func readRequests(ctx context.Context, lines <-chan wire.Line) <-chan request {
	const readAhead = 16
	requests := make(chan request, readAhead)
	go func() {
		defer close(requests)
		next := newInterrupter(ctx)
		for line := range lines {
			if comment, ok := strings.CutPrefix(line.Text, "#"); ok && strings.TrimSpace(comment) == "interrupt" {
				next.interrupt()
				next = newInterrupter(ctx)
			} else if r, ok := parseRequest(next.ctx, line); ok {
				select {
				case requests <- r:
				case <-ctx.Done():
				}
			}
		}
	}()
	return requests
}

// interrupter ends the work of the requests that were handed its context.
type interrupter struct {
	ctx       context.Context
	interrupt context.CancelFunc
}

func newInterrupter(parent context.Context) interrupter {
	ctx, cancel := context.WithCancel(parent)
	return interrupter{ctx, cancel}
}

// parseRequest reports false for a line that holds no command.
func parseRequest(ctx context.Context, line wire.Line) (request, bool) {
	text, _, commented := strings.Cut(strings.Map(dropControl, line.Text), "#")
	r := request{ctx: ctx, tooLong: line.TooLong && !commented}
	word, rest := wire.CutWord(text)
	if word != "" && strings.Trim(word, "0123456789") == "" {
		r.id = word
		word, rest = wire.CutWord(rest)
	}
	r.name, r.rest, r.args = strings.ToLower(word), rest, strings.Fields(strings.ToLower(rest))
	return r, r.id != "" || r.name != "" || r.tooLong
}

func dropControl(letter rune) rune {
	if unicode.IsControl(letter) && letter != '\t' {
		return -1
	}
	return letter
}
