package rating

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func marginTest(cells0, cells1 float64, totals ...int) SPRTResult {
	var duel Duel
	for _, total := range totals {
		duel.Margins.Add(total)
	}
	return SPRT{cells0, cells1, 0.05, 0.05, Margin}.Test(duel)
}

func times(count, total int) []int { return slices.Repeat([]int{total}, count) }

func TestTheMarginModelDecidesOnlyOnEvidence(t *testing.T) {
	level := slices.Repeat([]int{-4, 0, 4, 2}, 10)
	for name, c := range map[string]struct {
		cells1 float64
		totals []int
		want   Verdict
	}{
		"36-9-5 by the least margins":  {0.5, slices.Concat(times(36, 2), times(9, 0), times(5, -2)), AcceptH1},
		"36-5-9 by the least margins":  {0.5, slices.Concat(times(36, 2), times(5, 0), times(9, -2)), AcceptH1},
		"36-9-5 by usual margins":      {1, slices.Concat(times(18, 2), times(18, 8), times(9, 0), times(5, -4)), AcceptH1},
		"no pairs":                     {1, nil, Undecided},
		"two pairs at H1":              {10, times(2, 20), Undecided},
		"a run at H1":                  {1, times(15, 2), Undecided},
		"a run of ties":                {1, times(15, 0), Undecided},
		"a player against itself":      {1, times(30, 0), AcceptH0},
		"a forfeit at once":            {1, []int{128}, Undecided},
		"a level match":                {0.5, level, Undecided},
		"a level match, and a gift":    {0.5, slices.Concat(level, []int{64}), Undecided},
		"a level match, and a forfeit": {0.5, slices.Concat(level, []int{-64}), Undecided},
	} {
		if got := marginTest(0, c.cells1, c.totals...); got.Verdict != c.want {
			t.Errorf("%s: got %+v, want %v", name, got, c.want)
		}
	}
	// Margins of 3 and -1: (64 + 9 + 1) / (64 + 4 + 4), trusted by 2/12.
	near(t, "the LLR", marginTest(0, 1, 6, -2).LLR, math.Log(74.0/72)/6, 1e-12)
}

// even rounds to an even number without bias. A pair's total is even in Çotanak.
func even(random *rand.Rand, x float64) int { return 2 * int(math.Floor(x/2+random.Float64())) }

func TestTheMarginModelKeepsItsErrorRates(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates 84,000 matches")
	}
	// Each is a pair's two margins added, where one game's mean is the lead.
	type source func(r *rand.Rand, lead float64) int
	normal := func(spread float64) source {
		return func(r *rand.Rand, lead float64) int { return even(r, 2*(lead+spread*r.NormFloat64())) }
	}
	mostlyTied := func(r *rand.Rand, lead float64) int {
		if r.IntN(4) > 0 {
			return 0
		}
		return normal(3)(r, 4*lead)
	}
	blunders := func(r *rand.Rand, lead float64) int { return even(r, 2*lead+6*(1-r.ExpFloat64())) }
	forfeits := func(r *rand.Rand, lead float64) int {
		return normal(3)(r, lead) + map[int]int{0: 49, 1: -49}[r.IntN(50)]
	}
	ownForfeits := func(r *rand.Rand, lead float64) int {
		if r.IntN(100) == 0 {
			return normal(3)(r, lead+0.25) - 50
		}
		return normal(3)(r, lead+0.25)
	}
	// The rate asked for, and the one that the manual gives for skewed margins, each with two standard errors.
	const matches, asked, skewed = 2000, 0.06, 0.092
	for name, c := range map[string]struct {
		pair source
		most float64
	}{
		"close players": {normal(1), asked}, "usual players": {normal(3), asked}, "wild players": {normal(10), asked},
		"forfeits": {forfeits, asked}, "mostly ties": {mostlyTied, skewed},
		"one side's blunders": {blunders, skewed}, "one side's forfeits": {ownForfeits, skewed},
	} {
		for _, cells := range [][2]float64{{0, 0.5}, {-1, 0}, {0, 4}} {
			test, random := SPRT{cells[0], cells[1], 0.05, 0.05, Margin}, rand.New(rand.NewPCG(1, 2))
			for truth, wrong := range []Verdict{AcceptH1, AcceptH0} {
				errors := 0
				for range matches {
					var duel Duel
					for test.Test(duel).Verdict == Undecided {
						duel.Margins.Add(c.pair(random, cells[truth]))
					}
					if test.Test(duel).Verdict == wrong {
						errors++
					}
				}
				rate := float64(errors) / matches
				t.Logf("%s, bounds %v: %v wrongly in %.3f", name, cells, wrong, rate)
				if rate > c.most {
					t.Errorf("%s, bounds %v: %v is accepted wrongly in %.3f of the matches", name, cells, wrong, rate)
				}
			}
		}
	}
}
