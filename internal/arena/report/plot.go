package report

import (
	"math"
	"strconv"

	"example.com/foothold/internal/arena/rating"
)

// axis is the rating plot's scale: round numbers that take in 0 and every finite limit.
type axis struct{ low, high, step float64 }

// tick and bar are placed in per cent of the plot's width.
type tick struct {
	At    float64
	Label string
}

type bar struct {
	At, From, Width float64
	// Open is an interval that runs off the plot.
	Open bool
}

func axisFor(players []Player) axis {
	const mostSteps = 7
	low, high := 0.0, 1.0
	for _, p := range players {
		if p.Elo == nil {
			continue
		}
		for _, x := range [...]float64{p.Elo.Value, p.Elo.Low, p.Elo.High} {
			if !math.IsInf(x, 0) {
				low, high = min(low, x), max(high, x)
			}
		}
	}
	for decade := 1.0; ; decade *= 10 {
		for _, step := range [...]float64{decade, 2 * decade, 5 * decade} {
			if high-low <= mostSteps*step {
				return axis{math.Floor(low/step) * step, math.Ceil(high/step) * step, step}
			}
		}
	}
}

func (a axis) place(elo float64) float64 {
	return math.Round(1e4*max(0, min(1, (elo-a.low)/(a.high-a.low)))) / 100
}

func (a axis) ticks() (ticks []tick) {
	for elo := a.low; elo <= a.high; elo += a.step {
		ticks = append(ticks, tick{a.place(elo), strconv.Itoa(int(elo))})
	}
	return ticks
}

func (a axis) bar(elo *rating.Estimate) *bar {
	if elo == nil {
		return nil
	}
	from := a.place(elo.Low)
	return &bar{a.place(elo.Value), from, math.Round(100*(a.place(elo.High)-from)) / 100, math.IsInf(elo.Spread(), 0)}
}
