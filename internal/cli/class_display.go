package cli

import (
	"fmt"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progressInterval is the least time between two lines of one stage's progress in a log.
const progressInterval = 30 * time.Second

// classDisplay shows each stage of a class's run: as a bar on a terminal, and elsewhere as a line now and then.
type classDisplay struct {
	*matchDisplay
	stage   string
	shownAt time.Time
}

func (d *classDisplay) Progress(done, total int, stage string) {
	begins := stage != d.stage
	d.stage = stage
	if !d.terminal {
		if begins || done == total || time.Since(d.shownAt) >= progressInterval {
			d.shownAt = time.Now()
			d.Notice(fmt.Sprintf("%s: %d of %d", stage, done, total))
		}
		return
	}
	if begins {
		d.clear()
		d.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(d.out), progressbar.OptionSetDescription(stage),
			progressbar.OptionShowCount(), progressbar.OptionSetWidth(24), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
	}
	_ = d.bar.Set(done) // A bar that cannot be drawn is no reason to stop.
}
