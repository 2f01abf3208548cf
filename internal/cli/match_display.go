package cli

import (
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// matchDisplay shows a match's notices on stderr, and a progress bar if that is a terminal.
type matchDisplay struct {
	out      io.Writer
	terminal bool
	bar      *progressbar.ProgressBar
	// before is the games of an earlier run, which must not count toward the rate.
	before int
}

func newMatchDisplay(out io.Writer) *matchDisplay {
	return &matchDisplay{out: out, terminal: isTerminal(out)}
}

func (d *matchDisplay) Notice(text string) {
	d.clear()
	fmt.Fprintf(d.out, "foothold: %s\n", text)
}

func (d *matchDisplay) Progress(played, total int, status string) {
	if !d.terminal {
		return
	}
	if d.bar == nil {
		d.before = played
		d.bar = progressbar.NewOptions(total-played, progressbar.OptionSetWriter(d.out),
			progressbar.OptionShowCount(), progressbar.OptionShowIts(), progressbar.OptionSetItsString("games"),
			progressbar.OptionSetWidth(16), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
	}
	d.bar.Describe(status)
	_ = d.bar.Set(played - d.before) // A bar that cannot be drawn is no reason to stop.
}

func (d *matchDisplay) clear() {
	if d.bar != nil {
		_ = d.bar.Clear()
	}
}
