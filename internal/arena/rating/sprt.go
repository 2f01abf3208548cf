package rating

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Model is the scale on which an SPRT's hypotheses are stated.
type Model string

// The models.
const (
	Normalised Model = "normalised"
	Logistic   Model = "logistic"
	// Margin states them in cells a game. It tells strong players apart where Red wins nearly every game.
	Margin Model = "margin"
)

// Unit is what the model's hypotheses are counted in.
func (m Model) Unit() string {
	if m == Margin {
		return "cells a game"
	}
	return string(m) + " Elo"
}

// Duel is the finished pairs between two players, from the first one's view.
type Duel struct {
	Points  Pairs
	Margins Margins
}

// Verdict is what an SPRT has found.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = "undecided"
	AcceptH0  Verdict = "H0"
	AcceptH1  Verdict = "H1"
)

// SPRT tests whether a player's lead is Elo0 (H0) or Elo1 (H1), in the model's unit.
// Alpha is the chance of accepting H1 wrongly, and Beta that of accepting H0 wrongly.
type SPRT struct {
	Elo0  float64 `json:"elo0"`
	Elo1  float64 `json:"elo1"`
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
	Model Model   `json:"model"`
}

// ParseSPRT reads LEAD0,LEAD1[,ALPHA,BETA]. The error rates default to 0.05, and the model to Normalised.
func ParseSPRT(text string, model Model) (*SPRT, error) {
	if model != Logistic && model != Margin {
		model = Normalised
	}
	test := &SPRT{Alpha: 0.05, Beta: 0.05, Model: model}
	words, fields := strings.Split(text, ","), []*float64{&test.Elo0, &test.Elo1, &test.Alpha, &test.Beta}
	if len(words) != 2 && len(words) != len(fields) {
		return nil, fmt.Errorf("%.80q is not two leads, as in 0,10, "+
			"or those and two error rates, as in 0,10,0.05,0.05", text)
	}
	for i, word := range words {
		var err error
		if *fields[i], err = strconv.ParseFloat(strings.TrimSpace(word), 64); err != nil {
			return nil, fmt.Errorf("%.80q is not a number", word)
		}
	}
	return test, nil
}

// SPRTResult is the log-likelihood ratio, and the limits at which the test stops.
type SPRTResult struct {
	LLR     float64 `json:"llr"`
	Lower   float64 `json:"lower"`
	Upper   float64 `json:"upper"`
	Verdict Verdict `json:"verdict"`
}

// Beyond these a hypothesis has no distribution over five outcomes, or no useful one.
const (
	maxNormalisedElo = 200
	maxLogisticElo   = 1000
)

// maxCells is the largest board.
const maxCells = 64

// Validate says what is wrong with the test's settings, if anything is.
func (t SPRT) Validate() error {
	limit := map[Model]float64{Normalised: maxNormalisedElo, Logistic: maxLogisticElo, Margin: maxCells}[t.Model]
	inRange := math.Abs(t.Elo0) <= limit && math.Abs(t.Elo1) <= limit
	sound := t.Alpha > 0 && t.Beta > 0 && t.Alpha+t.Beta < 1
	switch {
	case !inRange:
		return fmt.Errorf("the SPRT's two leads must be between %g and %g %s", -limit, limit, t.Model.Unit())
	case t.Elo0 >= t.Elo1:
		return fmt.Errorf("the SPRT's first lead (%g) must be below its second (%g)", t.Elo0, t.Elo1)
	case !sound:
		return errors.New("the SPRT's alpha and beta must be above 0 and add up to less than 1, such as 0.05 each")
	}
	return nil
}

// Test judges the pairs so far. The settings must be valid.
func (t SPRT) Test(duel Duel) SPRTResult {
	r := SPRTResult{t.llr(duel), math.Log(t.Beta / (1 - t.Alpha)), math.Log((1 - t.Beta) / t.Alpha), Undecided}
	if r.LLR <= r.Lower {
		r.Verdict = AcceptH0
	} else if r.LLR >= r.Upper {
		r.Verdict = AcceptH1
	}
	return r
}

func (t SPRT) llr(duel Duel) float64 {
	if t.Model == Margin {
		return duel.Margins.llr(t.Elo0, t.Elo1)
	}
	pairs := duel.Points
	if pairs.Count() == 0 {
		return 0
	}
	const unseenCount = 0.001 // keeps every outcome possible
	var seen distribution
	total := 0.0
	for i, count := range pairs {
		seen[i] = max(float64(count), unseenCount)
		total += seen[i]
	}
	for i := range seen {
		seen[i] /= total
	}
	likeliest := likeliestNormalised
	if t.Model == Logistic {
		likeliest = likeliestLogistic
	}
	h0, h1 := likeliest(seen, t.Elo0), likeliest(seen, t.Elo1)
	llr := 0.0
	for i := range seen {
		llr += total * seen[i] * math.Log(h1[i]/h0[i])
	}
	return llr
}

func likeliestLogistic(seen distribution, elo float64) distribution {
	var phi distribution
	for i := range phi {
		phi[i] = scoreOf(i) - expectedScore(elo)
	}
	p, _ := tilt(seen, phi) // the expected score lies between the extremes, so there is one
	return p
}

func likeliestNormalised(seen distribution, elo float64) distribution {
	const rounds, settled = 100, 1e-12
	t := math.Sqrt2 * elo / normalisedScale
	p := distribution{0.2, 0.2, 0.2, 0.2, 0.2}
	for range rounds {
		mean, variance := p.moments()
		var phi distribution
		for i := range phi {
			off := scoreOf(i) - mean
			phi[i] = scoreOf(i) - 0.5 - t*math.Sqrt(variance)*(1+off*off/variance)/2
		}
		next, ok := tilt(seen, phi)
		if !ok {
			break
		}
		change := 0.0
		for i := range p {
			change = max(change, math.Abs(next[i]-p[i]))
		}
		if p = next; change < settled {
			break
		}
	}
	return p
}

// tilt is the distribution under which phi averages 0 and what was seen is most
// likely. There is none unless phi takes both signs.
func tilt(seen, phi distribution) (p distribution, ok bool) {
	least, most := slices.Min(phi[:]), slices.Max(phi[:])
	if least >= 0 || most <= 0 {
		return seen, false
	}
	// Between these poles the average falls steadily from +∞ to -∞.
	low, high := -1/most, -1/least
	const halvings = 64
	for range halvings {
		theta, average := (low+high)/2, 0.0
		for i := range p {
			p[i] = seen[i] / (1 + theta*phi[i])
			average += p[i] * phi[i]
		}
		if average > 0 {
			low = theta
		} else {
			high = theta
		}
	}
	return p, true
}
