package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"example.com/foothold/internal/course/build"
	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/internal/format/textfile"
)

// built is a build as the store has it.
type built struct {
	build.Bot
	// Version names the bot's other work. Unlike the build's own key, it leaves out the limits that were kept to.
	Version string `json:"version"`
	// GamesVersion is the same, unless the bot has games from before an upgrade.
	GamesVersion string `json:"games_version"`
}

// buildAll builds every bot that is new, and tries whether it can play. A shard needs them
// all as opponents, so it builds its own first, and then those that no other shard has yet.
func (w *workshop) buildAll(ctx context.Context, entries []entry) ([]entry, error) {
	entries, err := w.quietly(w.cores).each(ctx, "reading", entries, entry.playing, w.inspect)
	if err != nil {
		return nil, err
	}
	w.estimate(entries)
	for _, own := range []bool{true, false} {
		untried := func(e entry) bool { return e.playing() && e.trial == nil && w.inShard(e) == own }
		if entries, err = w.each(ctx, "building", entries, untried, w.buildAndTry); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// inspect sums up a submission's files, and recalls what is known of them.
func (w *workshop) inspect(ctx context.Context, e entry) (entry, error) {
	contents, err := e.submission.Unpack()
	if _, refused := errors.AsType[*submission.Refusal](err); refused {
		return e.stopped(Refused, sentence("the submission is refused: "+err.Error())), nil
	} else if err != nil {
		return w.excuse(ctx, e, err)
	}
	e.notes, e.files = contents.Notes, contents.Digest()
	return w.checkTools(ctx, w.recall(e))
}

// checkTools keeps a bot that was built earlier, or elsewhere, from forfeiting for what this machine lacks.
func (w *workshop) checkTools(ctx context.Context, e entry) (entry, error) {
	if e.bot == nil {
		return e, nil
	}
	for _, tool := range e.bot.Needs {
		if err := w.sandbox.Has(ctx, tool); err != nil {
			return w.excuse(ctx, e, err)
		}
	}
	return e, nil
}

func (w *workshop) buildKey(e entry) string {
	return e.identity() + "-" + digest(e.files, w.surroundings, w.builder.Key())
}

func (w *workshop) botFolder(e entry) string { return w.store.path(botsKind, w.buildKey(e)) }

// recall gives an entry its stored build, trial and grade.
func (w *workshop) recall(e entry) entry {
	b := load[built](w.store, buildsKind, w.buildKey(e))
	_, gone := os.Stat(w.botFolder(e))
	if b == nil || b.Fault == nil && gone != nil {
		return e
	}
	e.bot = b
	if b.Fault != nil {
		return e.failed(b.Fault)
	}
	e.trial = load[trial](w.store, trialsKind, w.trialKey(e))
	e.grade = load[grade.Result](w.store, gradesKind, w.gradeKey(e))
	if e.trial != nil {
		return e.stopped(e.trial.Status, e.trial.Problem)
	}
	return e
}

func (e entry) failed(fault *build.Fault) entry {
	status := Status(fault.Kind)
	problem := []string{textfile.OneLine(fault.Problem)}
	if status == NoBot { // What was left out may be why.
		problem, e.notes = append(problem, e.notes...), nil
	}
	return e.stopped(status, strings.Join(problem, " "))
}

// buildAndTry asks the store again once it has the lock, since another shard may have done the work.
func (w *workshop) buildAndTry(ctx context.Context, e entry) (entry, error) {
	release, err := waitForLock(ctx, w.store.path(buildsKind, w.buildKey(e)))
	if err != nil {
		return e, err
	}
	defer release()
	e, err = w.checkTools(ctx, w.recall(e))
	if e.bot == nil {
		e, err = w.buildOne(ctx, e)
	}
	if err == nil && e.playing() && e.trial == nil {
		e, err = w.tryOne(ctx, e)
	}
	if !e.playing() && e.status != NotRun {
		w.notify("%s: %s", e.label, e.problem)
	}
	return e, err
}

func waitForLock(ctx context.Context, path string) (release func(), err error) {
	for ctx.Err() == nil {
		if release, err := safefile.Lock(path, time.Second/4); err == nil {
			return release, nil
		}
	}
	return nil, ctx.Err()
}

// buildOne writes the record last, so that one is never found without its files.
func (w *workshop) buildOne(ctx context.Context, e entry) (entry, error) {
	key, folder := w.buildKey(e), w.botFolder(e)
	if err := os.RemoveAll(w.store.path(buildsKind, key+".json")); err != nil {
		return e, err
	}
	b, err := w.build(ctx, e, folder)
	if err != nil || b.Fault != nil {
		_ = removeAll(folder) // Others may need the room. What stays is removed before the next try.
	}
	if err == nil {
		err = w.store.save(ctx, buildsKind, key, b)
	}
	if err != nil {
		return w.excuse(ctx, e, err)
	}
	return w.recall(e), nil
}

// build's error is never the student's doing.
func (w *workshop) build(ctx context.Context, e entry, folder string) (*built, error) {
	contents, err := e.submission.Unpack()
	if err != nil {
		return nil, err
	}
	if contents.Digest() != e.files {
		return nil, errors.New("the submission changed during this run")
	}
	if err := cmp.Or(removeAll(folder), os.Mkdir(folder, 0o755), contents.Write(folder)); err != nil {
		return nil, fmt.Errorf("its files could not be written: %w", err)
	}
	former := w.store.formerVersion(e, folder)
	bot, err := w.builder.Build(ctx, folder)
	if err != nil {
		return nil, err
	}
	if bot.Fault != nil || !ranBefore(bot.Program, contents.Names()) {
		former = ""
	}
	version := e.identity() + "-" + digest(e.files, w.surroundings, bot.Program, bot.Folder, bot.Run)
	gamesVersion, err := w.store.inherit(ctx, former, version)
	return &built{bot, version, gamesVersion}, err
}
