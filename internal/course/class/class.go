// Package class takes a class from a platform's download to grades and feedback: it has each
// submission built and graded and the tournament played, and does again only what has changed.
package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/player/sandbox"
)

// Run does what is still to do, and writes the results. A broken submission is a result, and never an error.
// The observer is told the progress of each stage, whose name is the status. It must serve many goroutines.
func Run(ctx context.Context, config Config, observer match.Observer) (*Result, error) {
	config.Match.Concurrency = cmp.Or(config.Match.Concurrency, runtime.GOMAXPROCS(0))
	result, err := run(ctx, &config, observer)
	if ctx.Err() != nil {
		return nil, errors.New("interrupted; the same command goes on from here")
	}
	return result, err
}

// run is the pipeline: download → submissions → players → grades and games → pages.
func run(ctx context.Context, c *Config, observer match.Observer) (*Result, error) {
	if err := checkApart(c.Submissions, c.Out); err != nil {
		return nil, err
	}
	download, err := submission.Open(c.Submissions, submission.Options{Results: c.Out, Encoding: c.Encoding})
	if err != nil {
		return nil, err
	}
	defer download.Close()
	if most := match.MaxPlayers - len(c.Match.Players); len(download.Submissions) > most {
		return nil, fmt.Errorf("%s holds %d submissions, and the most is %d",
			c.Submissions, len(download.Submissions), most)
	}
	w, err := openWorkshop(ctx, c, observer)
	if err != nil {
		return nil, err
	}
	defer w.store.close()

	entries, sheet := w.enrol(download)
	entries, err = w.buildAll(ctx, c.named(entries, w.store.secret))
	if err != nil {
		return nil, err
	}
	entries, games, err := w.gradeAndPlay(ctx, entries)
	if err != nil {
		return nil, err
	}
	found := findings{Config: c, entries: entries, games: games, played: w.played, sheet: sheet, single: download.Single}
	if c.Match.Shard.Count > 0 {
		return found.result(nil), nil
	}
	return found.publish()
}

// workshop is what the stages work with. What they find is in the values that they return, and in the store.
type workshop struct {
	*Config
	crew
	store   *store
	sandbox *sandbox.Sandbox
	// exam is made when the first bot needs it.
	exam func() (*grade.Exam, error)
	// played has the keys of the games of this run.
	played map[string]bool
}

func openWorkshop(ctx context.Context, c *Config, observer match.Observer) (w *workshop, err error) {
	w = &workshop{
		Config: c, crew: crew{observer, c.Match.Concurrency}, played: map[string]bool{},
		exam: sync.OnceValues(func() (*grade.Exam, error) { return grade.NewExam(ctx, c.Exam) }),
	}
	if !c.NoSandbox {
		w.sandbox, err = sandbox.New(ctx, sandbox.Config{Shared: c.Shared, Hidden: []string{c.Submissions, c.Out}})
	}
	if err == nil {
		w.store, err = openStore(c.Out, c.Match.Shard)
	}
	return w, err
}

// gradeAndPlay gives the games any cores that the grading leaves idle, as after one resubmission.
func (w *workshop) gradeAndPlay(ctx context.Context, entries []entry) ([]entry, []*game, error) {
	grading, stop := context.WithCancel(ctx)
	var early sync.WaitGroup
	if busy := countOf(entries, w.ungraded); busy > 0 && busy < w.cores {
		spare := *w
		spare.crew = w.quietly(w.cores - busy)
		// What this leaves undone is done below, where any error is met again.
		early.Go(func() { _, _, _ = spare.playAndReview(grading, entries) })
	}
	graded, err := w.each(ctx, "grading", entries, w.ungraded, w.grade)
	stop()
	early.Wait()
	if err != nil {
		return nil, nil, err
	}
	return w.playAndReview(ctx, graded)
}

func (w *workshop) playAndReview(ctx context.Context, entries []entry) ([]entry, []*game, error) {
	games, err := w.play(ctx, w.entrants(entries))
	if err == nil && w.Match.Shard.Count == 0 {
		entries, err = w.reviewAll(ctx, entries, games)
	}
	return entries, games, err
}
