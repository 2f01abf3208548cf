// Package rating is the statistics of matches: Elo from pairs of games, the
// sequential probability ratio test, Bradley–Terry ratings and mean margins.
// Every interval is a 95% one.
package rating

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
)

const (
	// z is the normal distribution's 97.5th percentile.
	z = 1.959964
	// outside is the chance that an interval misses.
	outside = 0.05
)

// Estimate is a value and its interval. Value is always finite. A limit that the
// games do not give, such as the upper one after a clean sweep, is infinite.
type Estimate struct{ Value, Low, High float64 }

func around(value, spread float64) Estimate { return Estimate{value, value - spread, value + spread} }

// Spread is half the interval's width, which is infinite if a limit is.
func (e Estimate) Spread() float64 { return (e.High - e.Low) / 2 }

// Negated is the estimate from the other side.
func (e Estimate) Negated() Estimate { return Estimate{0 - e.Value, 0 - e.High, 0 - e.Low} }

// Text writes "+55.6 ± 27.7", or "+446 (at least -94)" where there is one limit.
func (e Estimate) Text(decimals int) string {
	signed := func(x float64) string {
		text := fmt.Sprintf("%+.*f", decimals, x)
		if strings.Trim(text, "+-0.") == "" {
			return text[1:]
		}
		return text
	}
	switch openLow, openHigh := math.IsInf(e.Low, 0), math.IsInf(e.High, 0); {
	case openLow && openHigh:
		return signed(e.Value) + " (too few games)"
	case openLow:
		return fmt.Sprintf("%s (at most %s)", signed(e.Value), signed(e.High))
	case openHigh:
		return fmt.Sprintf("%s (at least %s)", signed(e.Value), signed(e.Low))
	}
	return fmt.Sprintf("%s ± %.*f", signed(e.Value), decimals, e.Spread())
}

// MarshalJSON writes value, error, low and high, with null for what is infinite.
func (e Estimate) MarshalJSON() ([]byte, error) {
	finite := func(x float64) *float64 {
		if math.IsInf(x, 0) {
			return nil
		}
		if x = math.Round(x*1e4) / 1e4; x == 0 {
			return new(0.0) // not -0
		}
		return &x
	}
	return json.Marshal(struct {
		Value *float64 `json:"value"`
		Error *float64 `json:"error"`
		Low   *float64 `json:"low"`
		High  *float64 `json:"high"`
	}{finite(e.Value), finite(e.Spread()), finite(e.Low), finite(e.High)})
}

// Share is the fraction of trials that were hits, with Wilson's interval.
func Share(hits, trials int) Estimate {
	if trials == 0 {
		return Estimate{0, 0, 1}
	}
	n, p := float64(trials), float64(hits)/float64(trials)
	shrink := 1 + z*z/n
	centre, spread := (p+z*z/(2*n))/shrink, z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))/shrink
	return Estimate{p, max(0, min(p, centre-spread)), min(1, max(p, centre+spread))}
}

// Mean averages margins over games that come in groups. The two games of a pair
// share an opening, so it is the groups, not the games, that are independent.
type Mean struct {
	groups, games, sum        float64
	gamesSq, sumSq, gamesXSum float64
}

// Add takes one group: its summed margin and its number of games.
func (m *Mean) Add(sum, games int) {
	s, n := float64(sum), float64(games)
	m.groups++
	m.games += n
	m.sum += s
	m.gamesSq += n * n
	m.sumSq += s * s
	m.gamesXSum += n * s
}

// Estimate is the mean for one game, with Student's interval.
func (m Mean) Estimate() Estimate {
	mean := m.sum / max(m.games, 1)
	if m.groups < 2 {
		return around(mean, math.Inf(1))
	}
	residuals := max(0, m.sumSq-2*mean*m.gamesXSum+mean*mean*m.gamesSq)
	return around(mean, studentT(m.groups-1)*math.Sqrt(residuals*m.groups/(m.groups-1))/m.games)
}

// studentT is the 97.5th percentile of Student's distribution: tabled, then by Fisher's series.
func studentT(freedom float64) float64 {
	if few := [...]float64{12.7062, 4.3027, 3.1824, 2.7764, 2.5706}; int(freedom) <= len(few) {
		return few[int(freedom)-1]
	}
	const zz = z * z
	const first, second, third = z * (zz + 1) / 4, z * ((5*zz+16)*zz + 3) / 96, z * (((3*zz+19)*zz+17)*zz - 15) / 384
	return z + (first+(second+third/freedom)/freedom)/freedom
}
