package class

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/player"
	"example.com/foothold/internal/player/command"
	"example.com/foothold/internal/player/sandbox"
	"example.com/foothold/search"
)

const (
	// reviewedGames are searched with reviewNodes for each position.
	reviewedGames = 6
	reviewNodes   = 8_000
)

// player says how a student's bot is started.
func (w *workshop) player(e entry) player.Player {
	words := e.recipe.Run
	// These two size their heaps by the machine's memory, and would pass the cap with garbage alone.
	if heap := w.Match.Memory / 2; e.recipe.Language == submission.Java && heap > 0 {
		words = slices.Insert(slices.Clone(words), 1, fmt.Sprintf("-Xmx%dm", heap), "-XX:+UseSerialGC", "-XX:-UsePerfData")
	} else if e.recipe.Language == submission.JavaScript && heap > 0 {
		words = slices.Insert(slices.Clone(words), 1, fmt.Sprintf("--max-old-space-size=%d", heap))
	}
	return player.Player{
		Name: e.label, Command: command.Join(words), Folder: filepath.Join(w.botFolder(e), e.recipe.Folder),
		Sandbox: w.sandbox.Around(w.botFolder(e)), Memory: w.Match.Memory, Processes: sandbox.MaxProcesses,
		BareFEN: w.Match.BareFEN,
	}
}

// launch is for a bot that runs outside the match, which would otherwise give it the options.
func (w *workshop) launch(e entry) player.Config {
	config := player.Config{Player: w.player(e), Start: w.Match.Start, Allowances: w.Match.Allowances}
	config.Options = w.Match.Options
	return config
}

// trial is whether a bot starts and answers a first request for a move, rightly or not.
// One that does not would hold up each of its games, and only lend the others points.
type trial struct {
	Status    Status `json:"status"`
	Problem   string `json:"problem,omitempty"`
	LastWords string `json:"last_words,omitempty"`
}

func (w *workshop) trialKey(e entry) string {
	return e.version + "+" + digest(w.launchKey(), w.Match.Limit)
}

func (w *workshop) tryOne(ctx context.Context, e entry) (entry, error) {
	found, err := w.try(ctx, e)
	if ctx.Err() == nil && (err != nil || found.Status != OK) {
		found, err = w.try(ctx, e) // The machine was busy with builds.
	}
	if err != nil || ctx.Err() != nil {
		return w.excuseUnlessFatal(ctx, e, err)
	}
	e.trial = found
	return e.stopped(found.Status, found.Problem), w.store.save(trialsKind, w.trialKey(e), found)
}

func (w *workshop) try(ctx context.Context, e entry) (*trial, error) {
	config := w.launch(e)
	config.Grace = max(config.Grace, config.Deadline) // To be late is to lose a game, not one's place.
	status := NoStart
	b, err := player.Launch(ctx, config)
	if err == nil {
		defer b.Close(0)
		if status, err = NoMove, b.NewGame(ctx, 1); err == nil {
			_, err = b.Move(ctx, player.NewTurn(w.Match.Start, nil, w.Match.Limit))
		}
		if err != nil {
			err = b.Dismiss(ctx, err)
		}
	}
	fault, isFault := errors.AsType[*player.Fault](err)
	switch {
	case err == nil || isFault && fault.How == pgn.IllegalMove:
		return &trial{Status: OK}, nil
	case !isFault:
		return nil, err
	}
	problem := map[Status]string{NoStart: "the bot did not start: ", NoMove: "the bot started, but made no first move: "}[status]
	if fault.Awaited != "" || fault.Exited {
		problem += "it "
	}
	return &trial{status, sentence(problem + strings.ReplaceAll(fault.Error(), w.botFolder(e), ".")), fault.LastWords}, nil
}

func (w *workshop) gradeKey(e entry) string {
	return e.version + "+" + digest(w.launchKey(), w.Exam.Key())
}

// ungraded includes a bot that failed its trial, since the check says more of why.
func (c *Config) ungraded(e entry) bool { return e.trial != nil && e.grade == nil && c.inShard(e) }

func (w *workshop) grade(ctx context.Context, e entry) (entry, error) {
	exam, err := w.exam()
	if err != nil {
		return e, err
	}
	e.grade, err = exam.Grade(ctx, w.launch(e), nil)
	if err != nil {
		return w.excuseUnlessFatal(ctx, e, err)
	}
	return e, w.store.save(gradesKind, w.gradeKey(e), e.grade)
}

// reviewAll looks for each bot's worst moves in its games against the yardsticks,
// which no classmate's resubmission changes.
func (w *workshop) reviewAll(ctx context.Context, entries []entry, games []*game) ([]entry, error) {
	chosen, keys := map[string][]*pgn.Game{}, map[string]string{}
	for _, g := range games {
		for side, e := range g.entrants {
			if e.IsProgram() && !g.entrants[1-side].IsProgram() && len(chosen[e.key]) < reviewedGames {
				chosen[e.key] = append(chosen[e.key], g.record)
				keys[e.key] = e.version + "+" + digest(keys[e.key], g.key, g.record.Moves)
			}
		}
	}
	entries = slices.Clone(entries)
	for i, e := range entries {
		entries[i].review = load[review.Summary](w.store, reviewsKind, keys[e.key])
	}
	needs := func(e entry) bool { return chosen[e.key] != nil && e.review == nil }
	return w.each(ctx, "reviewing", entries, needs, func(ctx context.Context, e entry) (entry, error) {
		engine, err := search.New(search.DefaultOptions())
		if err != nil {
			return e, err
		}
		defer engine.Close()
		summary, err := review.Reviewer{Engine: engine, Nodes: reviewNodes}.Player(ctx, chosen[e.key], e.public)
		if err != nil || ctx.Err() != nil {
			return e, err
		}
		e.review = &summary
		return e, w.store.save(reviewsKind, keys[e.key], summary)
	})
}
