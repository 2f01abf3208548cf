package player

import (
	"context"
	"errors"
	"strings"
	"time"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/protocol/client"
)

// shortRest is too short to be worth the system calls of a pause.
const shortRest = 5 * time.Millisecond

// Request is lines for a program that no game would send, and the reply that is awaited.
type Request struct {
	Lines []string
	Reply string
	Wait  time.Duration
	// Exact is for a reply whose milliseconds count.
	Exact bool
	// Done, if it is not nil, sees each line and says which is the last. Otherwise that is the one that begins with
	// Reply.
	Done func(line string) bool
}

// Ask times a program's reply as a move is timed. The words are those of the last line, if it came, even too late.
// After a [*Fault] that is only a silence, the program may be asked again.
func (b *Bot) Ask(ctx context.Context, r Request) (words []string, spent time.Duration, err error) {
	if r.Done == nil {
		r.Done = func(line string) bool { return FirstWord(line) == r.Reply }
	}
	silence := &Fault{How: pgn.Hang, Awaited: r.Reply, Waited: r.Wait}
	took, err := b.await(ctx, silence, r.Exact, func(ctx context.Context) error {
		last, err := b.converse(ctx, r.Done, r.Lines...)
		words = strings.Fields(last)
		return err
	})
	return words, took.charged, err
}

// FirstWord is empty for a blank line.
func FirstWord(line string) string {
	for word := range strings.FieldsSeq(line) {
		return word
	}
	return ""
}

// Exits reports whether a program ends within a wait, which is timed as a move is.
func (b *Bot) Exits(ctx context.Context, wait time.Duration) bool {
	b.Process.Resume() // It may have been paused on its way out.
	select {
	case <-b.Process.Exited():
	case <-b.watch.start(ctx, wait, false).Done():
	}
	b.watch.stop(time.Now())
	return b.Process.Wait(0)
}

// converse sends lines, and reads up to the one that done takes for the last.
func (b *Bot) converse(ctx context.Context, done func(line string) bool, lines ...string) (last string, err error) {
	// A bot that has exited may have said why, so its output is read even then.
	if err := b.Client.Send(ctx, lines...); err != nil && !errors.Is(err, client.ErrClosed) {
		return "", err
	}
	b.Process.Resume() // Only now, or its threads could keep the request from being sent.
	for {
		line, err := b.Client.ReadLine(ctx)
		if err != nil || done(line) {
			return line, err
		}
	}
}

// await times a conversation, and then puts the bot to rest. It is for the conversation to resume it.
// The silence says how long it may take, and is the error if it takes longer.
func (b *Bot) await(ctx context.Context, silence *Fault, exact bool, talk func(context.Context) error) (timing, error) {
	err := talk(b.watch.start(ctx, silence.Waited, exact))
	b.restedAt = time.Now()
	switch {
	case !b.config.Pause || b.Process == nil:
	case b.pausesLazily:
		b.Process.PauseSoon()
	default:
		b.Process.Pause()
	}
	took, late := b.watch.stop(b.restedAt)
	switch {
	case ctx.Err() != nil:
		return took, ctx.Err()
	case errors.Is(err, client.ErrClosed):
		return took, b.crashed(ctx, silence)
	case late:
		return took, new(*silence)
	}
	return took, err
}

// choosePausing spares a match with no clocks, whose moves take microseconds, the pauses that would halve its speed.
func (b *Bot) choosePausing(t *Turn) {
	rest := time.Since(b.restedAt)
	b.pausesLazily = !t.Clocks[0].Timed() && !t.Clocks[1].Timed() && min(rest, b.lastRest) < shortRest
	b.lastRest = rest
}
