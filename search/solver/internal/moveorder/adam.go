package main

import "math"

// adam is the Adam optimiser's memory of one weight.
type adam struct{ momentum, energy float64 }

// schedule is one step's settings. The rate falls to nothing by the last step.
type schedule struct{ rate, warmth, decay float64 }

func scheduleAt(step, steps int, firstRate, decay float64) schedule {
	return schedule{firstRate * float64(steps-step) / float64(steps), 1 - math.Pow(0.99, float64(step+1)), decay}
}

func (a *adam) step(weight, slope float64, s schedule) float64 {
	a.momentum, a.energy = 0.9*a.momentum+0.1*slope, 0.99*a.energy+0.01*slope*slope
	return weight - s.rate*(a.momentum/(math.Sqrt(a.energy/s.warmth)+1e-8)+s.decay*weight)
}
