package protocol

import (
	"context"
	"io"
	"regexp"
	"slices"
	"testing"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/protocol/internal/transcript"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

func TestTranscripts(t *testing.T) {
	transcript.Check(t, "../testdata/transcripts/ugi", serveWithFlags, hideWhatVaries)
}

// serveWithFlags takes NAME=VALUE for an option, "strict", "quiet" to leave out
// a search's progress, and "stand-in" to search with a [standIn].
func serveWithFlags(flags []string, in io.Reader, out io.Writer) error {
	config := Config{Settings: DefaultSettings(), Strict: slices.Contains(flags, "strict")}
	if err := transcript.SetOptions(flags, config.Settings.Set); err != nil {
		return err
	}
	if slices.Contains(flags, "stand-in") {
		return serve(context.Background(), in, out, config, standIn{})
	}
	return Serve(context.Background(), in, out, config)
}

var (
	effort   = regexp.MustCompile(`(?m)\b(seldepth|nodes|nps|hashfull|time) \d+\b`)
	progress = regexp.MustCompile(`(?m)^info (depth|lower) .*\n`)
	estimate = regexp.MustCompile(`(?m)^best +-?\d+ +-?\d+$`)
)

// hideWhatVaries lets search and evaluation improve without changing the transcripts.
func hideWhatVaries(flags []string, output string) string {
	if slices.Contains(flags, "quiet") {
		output = progress.ReplaceAllString(output, "")
	}
	output = estimate.ReplaceAllString(output, "best                   N       N")
	return effort.ReplaceAllString(output, "$1 N")
}

// standIn plays the first legal move. It takes a second for each ply of depth, or
// else its movetime, and ten seconds for a proof. Other searches take no time.
type standIn struct{}

func (standIn) SetOptions(search.Options) error { return nil }
func (standIn) NewGame()                        {}
func (standIn) SolvedLine(_ context.Context, p position.Position, _ solver.Result) []position.Move {
	return p.Moves()[:1]
}
func (standIn) Opinions(position.Position) []search.Opinion { return nil }

func (standIn) Search(ctx context.Context, p position.Position, limits search.Limits, _ func(search.Result)) search.Result {
	if limits.PonderHit != nil {
		select {
		case <-limits.PonderHit:
		case <-ctx.Done():
		}
	}
	sleep(ctx, max(time.Duration(limits.Depth)*time.Second, limits.MoveTime))
	return search.Result{Move: append(p.Moves(), position.NoMove)[0]}
}

func (standIn) Solve(ctx context.Context, p position.Position, _ solver.Request) solver.Result {
	if !sleep(ctx, 10*time.Second) {
		return solver.Result{Lower: -4, Upper: 6}
	}
	return solver.Result{Lower: 2, Upper: 2, Move: append(p.Moves(), position.NoMove)[0]}
}

func sleep(ctx context.Context, duration time.Duration) (finished bool) {
	select {
	case <-time.After(duration):
		return true
	case <-ctx.Done():
		return false
	}
}
