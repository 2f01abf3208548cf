//go:build goexperiment.simd && go1.27 && (arm64 || wasm) && !purego

package train

import (
	"simd/archsimd"
	"unsafe"

	"example.com/foothold/eval/network"
)

type four = archsimd.Float32x4

func (r *row) fours() *[network.Width / 4][4]float32 {
	return (*[network.Width / 4][4]float32)(unsafe.Pointer(r))
}

func (r *row) at(i int) four { return archsimd.LoadFloat32x4Array(&r.fours()[i]) }

func (r *row) put(i int, value four) { value.StoreArray(&r.fours()[i]) }

func (r *row) addScaled(other *row, weight four) {
	for i := range r.fours() {
		r.put(i, r.at(i).Add(weight.Mul(other.at(i))))
	}
}

func gather(rows []row, terms []term, vector *row) {
	for _, t := range terms {
		vector.addScaled(&rows[t.index], archsimd.BroadcastFloat32x4(t.weight))
	}
}

func scatter(rows []row, terms []term, vector *row) {
	for _, t := range terms {
		rows[t.index].addScaled(vector, archsimd.BroadcastFloat32x4(t.weight))
	}
}

func dots(rows []row, terms []term, vector *row) {
	for t := range terms {
		var low, high four
		r := &rows[terms[t].index]
		for i := 0; i < len(r.fours()); i += 2 {
			low, high = low.Add(r.at(i).Mul(vector.at(i))), high.Add(r.at(i+1).Mul(vector.at(i+1)))
		}
		sum := low.Add(high)
		terms[t].weight = (sum.GetElem(0) + sum.GetElem(1)) + (sum.GetElem(2) + sum.GetElem(3))
	}
}

func every(value float32) four { return archsimd.BroadcastFloat32x4(value) }

func adam(weights, gradients, means, squares []row, s *adamStep) {
	beta1, oneMinusBeta1 := every(s.beta1), every(s.oneMinusBeta1)
	beta2, oneMinusBeta2 := every(s.beta2), every(s.oneMinusBeta2)
	rate, keepWeight, epsilon, floor := every(s.rate), every(s.keepWeight), every(s.epsilon), every(s.floor)
	for r := range weights {
		for i := range weights[r].fours() {
			gradient := gradients[r].at(i).Add(floor)
			mean := beta1.Mul(means[r].at(i)).Add(oneMinusBeta1.Mul(gradient))
			square := beta2.Mul(squares[r].at(i)).Add(oneMinusBeta2.Mul(gradient.Mul(gradient)))
			weights[r].put(i, keepWeight.Mul(weights[r].at(i)).Sub(rate.Mul(mean).Div(square.Sqrt().Add(epsilon))))
			gradients[r].put(i, four{})
			means[r].put(i, mean)
			squares[r].put(i, square)
		}
	}
}
