package rating

import (
	"math"
	"slices"
)

// Meeting is all the games between players A and B, of which A won Points.
type Meeting struct {
	A, B   int
	Games  int
	Points float64
}

const (
	// MeanAnchor puts the mean rating at 0, in place of one player's.
	MeanAnchor = -1
	// MaxPlayers is the most that [Fit] should be given: its work grows with their cube.
	MaxPlayers = 1000

	eloPerNat = 400 / math.Ln10
	// priorElo is the prior's standard deviation: wide enough that a few games
	// outweigh it, and yet it keeps a perfect score finite.
	priorElo       = 1000
	priorPrecision = eloPerNat * eloPerNat / (priorElo * priorElo)
)

// Fit gives players 0 to n-1 their Bradley–Terry ratings in Elo, a draw being
// half a win. Each rating and interval is of the difference from the anchor.
func Fit(n int, meetings []Meeting, anchor int) []Estimate {
	if n == 0 {
		return nil
	}
	strengths, curvature := maximise(n, meetings)
	origin := make([]float64, n) // the weights of the players that make up 0
	for i := range origin {
		switch anchor {
		case MeanAnchor:
			origin[i] = 1 / float64(n)
		case i:
			origin[i] = 1
		}
	}
	ratings := make([]Estimate, n)
	for i := range ratings {
		contrast := make([]float64, n)
		for j, weight := range origin {
			contrast[j] = -weight
		}
		contrast[i]++
		difference := dot(contrast, strengths)
		curvature.forward(contrast)
		ratings[i] = around(eloPerNat*difference, z*eloPerNat*math.Sqrt(dot(contrast, contrast)))
	}
	return ratings
}

// maximise climbs the posterior by Newton's method. It is concave, so halving a step until it gains is enough.
func maximise(n int, meetings []Meeting) (strengths []float64, curvature cholesky) {
	const rounds, settled = 100, 1e-6
	strengths = make([]float64, n)
	for range rounds {
		step, hessian := derivatives(strengths, meetings)
		curvature = factorise(hessian)
		curvature.forward(step)
		curvature.backward(step)
		before, moved := logPosterior(strengths, meetings), false
		for scale := 1.0; !moved && scale*math.Sqrt(dot(step, step)) > settled; scale /= 2 {
			next := slices.Clone(strengths)
			for i := range next {
				next[i] += scale * step[i]
			}
			if moved = logPosterior(next, meetings) > before; moved {
				strengths = next
			}
		}
		if !moved {
			break
		}
	}
	return strengths, curvature
}

func logPosterior(strengths []float64, meetings []Meeting) float64 {
	sum := -priorPrecision * dot(strengths, strengths) / 2
	for _, m := range meetings {
		lead := strengths[m.A] - strengths[m.B]
		sum += m.Points*lead - float64(m.Games)*(max(lead, 0)+math.Log1p(math.Exp(-math.Abs(lead))))
	}
	return sum
}

// derivatives gives the gradient, and the lower triangle of minus the Hessian.
func derivatives(strengths []float64, meetings []Meeting) (gradient []float64, hessian [][]float64) {
	for i, strength := range strengths {
		gradient = append(gradient, -priorPrecision*strength)
		hessian = append(hessian, append(make([]float64, i, i+1), priorPrecision))
	}
	for _, m := range meetings {
		expected := expectedScore(eloPerNat * (strengths[m.A] - strengths[m.B]))
		surprise, information := m.Points-float64(m.Games)*expected, float64(m.Games)*expected*(1-expected)
		gradient[m.A] += surprise
		gradient[m.B] -= surprise
		hessian[m.A][m.A] += information
		hessian[m.B][m.B] += information
		hessian[max(m.A, m.B)][min(m.A, m.B)] -= information
	}
	return gradient, hessian
}

// cholesky is the lower triangle L of a matrix L·Lᵀ.
type cholesky [][]float64

// factorise overwrites the lower triangle of a positive definite matrix.
func factorise(matrix [][]float64) cholesky {
	for i, row := range matrix {
		cholesky(matrix[:i]).forward(row)
		row[i] = math.Sqrt(row[i] - dot(row[:i], row))
	}
	return matrix
}

// forward replaces v with L⁻¹·v.
func (l cholesky) forward(v []float64) {
	for i, row := range l {
		v[i] = (v[i] - dot(row[:i], v)) / row[i]
	}
}

// backward replaces v with L⁻ᵀ·v.
func (l cholesky) backward(v []float64) {
	for i, row := range slices.Backward(l) {
		v[i] /= row[i]
		for j := range i {
			v[j] -= row[j] * v[i]
		}
	}
}

// dot runs over the length of a.
func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}
