package player

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/protocol/client"
)

// This file holds every line that a program is sent, "quit" aside.

const flushAdvice = " (flush the output after every line)"

func (b *Bot) introduce(ctx context.Context) error {
	awaited := "ugiok"
	_, err := b.timed(ctx, b.config.Startup, false, func(ctx context.Context) (err error) {
		if b.Identity, err = b.Client.Handshake(ctx); err != nil {
			return err
		}
		b.warnings = checkOptions(b.config.Options, b.Identity, b.Client.Transcript())
		b.Process.FindChildren() // A sandbox's bot is in a session of its own.
		awaited = "readyok"
		return b.configure(ctx)
	})
	switch {
	case err == nil:
		b.warnings = append(b.warnings, complaints(b.Client.Transcript())...)
		b.Process.TakeStderr()
	case errors.Is(err, client.ErrClosed):
		return b.crashed(pgn.NoStart, awaited, " before it sent "+awaited)
	case errors.Is(err, errLate):
		return &Fault{How: pgn.NoStart, Awaited: awaited, Reason: fmt.Sprintf("sent no %s within %v of its launch%s", awaited, b.config.Startup, flushAdvice)}
	}
	return err
}

func (b *Bot) configure(ctx context.Context) error {
	b.takesSeed = b.Identity.Lists("Seed")
	// A write that fails makes Ready fail too, after reading the bot's last lines.
	_ = b.Client.SetGame(ctx, b.config.Start)
	for _, option := range b.config.Options {
		b.takesSeed = b.takesSeed && !strings.EqualFold(option.Name, "Seed")
		_ = b.Client.SetOption(ctx, option.Name, option.Value)
	}
	return b.Client.Ready(ctx)
}

func (b *Bot) announceGame(ctx context.Context, seed uint64) error {
	b.Process.NewGame(b.config.Cores)
	_, err := b.timed(ctx, b.config.Startup, false, func(ctx context.Context) error {
		b.Process.Resume()
		if b.takesSeed {
			_ = b.Client.SetOption(ctx, "Seed", strconv.FormatUint(seed, 10)) // as in configure
		}
		return b.Client.NewGame(ctx)
	})
	switch {
	case err == nil:
		b.Process.TakeStderr()
	case errors.Is(err, client.ErrClosed):
		fault := b.crashed(pgn.Crash, "readyok", "")
		fault.Reason = "was sent uginewgame, and " + fault.Reason
		return fault
	case errors.Is(err, errLate):
		return &Fault{How: pgn.Hang, Awaited: "readyok", Reason: fmt.Sprintf("sent no readyok within %v of uginewgame%s", b.config.Startup, flushAdvice)}
	}
	return err
}

func (b *Bot) askMove(ctx context.Context, t *Turn, reply *Reply) error {
	request := t.limits().Command()
	if moves := t.movesToGo(); moves > 0 {
		request += " movestogo " + strconv.Itoa(moves)
	}
	// A bot that has exited may have said why, so its output is read even then.
	if err := b.Client.Send(ctx, b.positionCommand(t), request); err != nil && !errors.Is(err, client.ErrClosed) {
		return err
	}
	b.Process.Resume() // Only now, or its threads could keep the request from being sent.
	for {
		if line, err := b.Client.ReadLine(ctx); err != nil || reply.read(line) {
			return err
		}
	}
}

func (b *Bot) positionCommand(t *Turn) string {
	if b.config.BareFEN {
		return "position fen " + t.Now.FEN()
	}
	return client.PositionCommand(t.Start, t.Moves)
}
