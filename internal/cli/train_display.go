package cli

import (
	"fmt"

	"example.com/foothold/internal/train"
)

// trainDisplay prints what training has achieved.
type trainDisplay struct{ streams }

func (d *trainDisplay) Begin(task string) train.Progress {
	return func(done, total int) { d.Progress(done, total, task) }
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
	fmt.Fprintf(d.out, "%s: fitted to %d positions, with %d held out\n", path, f.Positions, f.After.Positions)
	if f.After.Positions > 0 {
		fmt.Fprintf(d.out, "  held-out error in cells: %.2f searched (was %.2f), %.2f solved (was %.2f); best move first: %.1f%% (was %.1f%%)\n",
			f.After.Searched, f.Before.Searched, f.After.Solved, f.Before.Solved, 100*f.After.BestFirst, 100*f.Before.BestFirst)
	}
}
