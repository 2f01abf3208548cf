package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/internal/player/process"
)

// The limits on a build, besides its time and the sandbox's own.
const (
	buildMemory    = 2048 // MiB
	maxBuiltBytes  = 512 << 20
	maxBuiltFiles  = 20_000
	maxBuildOutput = 32 << 10
	watchInterval  = 250 * time.Millisecond
)

// build is how a submission's build went.
type build struct {
	Output string `json:"output"`
	// Failure is empty, or can follow "The build".
	Failure string `json:"failure"`
	// Bytes is the size of the submission afterwards.
	Bytes int64 `json:"bytes"`
	// RanOutOf is the limit on its time, if that is what ended it.
	RanOutOf time.Duration `json:"ran_out_of,omitempty"`
}

// recall gives a student the stored build and trial, and reports whether nothing of them is left to do.
func (r *run) recall(s *student) bool {
	if s.build = load[build](r.store, buildsKind, s.version); s.build == nil {
		return false
	}
	if _, err := os.Stat(r.botFolder(s)); s.build.Failure == "" && err != nil || s.build.RanOutOf > 0 && s.build.RanOutOf < r.BuildTime {
		s.build = nil
		return false
	}
	if s.build.Failure != "" {
		s.stop(BuildFailed, sentence("the build "+s.build.Failure))
		return true
	}
	if s.trial = load[trial](r.store, trialsKind, r.trialKey(s)); s.trial != nil && s.trial.Status != OK {
		s.stop(s.trial.Status, s.trial.Problem)
	}
	return s.trial != nil
}

func (r *run) botFolder(s *student) string { return r.store.path(botsKind, s.version) }

// buildAll builds every bot that is new, and tries whether it can play. A shard needs them
// all as opponents, so it builds its own first, and then those that no other shard has yet.
func (r *run) buildAll(ctx context.Context) error {
	unbuilt := func(own bool) []*student {
		return r.where(func(s *student) bool { return s.playing() && s.trial == nil && r.inShard(s.key) == own })
	}
	todo := slices.Concat(unbuilt(true), unbuilt(false))
	return r.each(ctx, r.foreground(), "building", todo, func(ctx context.Context, s *student) error {
		release, err := waitForLock(ctx, r.store.path(buildsKind, s.version))
		if err != nil {
			return err
		}
		defer release()
		if !r.recall(s) && s.build == nil {
			if err := r.buildOne(ctx, s); err != nil {
				return err
			}
		}
		if s.playing() && !r.recall(s) {
			if err := r.tryOne(ctx, s); err != nil {
				return err
			}
			r.recall(s)
		}
		if !s.playing() && s.status != NotRun {
			r.notify("%s: %s", s.label, s.problem)
		}
		return nil
	})
}

func waitForLock(ctx context.Context, path string) (release func(), err error) {
	for ctx.Err() == nil {
		if release, err := safefile.Lock(path, watchInterval); err == nil {
			return release, nil
		}
	}
	return nil, ctx.Err()
}

func (r *run) buildOne(ctx context.Context, s *student) error {
	contents, err := s.submission.Unpack()
	if err != nil || r.versionOf(s, contents) != s.version {
		r.excuse(s, errors.New("the submission changed during this run"))
		return nil //nolint:nilerr // the next run reads it afresh
	}
	folder, b := r.botFolder(s), &build{}
	if err := cmp.Or(os.RemoveAll(r.store.path(buildsKind, s.version+".json")), removeAll(folder), os.Mkdir(folder, 0o755)); err != nil {
		return err
	}
	if err := contents.Write(folder); errors.Is(err, syscall.ENOSPC) {
		return err
	} else if err != nil {
		r.excuse(s, err)
		return nil
	}
	if len(s.recipe.Build) > 0 {
		if b, err = r.compile(ctx, s.recipe, folder); err != nil {
			return r.excuseUnlessFatal(ctx, s, err)
		}
	}
	if reclaim(folder); b.Failure != "" {
		// A sandbox that has stopped working must not pass for the student's mistake.
		if err := cmp.Or(r.sandbox.Try(ctx), os.RemoveAll(folder)); err != nil {
			return err
		}
	}
	b.Bytes, _ = measure(folder)
	return r.store.save(buildsKind, s.version, b)
}

// excuseUnlessFatal lets the class go on without one student, if the machine can still run the others.
func (r *run) excuseUnlessFatal(ctx context.Context, s *student, cause error) error {
	if err := cmp.Or(ctx.Err(), r.sandbox.Try(ctx)); err != nil {
		return err
	}
	r.excuse(s, cause)
	return nil
}

// compile runs a recipe's build. Its error is never the student's doing.
func (r *run) compile(ctx context.Context, recipe *submission.Recipe, folder string) (*build, error) {
	cacheForGo := ""
	if recipe.Language == submission.Go { // Without one, each build would compile the standard library.
		cacheForGo = r.store.path("go-cache", "")
		if err := os.MkdirAll(cacheForGo, 0o700); err != nil {
			return nil, err
		}
	}
	spec := r.sandbox.Build(folder, recipe.Folder, recipe.Build, cacheForGo)
	spec.Memory = max(buildMemory, r.Match.Memory)
	var output excerpt
	child, err := process.Start(spec, &output)
	if _, shortage := errors.AsType[*process.Shortage](err); shortage || err != nil && r.sandbox.Enabled() {
		return nil, err
	} else if err != nil {
		return &build{Failure: "could not start: " + strings.ReplaceAll(err.Error(), folder, ".")}, nil
	}
	_ = child.Stdin.Close() // A build that reads finds the end at once.
	var copying sync.WaitGroup
	copying.Go(func() { _, _ = io.Copy(&output, child.Stdout) })
	b := r.watch(ctx, child, folder)
	if child.Wait(0) {
		copying.Wait()
	}
	child.Stop(0)
	copying.Wait()
	if b.Failure != "" && child.Terminated() {
		time.Sleep(time.Second) // A job's end signals every process, and ours may be the last.
	}
	b.Output = output.String()
	return b, ctx.Err()
}

// watch waits for a build to end, or to pass a limit. It counts ticks, so that a machine's sleep is not the build's time.
func (r *run) watch(ctx context.Context, child *process.Process, folder string) *build {
	for spent := time.Duration(0); ctx.Err() == nil; spent += watchInterval {
		ended := child.Wait(watchInterval)
		switch _, withinLimits := measure(folder); {
		case !withinLimits:
			return &build{Failure: fmt.Sprintf("wrote more than its limit of %d MiB or %d files", maxBuiltBytes>>20, maxBuiltFiles)}
		case ended && child.Status() == "exited with status 0":
			return &build{}
		case ended:
			return &build{Failure: "failed: it " + child.Status()}
		case spent >= r.BuildTime:
			return &build{Failure: fmt.Sprintf("did not end within its limit of %v", r.BuildTime), RanOutOf: r.BuildTime}
		}
	}
	return &build{}
}

// measure counts a page of memory for each file, as a copy would take. It gives up past the limits on a build.
func measure(folder string) (bytes int64, withinLimits bool) {
	const page = 4 << 10
	files := 0
	err := filepath.WalkDir(folder, func(_ string, d fs.DirEntry, err error) error {
		if err == nil {
			if info, err := d.Info(); err == nil { // A compiler's files come and go.
				bytes += info.Size() + page
			}
		}
		if files++; bytes > maxBuiltBytes || files > maxBuiltFiles {
			return fs.ErrInvalid
		}
		return nil
	})
	return bytes, err == nil
}
