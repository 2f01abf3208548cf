package match

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"example.com/foothold/internal/bot/process"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/protocol/client"
)

const (
	// quitGrace is how long a bot has to exit after "quit".
	quitGrace = 500 * time.Millisecond
	// exitPatience is how long a bot that has closed its pipes has to show its exit status.
	exitPatience = 2 * time.Second
	// shutdownPatience lets a signal that has ended a bot reach the referee too, so that it costs no game.
	shutdownPatience = time.Second
	flushAdvice      = " (flush the output after every line)"
)

// bot is a player's process.
type bot struct {
	process  *process.Process
	client   *client.Client
	identity client.Identity
	bareFEN  bool
	// takesSeed is set if it lists Seed, and its options do not fix one.
	takesSeed bool
}

// launchBot starts a bot and takes it through the handshake. Its errors are faults.
func launchBot(ctx context.Context, c *Config, p Player, log *playerLog) (*bot, *fault) {
	child, err := process.Start(process.Spec{Command: p.Command, Folder: p.Folder, Wrap: c.Wrap, Memory: c.Memory}, &log.stderr)
	if err != nil {
		return nil, &fault{how: pgn.NoStart, reason: textfile.OneLine(err.Error())}
	}
	log.noteCommand(child.Args, child.Folder)
	b := &bot{process: child, client: client.New(child.Stdout, child.Stdin), bareFEN: p.BareFEN}
	ctx, cancel := context.WithTimeout(ctx, c.Startup)
	defer cancel()
	awaited := "ugiok"
	if b.identity, err = b.client.Handshake(ctx); err == nil {
		awaited, err = "readyok", b.configure(ctx, c, c.optionsOf(p))
	}
	if err == nil {
		return b, nil
	}
	reason := fmt.Sprintf("sent no %s within %v of its launch%s", awaited, c.Startup, flushAdvice)
	if errors.Is(err, client.ErrClosed) {
		reason = b.howItEnded(" before it sent " + awaited)
	}
	b.close(0)
	return nil, &fault{pgn.NoStart, reason, b.lastWords()}
}

func (b *bot) configure(ctx context.Context, c *Config, options []Option) error {
	b.takesSeed = b.identity.Lists("Seed")
	// A write that fails makes Ready fail too, after reading the bot's last lines.
	_ = b.client.SetGame(ctx, c.Start)
	for _, option := range options {
		b.takesSeed = b.takesSeed && !strings.EqualFold(option.Name, "Seed")
		_ = b.client.SetOption(ctx, option.Name, option.Value)
	}
	return b.client.Ready(ctx)
}

// doubts are signs, right after the launch, that an option has had no effect.
func (b *bot) doubts(own []Option) []string {
	var doubts []string
	for _, option := range own {
		if !b.identity.Lists(option.Name) {
			doubts = append(doubts, fmt.Sprintf("does not list the option %s, which is sent all the same", option.Name))
		}
	}
	for _, line := range b.client.Transcript() {
		if complaint, ok := strings.CutPrefix(line, "< info string error"); ok {
			doubts = append(doubts, fmt.Sprintf("reports an error%.300s", textfile.OneLine(complaint)))
		}
	}
	return doubts
}

func (b *bot) newGame(ctx context.Context, seed uint64) error {
	if b.takesSeed {
		_ = b.client.SetOption(ctx, "Seed", strconv.FormatUint(seed, 10)) // as in configure
	}
	return b.explain(b.client.NewGame(ctx))
}

func (b *bot) move(ctx context.Context, t turn) (string, error) {
	if b.bareFEN {
		words, err := b.client.Ask(ctx, "bestmove", "position fen "+t.now.FEN(), t.limits.Command())
		return append(words, "")[0], b.explain(err)
	}
	reply, err := b.client.BestMove(ctx, t.start, t.moves, t.limits)
	return reply, b.explain(err)
}

// explain turns a closed pipe into the fault that says how the bot ended.
func (b *bot) explain(err error) error {
	if !errors.Is(err, client.ErrClosed) {
		return err
	}
	return &fault{how: pgn.Crash, reason: b.howItEnded("")}
}

func (b *bot) howItEnded(when string) string {
	if !b.process.Wait(exitPatience) {
		return "closed its standard output" + when
	}
	if b.process.Terminated() {
		time.Sleep(shutdownPatience)
	}
	return b.process.Status() + when + quoteError(b.process.StderrTail())
}

// quoteError picks the line of a stack trace that names the error, or else the last.
func quoteError(stderr []string) string {
	if len(stderr) == 0 {
		return ""
	}
	telling := stderr[len(stderr)-1]
	for _, line := range stderr {
		if lower := strings.ToLower(line); line == strings.TrimLeft(line, " \t") &&
			(strings.Contains(lower, "error") || strings.Contains(lower, "exception") || strings.Contains(lower, "panic")) {
			telling = line
		}
	}
	return fmt.Sprintf(" (stderr: %.120s)", textfile.OneLine(telling))
}

func (b *bot) close(grace time.Duration) {
	ctx, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	_ = b.client.Send(ctx, "quit") // It is ended whether or not it hears.
	b.process.Stop(grace)
	b.client.Close()
}

func (b *bot) lastWords() string {
	return section("Its last lines (> sent to it, < from it)", b.client.Transcript()) +
		section("The end of its stderr", b.process.StderrTail())
}
