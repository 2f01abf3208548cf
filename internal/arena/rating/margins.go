package rating

import "math"

// Margins sums up pairs of games by one player's mean margin in the two.
type Margins struct{ count, sum, squares float64 }

// Add takes a pair, by its two margins added.
func (m *Margins) Add(total int) {
	margin := float64(total) / 2
	m.count++
	m.sum += margin
	m.squares += margin * margin
}

// Reversed is the same pairs from the opponent's view.
func (m Margins) Reversed() Margins { return Margins{m.count, -m.sum, m.squares} }

const (
	// priorMiss is how many cells an imagined pair lies from both hypotheses. Without
	// it, a few pairs that happened to agree would show no spread, and so settle any test.
	priorMiss = 8
	// halfTrusted is the number of pairs whose evidence counts half. A short match may not have met a rare blunder yet.
	halfTrusted = 10
)

// llr compares two means of a normal distribution, each with its likeliest variance.
// An outlier widens both variances, and so counts for little.
func (m Margins) llr(mean0, mean1 float64) float64 {
	misses := func(mean float64) float64 {
		return priorMiss*priorMiss + m.squares - 2*mean*m.sum + m.count*mean*mean
	}
	trust := m.count / (m.count + halfTrusted)
	return trust * m.count / 2 * math.Log(misses(mean0)/misses(mean1))
}
