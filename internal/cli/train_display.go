package cli

import (
	"fmt"
	"time"

	"github.com/schollz/progressbar/v3"

	"example.com/foothold/internal/train"
)

// trainDisplay prints results on stdout. Progress goes to stderr: a bar on a terminal, and otherwise a line now and then.
type trainDisplay struct {
	streams
	bar *progressbar.ProgressBar
}

func (d *trainDisplay) Begin(task string) train.Progress {
	if !isTerminal(d.err) {
		return d.logProgress(task)
	}
	before := 0 // the work of an earlier run, which must not count toward the rate
	d.clear()
	return func(done, total int) {
		if d.bar == nil && done < total {
			before = done
			d.bar = progressbar.NewOptions(total-done, progressbar.OptionSetWriter(d.err), progressbar.OptionSetDescription(task),
				progressbar.OptionSetWidth(24), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		if d.bar != nil {
			_ = d.bar.Set(done - before) // A bar that cannot be drawn is no reason to stop.
		}
	}
}

func (d *trainDisplay) logProgress(task string) train.Progress {
	const interval = 10 * time.Second
	var last time.Time
	return func(done, total int) {
		if time.Since(last) >= interval {
			last = time.Now()
			fmt.Fprintf(d.err, "%s, %d of %d\n", task, done, total)
		}
	}
}

func (d *trainDisplay) clear() {
	if d.bar != nil {
		_ = d.bar.Clear()
		d.bar = nil
	}
}

func (d *trainDisplay) Finished(g train.Generation) {
	if g.Network == nil {
		fmt.Fprintf(d.out, "%s: already trained\n", g.Path)
		return
	}
	d.fitted(g.Path, g.Fitted)
	verdict := ""
	if g.Gain.Low <= 0 {
		verdict = ", so it is not shown to be better"
	}
	fmt.Fprintf(d.out, "  gain on the generation before: %+.2f ± %.2f cells a game%s\n", g.Gain.Value, g.Gain.Spread(), verdict)
}

func (d *trainDisplay) fitted(path string, f train.Fitted) {
	d.clear()
	fmt.Fprintf(d.out, "%s: fitted to %d positions, with %d held out\n", path, f.Positions, f.After.Positions)
	if f.After.Positions > 0 {
		fmt.Fprintf(d.out, "  held-out error in cells: %.2f searched (was %.2f), %.2f solved (was %.2f); best move first: %.1f%% (was %.1f%%)\n",
			f.After.Searched, f.Before.Searched, f.After.Solved, f.Before.Solved, 100*f.After.BestFirst, 100*f.Before.BestFirst)
	}
}
