// Package player is one player, a built-in strategy or a program: it launches it, readies it
// for a game, asks it for moves on a clock, and closes it. It expects every program to be buggy.
package player

import (
	"context"
	"io"
	"time"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/player/process"
	"example.com/foothold/position"
	"example.com/foothold/protocol/client"
)

// QuitGrace is how long a program should be given to exit after "quit".
const QuitGrace = 500 * time.Millisecond

// Config is a player and how it is to be run.
type Config struct {
	Player
	// Start gives the game and the size.
	Start position.Position
	Allowances
	// Pause keeps a program stopped, where the system allows it, whenever it is not being asked something.
	Pause bool
	// Cores, if there are any, are those of [process.Cores] to which a program is kept.
	Cores []int
	// Stderr, if it is not nil, gets all that a program writes there.
	Stderr io.Writer
}

// Bot is one running copy of a player. It serves one caller at a time.
//
// An error of its methods is the context's, a [*Fault], or a [*RefereeError].
// After one, the bot can still be inspected, but not asked: call [Bot.Dismiss] or [Bot.Close].
type Bot struct {
	// Process and Client are nil for a built-in strategy. A caller that talks through Client should not set Pause.
	Process *process.Process
	Client  *client.Client
	// Identity is what a program said in the handshake.
	Identity client.Identity

	config  Config
	builtin *builtin
	watch   stopwatch
	// takesSeed is set if a program lists Seed, and its options do not fix one.
	takesSeed bool
	warnings  []string
	// restedAt is when it last answered, and lastRest how long it had waited for its last move.
	restedAt     time.Time
	lastRest     time.Duration
	pausesLazily bool
	closed       bool
}

// Launch is [Start] and [Bot.Handshake]. If either fails, nothing is left to close.
func Launch(ctx context.Context, config Config) (*Bot, error) {
	b, err := Start(config)
	if err != nil {
		return nil, err
	}
	if err := b.Handshake(ctx); err != nil {
		return nil, b.Dismiss(ctx, err)
	}
	return b, nil
}

// Start makes a built-in strategy, or starts a program and sends it nothing.
func Start(config Config) (*Bot, error) {
	b, err := open(config)
	if err != nil {
		return nil, classifyStart(config, err)
	}
	return b, nil
}

func open(config Config) (b *Bot, err error) {
	b = &Bot{config: config, lastRest: longestTime}
	if config.IsProgram() {
		b.Process, err = config.Spec().Start(config.Cores, config.Stderr)
	} else {
		b.builtin, err = newBuiltin(config.Player)
	}
	if err != nil {
		return nil, err
	}
	if b.builtin != nil {
		b.builtin.checkWeights(config.Start)
	}
	if b.Process != nil {
		b.Client = client.New(b.Process.Stdout, b.Process.Stdin)
	}
	b.watch.open(b.Process, len(config.Cores))
	return b, nil
}

// Handshake introduces a program, and sends it the game and its options.
// It makes a built-in strategy's tables, if the player's limit is a time.
func (b *Bot) Handshake(ctx context.Context) error {
	if b.builtin == nil {
		return b.introduce(ctx)
	}
	if b.config.Limit.Timed() {
		b.builtin.warmUp(ctx, b.config.Start)
	}
	return ctx.Err()
}

// Warnings are signs, from the handshake, that an option has had no effect. Each can follow the player's name.
func (b *Bot) Warnings() []string {
	if b.builtin != nil {
		return b.builtin.warnings
	}
	return b.warnings
}

// MoveTo gives a program other cores, as many as it had, from its next game on.
func (b *Bot) MoveTo(cores []int) { b.config.Cores = cores }

// NewGame gets the bot ready. The seed is for its Seed option, and should be from 1 to [MaxSeed].
func (b *Bot) NewGame(ctx context.Context, seed uint64) error {
	if b.builtin != nil {
		return b.builtin.newGame(seed)
	}
	return b.announceGame(ctx, seed)
}

// MaxSeed fits any language's int. A seed of 0 would ask for fresh randomness.
const MaxSeed = 1<<31 - 1

// Move asks for a move in a position that is not over. With a fault, the reply holds what had come so far.
func (b *Bot) Move(ctx context.Context, t *Turn) (reply Reply, err error) {
	if b.config.Pause && b.Process != nil {
		b.choosePausing(t)
	}
	clock := t.clock()
	silence := Fault{How: pgn.Hang, Awaited: "bestmove", Waited: clock.allowed(b.config.Allowances)}
	silence.builtIn = b.builtin != nil
	if clock.Timed() {
		silence.How, silence.Grace = pgn.TimeForfeit, b.config.Grace
	}
	took, err := b.await(ctx, &silence, clock.Timed(), func(ctx context.Context) error {
		if b.builtin != nil {
			return b.builtin.search(ctx, t, &reply)
		}
		return b.askMove(ctx, t, &reply)
	})
	reply.Time, reply.Excused, reply.Suspended = took.charged, took.excused, took.suspended
	// A fast match is spared a system call for each move of a bot that has never written there.
	if b.Process != nil && (!b.pausesLazily || b.Process.HasStderr()) {
		reply.Stderr = b.Process.TakeStderr()
	}
	if err != nil {
		return reply, err
	}
	if reply.Move, err = t.Now.ParseMove(reply.Word); err != nil {
		repeated := len(t.Moves) >= 2 && reply.Word == t.Moves[len(t.Moves)-2].String()
		return reply, &Fault{How: pgn.IllegalMove, Word: reply.Word, Err: err, repeated: repeated}
	}
	return reply, nil
}

// Close ends the bot and all its children. A program is sent "quit", and has the grace to exit. It may be called more than once.
func (b *Bot) Close(grace time.Duration) {
	if b.closed {
		return
	}
	b.closed = true
	b.watch.close()
	if b.builtin != nil {
		b.builtin.engine.Close()
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	_ = b.Client.Send(ctx, "quit") // It is ended whether or not it hears.
	b.Process.Stop(grace)
	b.Client.Close()
}
