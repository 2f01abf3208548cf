package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// logInterval is how long a log waits for each line of progress.
const logInterval = 30 * time.Second

// progress shows how long work goes: as a bar on a terminal, and elsewhere as a line now and then.
type progress struct {
	mutex    sync.Mutex
	out      io.Writer
	terminal bool
	loggedAt time.Time

	bar         *progressbar.ProgressBar
	done, total int
	// before is the work of an earlier run, which must not count toward the rate.
	before int
}

// Progress says that so much of a task is done. A new total, or a smaller count, begins a new task.
// A total of 0 is unknown. The label is a few words, which may change as the task goes.
func (p *progress) Progress(done, total int, label string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	count := fmt.Sprint(done)
	if total > 0 {
		count = fmt.Sprintf("%d of %d", done, total)
	}
	if label != "" {
		count = label + ": " + count
	}
	switch {
	case p.terminal:
		p.draw(done, total, count)
	case time.Since(p.loggedAt) >= logInterval:
		p.loggedAt = time.Now()
		fmt.Fprintf(p.out, "foothold: %s\n", count)
	}
}

// draw ignores errors: a bar that cannot be drawn is no reason to stop.
func (p *progress) draw(done, total int, text string) {
	finished := total > 0 && done >= total
	if p.bar != nil && (finished || total != p.total || done < p.done) {
		_ = p.bar.Clear()
		p.bar = nil
	}
	if finished {
		return
	}
	if p.bar == nil {
		left := total - done
		if total == 0 {
			left = -1 // The library's word for unknown.
		}
		p.before = done
		p.bar = progressbar.NewOptions(left, progressbar.OptionSetWriter(p.out),
			progressbar.OptionSetDescription(text), progressbar.OptionSetWidth(16), progressbar.OptionShowIts(),
			progressbar.OptionSetItsString(""), progressbar.OptionSetSpinnerChangeInterval(0),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true))
	}
	p.done, p.total = done, total
	p.bar.Describe(text)
	_ = p.bar.Set(done - p.before)
}

// erase takes the bar off the screen until it next moves.
func (p *progress) erase() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
