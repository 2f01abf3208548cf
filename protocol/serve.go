package protocol

import (
	"context"
	"errors"
	"io"

	"example.com/foothold/internal/lines"
	"example.com/foothold/position"
	"example.com/foothold/protocol/internal/wire"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

// Config is how a conversation starts.
type Config struct {
	// Settings should start from [DefaultSettings].
	Settings Settings
	// Version follows the engine's name in the handshake.
	Version string
	// Strict makes the first bad line end the conversation, as its error.
	Strict bool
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
	Configurable
	Search(context.Context, position.Position, search.Limits, func(search.Result)) search.Result
	Solve(context.Context, position.Position, solver.Request) solver.Result
	SolvedLine(context.Context, position.Position, solver.Result) []position.Move
	Opinions(position.Position) []search.Opinion
}

// session is one conversation. All its fields belong to the goroutine in
// [session.converse]; a job borrows engine and shares out.
type session struct {
	ctx    context.Context
	abort  context.CancelCauseFunc
	out    *wire.Writer
	engine searcher
	config Config

	settings Settings
	debug    bool
	start    position.Position
	position position.Position
	// refusal is why there is no position, or nil.
	refusal error

	schedule
}

func serve(ctx context.Context, in io.Reader, out io.Writer, config Config, engine searcher) error {
	start, err := position.Start(config.Settings.Game, config.Settings.Size)
	if err != nil {
		return err
	}
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	s := &session{
		ctx: ctx, abort: abort, out: wire.NewWriter(out, abort), engine: engine, config: config,
		settings: config.Settings, start: start, position: start, schedule: newSchedule(ctx),
	}
	s.converse(wire.Read(ctx, &lines.Reader{Source: in}, abort))
	return context.Cause(ctx)
}

// complain reports a bad line, if err is not nil.
func (s *session) complain(err error) {
	switch {
	case err == nil:
	case s.config.Strict:
		s.abort(err)
	default:
		s.out.Printf("info string error: %v", err)
	}
}

// reply writes a command's answer, unless the command has ended the conversation.
func (s *session) reply(format string, args ...any) {
	if s.ctx.Err() == nil {
		s.out.Printf(format, args...)
	}
}

// errQuit is the cause that ends work when quit follows a handshake.
var errQuit = errors.New("quit")
