package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/internal/player/process"
	"example.com/foothold/internal/player/sandbox"
)

// The limits on a build, besides its time and the sandbox's own.
const (
	buildMemory    = 2048 // MiB
	maxBuiltBytes  = 512 << 20
	maxBuildOutput = 32 << 10
	watchInterval  = 250 * time.Millisecond
)

// build is how a submission's build went.
type build struct {
	Output string `json:"output"`
	// Failure is empty, or can follow "The build".
	Failure string `json:"failure"`
	// RanOutOf is the limit on its time, if that is what ended it.
	RanOutOf time.Duration `json:"ran_out_of,omitempty"`
}

// buildAll builds every bot that is new, and tries whether it can play. A shard needs them
// all as opponents, so it builds its own first, and then those that no other shard has yet.
func (w *workshop) buildAll(ctx context.Context, entries []entry) ([]entry, error) {
	entries, err := w.quietly(w.cores).each(ctx, "reading", entries, entry.playing, w.inspect)
	if err != nil {
		return nil, err
	}
	if err := w.dropUnwanted(entries); err != nil {
		return nil, err
	}
	for i, e := range entries {
		entries[i] = w.recall(e)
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

// inspect finds a submission's bot and version.
func (w *workshop) inspect(ctx context.Context, e entry) (entry, error) {
	contents, err := e.submission.Unpack()
	if err != nil {
		return e.stopped(Refused, sentence("the submission is refused: "+err.Error())), nil
	}
	e.recipe, err = contents.FindBot()
	if err != nil && !errors.Is(err, submission.ErrAmbiguous) {
		return e.stopped(NoBot, strings.Join(append([]string{sentence(err.Error())}, contents.Notes...), " ")), nil
	}
	e.notes = contents.Notes
	if err != nil {
		return e.stopped(Ambiguous, sentence(err.Error())), nil
	}
	e.version = w.versionOf(e, contents)
	for _, tool := range e.recipe.Tools {
		if err := w.sandbox.Has(ctx, tool); err != nil {
			return w.excused(e, err), nil
		}
	}
	return e, nil
}

func (c *Config) versionOf(e entry, contents *submission.Contents) string {
	return e.identity() + "-" + digest(contents.Digest(), e.recipe.Build, e.recipe.Run, c.NoSandbox, c.Shared)
}

// dropUnwanted forgets the versions that students have replaced, and those that --redo names.
// What a withdrawn student left is kept, so that a run on the wrong download destroys nothing.
func (w *workshop) dropUnwanted(entries []entry) error {
	wanted := map[string]string{}
	for _, e := range entries {
		if e.version != "" && w.Match.Shard.Count == 0 {
			wanted[e.identity()] = e.version
		}
	}
	for _, name := range w.Redo {
		found := false
		for _, e := range entries {
			if slices.Contains([]string{e.name, e.label}, textfile.OneLine(name)) {
				wanted[e.identity()], found = "", true
			}
		}
		if !found {
			return fmt.Errorf("--redo: no student is named %q; %s has the names", name, overviewFile)
		}
	}
	return w.store.drop(func(version string) bool {
		identity, _, _ := strings.Cut(version, "-")
		current, known := wanted[identity]
		return known && version != current
	})
}

// recall gives an entry its stored build, trial and grade.
func (w *workshop) recall(e entry) entry {
	if !e.playing() {
		return e
	}
	b := load[build](w.store, buildsKind, e.version)
	_, gone := os.Stat(w.botFolder(e))
	if b == nil || b.Failure == "" && gone != nil || b.RanOutOf > 0 && b.RanOutOf < w.BuildTime {
		return e
	}
	e.build = b
	if b.Failure != "" {
		return e.stopped(BuildFailed, sentence("the build "+b.Failure))
	}
	e.trial = load[trial](w.store, trialsKind, w.trialKey(e))
	e.grade = load[grade.Result](w.store, gradesKind, w.gradeKey(e))
	if e.trial != nil {
		return e.stopped(e.trial.Status, e.trial.Problem)
	}
	return e
}

func (w *workshop) botFolder(e entry) string { return w.store.path(botsKind, e.version) }

// buildAndTry asks the store again once it has the lock, since another shard may have done the work.
func (w *workshop) buildAndTry(ctx context.Context, e entry) (entry, error) {
	release, err := waitForLock(ctx, w.store.path(buildsKind, e.version))
	if err != nil {
		return e, err
	}
	defer release()
	e = w.recall(e)
	if e.build == nil {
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
		if release, err := safefile.Lock(path, watchInterval); err == nil {
			return release, nil
		}
	}
	return nil, ctx.Err()
}

func (w *workshop) buildOne(ctx context.Context, e entry) (entry, error) {
	contents, err := e.submission.Unpack()
	if err != nil || w.versionOf(e, contents) != e.version {
		return w.excuseUnlessFatal(ctx, e, errors.New("the submission changed during this run"))
	}
	folder, b := w.botFolder(e), &build{}
	err = cmp.Or(os.RemoveAll(w.store.path(buildsKind, e.version+".json")), removeAll(folder), os.Mkdir(folder, 0o755))
	if err != nil {
		return e, err
	}
	err = contents.Write(folder)
	if err == nil && len(e.recipe.Build) > 0 {
		b, err = w.compile(ctx, e.recipe, folder)
	}
	if errors.Is(err, syscall.ENOSPC) {
		return e, err
	} else if err != nil {
		return w.excuseUnlessFatal(ctx, e, err)
	}
	reclaim(folder)
	if b.Failure != "" {
		// A sandbox that has stopped working must not pass for the student's mistake.
		if err := cmp.Or(w.sandbox.Try(ctx), os.RemoveAll(folder)); err != nil {
			return e, err
		}
	}
	err = w.store.save(buildsKind, e.version, b)
	return w.recall(e), err
}

// compile runs a recipe's build. Its error is never the student's doing.
func (w *workshop) compile(ctx context.Context, recipe *submission.Recipe, folder string) (*build, error) {
	cacheForGo := ""
	if recipe.Language == submission.Go { // Without one, each build would compile the standard library.
		cacheForGo = w.store.path("go-cache", "")
		if err := os.MkdirAll(cacheForGo, 0o700); err != nil {
			return nil, err
		}
	}
	spec := w.sandbox.Build(process.Spec{Args: recipe.Build, Folder: filepath.Join(folder, recipe.Folder)}, folder, cacheForGo)
	spec.Memory, spec.Processes = max(buildMemory, w.Match.Memory), sandbox.MaxProcesses
	var output excerpt
	child, err := process.Start(spec, nil, &output)
	if _, shortage := errors.AsType[*process.Shortage](err); shortage || err != nil && w.sandbox != nil {
		return nil, err
	} else if err != nil {
		return &build{Failure: "could not start: " + strings.ReplaceAll(err.Error(), folder, ".")}, nil
	}
	_ = child.Stdin.Close() // A build that reads finds the end at once.
	var copying sync.WaitGroup
	copying.Go(func() { _, _ = io.Copy(&output, child.Stdout) })
	b := w.watch(ctx, child, folder)
	if child.Wait(0) {
		copying.Wait()
	}
	child.Stop(0)
	copying.Wait()
	if exit, _ := child.Exit(); exit.Terminated() {
		time.Sleep(time.Second) // A job's end signals every process, and ours may be the last.
	}
	b.Output = output.String()
	return b, ctx.Err()
}

// watch waits for a build to end, or to pass a limit. It counts ticks, so that a machine's sleep is not the build's time.
func (w *workshop) watch(ctx context.Context, child *process.Process, folder string) *build {
	for spent := time.Duration(0); ctx.Err() == nil; spent += watchInterval {
		child.Wait(watchInterval)
		exit, ended := child.Exit()
		switch {
		case !sandbox.Fits(folder, maxBuiltBytes):
			return &build{Failure: fmt.Sprintf("wrote more than its limit of %d MiB", maxBuiltBytes>>20)}
		case ended && exit.Success():
			return &build{}
		case ended:
			return &build{Failure: "failed: it " + exit.String()}
		case spent >= w.BuildTime:
			return &build{Failure: fmt.Sprintf("did not end within its limit of %v", w.BuildTime), RanOutOf: w.BuildTime}
		}
	}
	return &build{}
}
