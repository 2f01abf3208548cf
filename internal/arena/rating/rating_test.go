package rating

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if off := math.Abs(got - want); off > tolerance || math.IsNaN(off) {
		t.Errorf("%s = %v, want %v within %v", what, got, want, tolerance)
	}
}

func withinPercent(t *testing.T, what string, got, want float64) {
	t.Helper()
	near(t, what, got, want, math.Abs(want)/100)
}

// The figures are those that fastchess's tests expect.
func TestEloMatchesPublishedFigures(t *testing.T) {
	for _, c := range []struct {
		pairs                       Pairs
		elo, spread, nElo, nEloSpan float64
	}{
		{Pairs{34, 54, 63, 64, 75}, 55.58, 27.65, 57.94, 28.28},
		{Pairs{332, 433, 498, 333, 334}, -8.64, 10.33, -9.17, 10.96},
	} {
		normalised, _ := c.pairs.NormalisedElo()
		withinPercent(t, "Elo", c.pairs.Elo().Value, c.elo)
		withinPercent(t, "Elo's error", c.pairs.Elo().Spread(), c.spread)
		withinPercent(t, "normalised Elo", normalised.Value, c.nElo)
		withinPercent(t, "normalised Elo's error", normalised.Spread(), c.nEloSpan)
		withinPercent(t, "the opponent's Elo", c.pairs.Reversed().Elo().Value, -c.elo)
	}
	withinPercent(t, "LOS", Pairs{332, 433, 498, 333, 334}.LOS(), 0.0505)
}

func TestSPRTMatchesPublishedFigures(t *testing.T) {
	for _, c := range []struct {
		pairs   Pairs
		test    SPRT
		llr     float64
		verdict Verdict
	}{
		{Pairs{365, 16618, 36229, 16974, 390}, SPRT{0, 2, 0.05, 0.05, Normalised}, 2.25, Undecided},
		{Pairs{0, 0, 0, 0, 5550}, SPRT{0, 5, 0.05, 0.05, Normalised}, 111.82, AcceptH1},
		{Pairs{223, 9863, 21279, 10037, 246}, SPRT{0.5, 2.5, 0.05, 0.05, Logistic}, -3.07, AcceptH0},
	} {
		got := c.test.Test(Duel{Points: c.pairs})
		withinPercent(t, "LLR", got.LLR, c.llr)
		near(t, "upper limit", got.Upper, math.Log(19), 1e-9)
		near(t, "lower limit", got.Lower, -math.Log(19), 1e-9)
		if got.Verdict != c.verdict {
			t.Errorf("%v: verdict %v, want %v", c.pairs, got.Verdict, c.verdict)
		}
	}
}

func TestSPRTEndsOnALopsidedMatch(t *testing.T) {
	pairs := Pairs{144, 3, 1, 0, 0}
	if got := (SPRT{0, 5, 0.05, 0.05, Normalised}).Test(Duel{Points: pairs}); got.Verdict != AcceptH0 {
		t.Errorf("%+v, want H0", got)
	}
	// A lost pair is at most as likely as 1 minus the expected score.
	want := 148 * math.Log((1-expectedScore(5))/0.5)
	withinPercent(t, "logistic LLR", SPRT{0, 5, 0.05, 0.05, Logistic}.Test(Duel{Points: pairs}).LLR, want)
}

func TestEveryFigureIsFiniteOnExtremeCounts(t *testing.T) {
	counts := []int{0, 1, 5000}
	tests := []SPRT{{0, 5, 0.05, 0.05, Normalised}, {-200, 200, 0.05, 0.05, Normalised}, {-1000, 1000, 0.05, 0.05, Logistic}}
	for code := range 243 {
		var pairs Pairs
		for i := range pairs {
			pairs[i], code = counts[code%3], code/3
		}
		elo := pairs.Elo()
		if ordered := elo.Low < elo.Value && elo.Value < elo.High; !ordered {
			t.Errorf("%v: Elo %+v", pairs, elo)
		}
		near(t, "the two sides' LOS", pairs.LOS()+pairs.Reversed().LOS(), 1, 1e-9)
		for _, test := range tests {
			llr := test.Test(Duel{Points: pairs}).LLR
			if math.IsNaN(llr) || math.IsInf(llr, 0) || test.Elo0 == -test.Elo1 && llr*elo.Value < -1e-6 {
				t.Errorf("%v under %+v: LLR %v with Elo %v", pairs, test, llr, elo.Value)
			}
		}
	}
}

func TestACleanSweepHasOneLimit(t *testing.T) {
	sweep := Pairs{0, 0, 0, 0, 3}
	for got, want := range map[string]string{
		sweep.Elo().Text(0):                 "+446 (at least -94)",
		sweep.Reversed().Elo().Text(0):      "-446 (at most +94)",
		Pairs{0, 0, 50, 0, 0}.Elo().Text(0): "0 ± 20",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if text, err := json.Marshal(sweep.Elo()); err != nil || !strings.HasSuffix(string(text), `"high":null}`) {
		t.Errorf("JSON %s, %v", text, err)
	}
}

func TestValidateNamesTheFault(t *testing.T) {
	for want, test := range map[string]SPRT{
		"below its second": {5, 5, 0.05, 0.05, Normalised},
		"between -200":     {0, math.NaN(), 0.05, 0.05, Normalised},
		"alpha and beta":   {0, 5, 0, 0.05, Logistic},
	} {
		if err := test.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want %q", test, err, want)
		}
	}
	if err := (SPRT{0, 500, 0.05, 0.1, Logistic}).Validate(); err != nil {
		t.Error(err)
	}
}

func TestMeanTreatsAPairAsOneObservation(t *testing.T) {
	var mean Mean
	for _, perGame := range []int{2, 4, 4, 4, 5, 5, 7, 9} {
		mean.Add(2*perGame, 2)
	}
	near(t, "mean", mean.Estimate().Value, 5, 1e-9)
	near(t, "error", mean.Estimate().Spread(), 2.3646*math.Sqrt(32.0/7/8), 1e-3)
}

func TestShareIsWilsons(t *testing.T) {
	near(t, "low", Share(81, 263).Low, 0.2553, 1e-4)
	near(t, "high", Share(81, 263).High, 0.3662, 1e-4)
	near(t, "high of none", Share(0, 20).High, 0.1611, 1e-4)
}

func TestFitOfTwoPlayersIsTheLogisticFormula(t *testing.T) {
	got := Fit(2, []Meeting{{0, 1, 4000, 3000}}, 1)
	near(t, "rating", got[0].Value, 400*math.Log10(3), 0.05)
	near(t, "error", got[0].Spread(), z*eloPerNat/math.Sqrt(4000*0.75*0.25), 0.05)
	if got[1] != (Estimate{}) {
		t.Errorf("the anchor is %+v", got[1])
	}
}

func TestFitKeepsAPerfectScoreFinite(t *testing.T) {
	got := Fit(4, []Meeting{{0, 1, 100000, 100000}, {1, 2, 6, 6}}, MeanAnchor)
	near(t, "sum", got[0].Value+got[1].Value+got[2].Value+got[3].Value, 0, 1e-6)
	if sound := got[0].Value > got[1].Value && got[1].Value > got[2].Value && got[0].High < 5000; !sound {
		t.Errorf("ratings %+v", got)
	}
}

func TestFitIntervalsCoverTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	truth := []float64{-300, -120, -30, 50, 150, 250}
	const tournaments, games = 200, 30
	covered := 0
	for range tournaments {
		var meetings []Meeting
		for a := range truth {
			for b := range a {
				m := Meeting{A: a, B: b, Games: games}
				for range games {
					if random.Float64() < expectedScore(truth[a]-truth[b]) {
						m.Points++
					}
				}
				meetings = append(meetings, m)
			}
		}
		for i, e := range Fit(len(truth), meetings, MeanAnchor) {
			if e.Low < truth[i] && truth[i] < e.High {
				covered++
			}
		}
	}
	near(t, "coverage", float64(covered)/float64(tournaments*len(truth)), 0.95, 0.02)
}
