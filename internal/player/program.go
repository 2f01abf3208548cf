package player

import (
	"context"
	"strconv"
	"strings"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/protocol/client"
)

// This file holds every line that a program is sent in a game, "quit" aside.

func (b *Bot) introduce(ctx context.Context) error {
	silence := &Fault{How: pgn.NoStart, Awaited: "ugiok", Waited: b.config.Startup}
	_, err := b.await(ctx, silence, false, func(ctx context.Context) (err error) {
		if b.Identity, err = b.Client.Handshake(ctx); err != nil {
			return err
		}
		b.warnings = checkOptions(b.config.Options, b.Identity, b.Client.Transcript())
		b.Process.FindChildren() // A sandbox's bot is in a session of its own.
		silence.Awaited = "readyok"
		return b.configure(ctx)
	})
	if err == nil {
		b.warnings = append(b.warnings, b.Complaints()...)
		b.Process.TakeStderr()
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
	silence := &Fault{How: pgn.Hang, Awaited: "readyok", Waited: b.config.Startup, newGame: true}
	_, err := b.await(ctx, silence, false, func(ctx context.Context) error {
		b.Process.Resume()
		if b.takesSeed {
			_ = b.Client.SetOption(ctx, "Seed", strconv.FormatUint(seed, 10)) // as in configure
		}
		return b.Client.NewGame(ctx)
	})
	if err == nil {
		b.Process.TakeStderr()
	}
	return err
}

func (b *Bot) askMove(ctx context.Context, t *Turn, reply *Reply) error {
	request := t.limits().Command()
	if moves := t.movesToGo(); moves > 0 {
		request += " movestogo " + strconv.Itoa(moves)
	}
	position := client.PositionCommand(t.Start, t.Moves)
	if b.config.BareFEN {
		position = "position fen " + t.Now.FEN()
	}
	_, err := b.converse(ctx, reply.read, position, request)
	return err
}
