// Package class takes a class from a platform's download to grades and feedback: it has each
// submission built and graded and the tournament played, and does again only what has changed.
package class

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/course/build"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/player"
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
	class, err := c.enrol(observer.Notice)
	if err != nil {
		return nil, err
	}
	defer class.Close()
	w, err := openWorkshop(ctx, c, observer)
	if err != nil {
		return nil, err
	}
	defer w.store.close()

	entries := c.named(entriesOf(class), w.store.Secret)
	if err := w.checkSameClass(entries); err != nil {
		return nil, err
	}
	if err := w.forgetRedone(entries); err != nil {
		return nil, err
	}
	entries, err = w.buildAll(ctx, entries)
	if err != nil {
		return nil, err
	}
	entries, games, err := w.gradeAndPlay(ctx, entries)
	if err != nil {
		return nil, err
	}
	found := findings{c, class, studentsOf(entries, class.Sheet), games, w.played}
	if c.Match.Shard.Count > 0 {
		return found.result(nil), nil
	}
	result, outputs, err := found.outputs()
	if err != nil {
		return nil, err
	}
	attic, err := w.store.publish(c.Out, submitters(entries), outputs)
	if attic != "" {
		w.notify("the grades and any other files that this run replaces are kept in %s", attic)
	}
	return result, err
}

// workshop is what the stages work with. What they find is in the values that they return, and in the store.
type workshop struct {
	*Config
	crew
	store   *store
	sandbox *sandbox.Sandbox
	builder build.Builder
	// surroundings sums up what a build or a bot sees, besides its own files and the system's.
	surroundings string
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
	hidden := []string{c.Submissions, c.Out, c.Roster}
	if !c.NoSandbox {
		if w.sandbox, err = sandbox.New(ctx, sandbox.Config{Shared: c.Shared, Hidden: hidden}); err != nil {
			return nil, err
		}
	}
	if w.store, err = openStore(c.Out, c.Match.Shard, c.Seed); err != nil {
		return nil, err
	}
	w.surroundings = digest(c.NoSandbox, sumFiles(c.Shared, hidden))
	w.builder = build.Builder{Sandbox: w.sandbox, Time: c.BuildTime, Cache: w.store.path("go-cache", "")}
	w.builder.Launch = c.launchOf(player.Player{Memory: c.Match.Memory, BareFEN: c.Match.BareFEN})
	w.settleSeed()
	return w, nil
}

// settleSeed takes the folder's seed unless one is given.
func (w *workshop) settleSeed() {
	seed := *cmp.Or(w.Seed, &w.store.Seed)
	w.Match.Seed, w.Exam.Seed = seed, seed
	guessable := seed < leastDrawnSeed
	// An upgraded folder's games are already known, and are to be kept.
	w.veiled = w.Aliases && guessable && !w.store.Upgraded
	if w.Seed == nil && seed == grade.DefaultConfig(w.Exam.Start).Seed {
		w.notify("%s keeps its seed, %d, which is also that of a student's own runs: "+
			"for a secret one, use a new folder", w.Out, seed)
	}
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
