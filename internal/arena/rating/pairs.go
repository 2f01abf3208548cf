package rating

import (
	"math"
	"slices"
)

// Pairs counts pairs of games by the points that one player won of the two: 0, ½, 1, 1½, 2.
type Pairs [5]int

// distribution is the chance of each of a pair's five outcomes.
type distribution [len(Pairs{})]float64

// normalisedScale turns a score, in standard deviations, into normalised Elo.
const normalisedScale = 800 / math.Ln10

func scoreOf(outcome int) float64 { return float64(outcome) / 4 }

func (d distribution) moments() (mean, variance float64) {
	for i, chance := range d {
		mean += chance * scoreOf(i)
	}
	for i, chance := range d {
		variance += chance * (scoreOf(i) - mean) * (scoreOf(i) - mean)
	}
	return mean, variance
}

// Count is the number of pairs.
func (p Pairs) Count() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

// Reversed is the same pairs from the opponent's view.
func (p Pairs) Reversed() Pairs {
	slices.Reverse(p[:])
	return p
}

func (p Pairs) moments() (n, mean, variance float64) {
	if n = float64(p.Count()); n == 0 {
		return 0, 0.5, 0
	}
	var d distribution
	for i, count := range p {
		d[i] = float64(count) / n
	}
	mean, variance = d.moments()
	return n, mean, variance
}

// eloOf is infinite for a score of 0 or 1, or beyond.
func eloOf(score float64) float64 {
	score = max(0, min(1, score))
	return 400 * math.Log10(score/(1-score))
}

func expectedScore(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// Elo is how much stronger the player is than the opponent.
func (p Pairs) Elo() Estimate {
	n, score, variance := p.moments()
	if n == 0 {
		return around(0, math.Inf(1))
	}
	if variance > 0 {
		spread := z * math.Sqrt(variance/n)
		return Estimate{eloOf(score), eloOf(score - spread), eloOf(score + spread)}
	}
	// Every pair ended alike, so the sample has no spread to go by. Other outcomes
	// may still have this much of the chance, and at worst they are all one extreme.
	unseen := 1 - math.Pow(outside, 1/n)
	low, high := eloOf(score*(1-unseen)), eloOf(1-(1-score)*(1-unseen))
	if score == 0 || score == 1 {
		score = (2*n*score + 0.5) / (2*n + 1) // as if one more game were drawn
	}
	return Estimate{eloOf(score), low, high}
}

// NormalisedElo is the lead in units of the pairs' own spread, which says how
// many games it takes to show. There is none when every pair ended alike.
func (p Pairs) NormalisedElo() (elo Estimate, ok bool) {
	n, score, variance := p.moments()
	if variance == 0 {
		return Estimate{}, false
	}
	return around(normalisedScale*(score-0.5)/math.Sqrt(2*variance), z*normalisedScale/math.Sqrt(2*n)), true
}

// LOS is the likelihood of superiority: the chance that the player is the stronger.
func (p Pairs) LOS() float64 {
	n, score, variance := p.moments()
	switch {
	case score == 0.5:
		return 0.5
	case variance > 0:
		return math.Erfc(-(score-0.5)/math.Sqrt(2*variance/n)) / 2
	case score > 0.5: // n pairs won of n, from a flat prior
		return 1 - math.Pow(0.5, n+1)
	}
	return math.Pow(0.5, n+1)
}
