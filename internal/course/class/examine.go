package class

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/player"
	"example.com/foothold/search"
)

const (
	// reviewedGames are searched with reviewNodes for each position.
	reviewedGames = 6
	reviewNodes   = 8_000
)

func (w *workshop) player(e entry) player.Player {
	p := w.builder.Player(e.bot.Bot, w.botFolder(e))
	p.Name = e.label
	return p
}

// trial is whether a bot starts and answers a first request for a move, rightly or not.
// One that does not would hold up each of its games, and only lend the others points.
type trial struct {
	Status    Status `json:"status"`
	Problem   string `json:"problem,omitempty"`
	LastWords string `json:"last_words,omitempty"`
}

func (w *workshop) trialKey(e entry) string {
	return e.bot.Version + "+" + digest(w.launchKey(), w.Match.Limit)
}

func (w *workshop) tryOne(ctx context.Context, e entry) (entry, error) {
	found, err := w.try(ctx, e)
	if ctx.Err() == nil && (err != nil || found.Status != OK) {
		found, err = w.try(ctx, e) // The machine was busy with builds.
	}
	if err != nil || ctx.Err() != nil {
		return w.excuse(ctx, e, err)
	}
	e.trial = found
	return e.stopped(found.Status, found.Problem), w.store.save(ctx, trialsKind, w.trialKey(e), found)
}

func (w *workshop) try(ctx context.Context, e entry) (*trial, error) {
	config := w.launchOf(w.player(e))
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
	problem := "the bot did not start: "
	if status == NoMove {
		problem = "the bot started, but made no first move: "
	}
	if fault.Awaited != "" || fault.Exited {
		problem += "it "
	}
	problem += strings.ReplaceAll(fault.Error(), w.botFolder(e), ".")
	return &trial{status, sentence(problem), fault.LastWords}, nil
}

func (w *workshop) gradeKey(e entry) string {
	return e.bot.Version + "+" + digest(w.launchKey(), w.Exam.Key())
}

// ungraded includes a bot that failed its trial, since the check says more of why.
func (c *Config) ungraded(e entry) bool { return e.trial != nil && e.grade == nil && c.inShard(e) }

func (w *workshop) grade(ctx context.Context, e entry) (entry, error) {
	exam, err := w.exam()
	if err != nil {
		return e, err
	}
	e.grade, err = exam.Grade(ctx, w.launchOf(w.player(e)), nil)
	if err != nil {
		return w.excuse(ctx, e, err)
	}
	return e, w.store.save(ctx, gradesKind, w.gradeKey(e), e.grade)
}

// reviewAll looks for each bot's worst moves in its games against the yardsticks,
// which no classmate's resubmission changes.
func (w *workshop) reviewAll(ctx context.Context, entries []entry, games []*game) ([]entry, error) {
	chosen, keys := map[string][]*pgn.Game{}, map[string]string{}
	for _, g := range games {
		for side, e := range g.entrants {
			if e.IsProgram() && !g.entrants[1-side].IsProgram() && len(chosen[e.key]) < reviewedGames {
				chosen[e.key] = append(chosen[e.key], g.record)
				keys[e.key] = e.version + "+" + digest(keys[e.key], g.key, g.record.Moves, g.entrants[1-side].Name)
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
		return e, w.store.save(ctx, reviewsKind, keys[e.key], summary)
	})
}
