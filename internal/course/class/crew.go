package class

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/foothold/internal/arena/match"
)

// crew is a share of the cores, and whom it reports to.
type crew struct {
	match.Observer
	cores int
}

// step is one stage's work on one entry.
type step func(context.Context, entry) (entry, error)

// each puts the entries that need it through a step, several at a time, and returns them all in a new list.
func (c crew) each(ctx context.Context, stage string, entries []entry,
	needs func(entry) bool, do step,
) ([]entry, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(c.cores)
	results, advance := slices.Clone(entries), c.begin(stage, countOf(entries, needs))
	for i, e := range entries {
		if !needs(e) {
			continue
		}
		group.Go(func() (err error) {
			if ctx.Err() == nil {
				results[i], err = do(ctx, e)
			}
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return fmt.Errorf("%s: %w", e.label, err)
			}
			advance()
			return nil
		})
	}
	return results, group.Wait()
}

// begin shows a stage's progress, and returns what to call after each piece of its work.
func (c crew) begin(stage string, total int) (advance func()) {
	var mutex sync.Mutex
	done := 0
	if total > 0 {
		c.Progress(0, total, stage)
	}
	return func() {
		mutex.Lock()
		defer mutex.Unlock()
		done++
		c.Progress(done, total, stage)
	}
}

func (c crew) notify(format string, args ...any) { c.Notice(fmt.Sprintf(format, args...)) }

// quietly is a crew that shows no progress.
func (c crew) quietly(cores int) crew { return crew{noticesOnly(c.Notice), cores} }

type noticesOnly func(text string)

func (n noticesOnly) Notice(text string)      { n(text) }
func (noticesOnly) Progress(int, int, string) {}

func countOf[T any](all []T, is func(T) bool) (n int) {
	for _, one := range all {
		if is(one) {
			n++
		}
	}
	return n
}
