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

	"golang.org/x/sync/errgroup"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/player/sandbox"
)

// run is the state of one call of [Run].
type run struct {
	Config
	store   *store
	sandbox *sandbox.Sandbox
	// exam is made when the first bot needs it.
	exam func() (*grade.Exam, error)

	students []*student
	// single is set if the submissions are one student's own.
	single bool
	// played has the keys of the games of this run.
	played map[string]bool

	// mutex guards observer.
	mutex    sync.Mutex
	observer match.Observer
}

// Run does what is still to do, and writes the results. A broken submission is a result, and never an error.
// The observer is told the progress of each stage, whose name is the status.
func Run(ctx context.Context, config Config, observer match.Observer) (*Result, error) {
	r := &run{Config: config, observer: observer, sandbox: &sandbox.Sandbox{}, played: map[string]bool{}}
	r.Match.Concurrency = cmp.Or(r.Match.Concurrency, runtime.GOMAXPROCS(0))
	r.exam = sync.OnceValues(func() (*grade.Exam, error) { return grade.NewExam(ctx, r.Exam) })
	result, err := r.run(ctx)
	if ctx.Err() != nil {
		return nil, errors.New("interrupted; the same command goes on from here")
	}
	return result, err
}

func (r *run) run(ctx context.Context) (*Result, error) {
	if err := checkApart(r.Submissions, r.Out); err != nil {
		return nil, err
	}
	download, err := submission.Open(r.Submissions, r.Out, r.Encoding)
	if err != nil {
		return nil, err
	}
	defer download.Close()
	if most := match.MaxPlayers - len(r.Match.Players); len(download.Submissions) > most {
		return nil, fmt.Errorf("%s holds %d submissions, and the most is %d", r.Submissions, len(download.Submissions), most)
	}
	if r.store, err = openStore(r.Out, r.Match.Shard, r.Match.Shards); err != nil {
		return nil, err
	}
	defer r.store.close()
	if !r.NoSandbox {
		if r.sandbox, err = sandbox.New(ctx, sandbox.Config{Shared: r.Shared, Hidden: []string{r.Submissions, r.Out}}); err != nil {
			return nil, err
		}
	}
	r.enrol(download)
	for _, stage := range []func(context.Context) error{r.inspectAll, r.dropUnwanted, r.estimate, r.buildAll, r.gradeWhilePlaying} {
		if err := stage(ctx); err != nil {
			return nil, err
		}
	}
	games, err := r.playAll(ctx, r.entrants(), r.foreground())
	if err != nil {
		return nil, err
	}
	if r.Match.Shards > 0 {
		return r.result(games, nil), nil
	}
	if err := r.reviewAll(ctx, games, r.foreground()); err != nil {
		return nil, err
	}
	return r.publish(games)
}

// lane is a share of the cores. A quiet one shows no progress.
type lane struct {
	cores int
	quiet bool
}

func (r *run) foreground() lane { return lane{cores: r.Match.Concurrency} }

// gradeWhilePlaying gives the games any cores that the grading leaves idle, as after one resubmission.
// What they have not finished when the grading ends is left for the next stage.
func (r *run) gradeWhilePlaying(ctx context.Context) error {
	todo := r.ungraded()
	spare := lane{cores: r.Match.Concurrency - len(todo), quiet: true}
	if len(todo) > 0 && spare.cores > 0 {
		grading, graded := context.WithCancel(ctx)
		entrants := r.entrants()
		var playing sync.WaitGroup
		defer playing.Wait()
		defer graded()
		playing.Go(func() {
			// The next stage meets any error again, and reports it.
			if games, err := r.playAll(grading, entrants, spare); err == nil && r.Match.Shards == 0 {
				_ = r.reviewAll(grading, games, spare)
			}
		})
	}
	return r.gradeAll(ctx, todo)
}

// each does a stage's work for some students, several at a time.
func (r *run) each(ctx context.Context, l lane, stage string, students []*student, work func(context.Context, *student) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(l.cores)
	done := 0
	r.progress(l, stage, &done, 0, len(students))
	for _, s := range students {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := cmp.Or(work(ctx, s), ctx.Err()); err != nil {
				return fmt.Errorf("%s: %w", s.label, err)
			}
			r.progress(l, stage, &done, 1, len(students))
			return nil
		})
	}
	return group.Wait()
}

// progress adds to the count of a stage's work.
func (r *run) progress(l lane, stage string, done *int, more, total int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if *done += more; !l.quiet && total > 0 {
		r.observer.Progress(*done, total, stage)
	}
}

func (r *run) notify(format string, args ...any) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.observer.Notice(fmt.Sprintf(format, args...))
}

// notices passes on what the referee has to say, and not its progress.
type notices func(format string, args ...any)

func (n notices) Notice(text string)      { n("%s", text) }
func (notices) Progress(int, int, string) {}

// where lists the students of whom something is true.
func (r *run) where(is func(*student) bool) (students []*student) {
	for _, s := range r.students {
		if is(s) {
			students = append(students, s)
		}
	}
	return students
}

// inShard deals out work by its key, so that shards agree without speaking to each other.
func (r *run) inShard(key string) bool {
	return r.Match.Shards == 0 || int(draw("shard", key)%uint64(r.Match.Shards)) == r.Match.Shard-1
}
