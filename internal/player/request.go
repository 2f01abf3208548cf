package player

import (
	"context"
	"errors"
	"time"

	"example.com/foothold/protocol/client"
)

// shortRest is too short to be worth the system calls of a pause.
const shortRest = 5 * time.Millisecond

var errLate = errors.New("no reply came in time")

// choosePausing spares a match with no clocks, whose moves take microseconds, the pauses that would halve its speed.
func (b *Bot) choosePausing(t *Turn) {
	rest := time.Since(b.restedAt)
	b.pausesLazily = !t.Clocks[0].Timed() && !t.Clocks[1].Timed() && min(rest, b.lastRest) < shortRest
	b.lastRest = rest
}

// timed runs a conversation that may take so long, and then puts the bot to rest. It is for the conversation to resume it.
// Exact is for a game's clock, where milliseconds count.
func (b *Bot) timed(ctx context.Context, allowed time.Duration, exact bool, talk func(context.Context) error) (timing, error) {
	pauses := b.config.Pause && b.Process != nil
	err := talk(b.watch.start(ctx, allowed, exact))
	ended := time.Now()
	if b.restedAt = ended; pauses && b.pausesLazily {
		b.Process.PauseSoon()
	} else if pauses {
		b.Process.Pause()
	}
	took, late := b.watch.stop(ended)
	switch {
	case ctx.Err() != nil:
		return took, ctx.Err()
	case late && !errors.Is(err, client.ErrClosed):
		return took, errLate
	}
	return took, err
}
