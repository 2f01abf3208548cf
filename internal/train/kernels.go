package train

import (
	"math"

	"example.com/foothold/eval/network"
)

// The conversions to float32 below forbid fused multiply-adds, so that every
// processor rounds alike and a seed gives the same weights everywhere.

// row is one of the network's rows, before it is rounded to whole numbers.
type row [network.Width]float32

// term is a row's index, and a number that goes with it.
type term struct {
	index  int32
	weight float32
}

// portableGather adds each term's row, times its weight, to the vector.
func portableGather(rows []row, terms []term, vector *row) {
	for _, t := range terms {
		for i, value := range &rows[t.index] {
			vector[i] += float32(t.weight * value)
		}
	}
}

// portableScatter adds the vector, times each term's weight, to the term's row.
func portableScatter(rows []row, terms []term, vector *row) {
	for _, t := range terms {
		target := &rows[t.index]
		for i, value := range vector {
			target[i] += float32(t.weight * value)
		}
	}
}

// portableDots sets each term's weight to the dot product of its row and the vector.
func portableDots(rows []row, terms []term, vector *row) {
	for t := range terms {
		var lanes [8]float32
		for i, value := range &rows[terms[t].index] {
			lanes[i%len(lanes)] += float32(value * vector[i])
		}
		terms[t].weight = ((lanes[0] + lanes[4]) + (lanes[1] + lanes[5])) + ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7]))
	}
}

// adamStep is the constants of one step of AdamW. The assembly knows their order.
type adamStep struct {
	beta1, oneMinusBeta1, beta2, oneMinusBeta2 float32
	rate, keepWeight, epsilon                  float32
	// floor is added to every gradient, to keep idle averages out of the slow subnormal range.
	floor float32
}

// portableAdam moves the weights against their gradients, and zeroes the gradients.
func portableAdam(weights, gradients, means, squares []row, s *adamStep) {
	for r := range weights {
		for i, gradient := range &gradients[r] {
			gradient += s.floor
			mean := float32(s.beta1*means[r][i]) + float32(s.oneMinusBeta1*gradient)
			square := float32(s.beta2*squares[r][i]) + float32(s.oneMinusBeta2*float32(gradient*gradient))
			change := float32(s.rate*mean) / (float32(math.Sqrt(float64(square))) + s.epsilon)
			weights[r][i] = float32(s.keepWeight*weights[r][i]) - change
			gradients[r][i], means[r][i], squares[r][i] = 0, mean, square
		}
	}
}
