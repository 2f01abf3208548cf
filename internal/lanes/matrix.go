package lanes

import "math"

// Matrix is the weights of sixteen units for each input, for plain Go.
// A word holds two weights, so that one multiplication serves two units.
type Matrix struct {
	rows [256][8]int64
	// While the inputs' sizes add up to no more than room, half a word holds a unit's sum.
	room int
}

// NewMatrix takes up to 256 inputs.
func NewMatrix(inputs int, weight func(input, unit int) int16) *Matrix {
	m, largest := new(Matrix), 1
	for input := range inputs {
		for unit := range 16 {
			w := int(weight(input, unit))
			m.rows[input][unit/2] += int64(w) << (unit % 2 * 32)
			largest = max(largest, w, -w)
		}
	}
	m.room = math.MaxInt32 / largest
	return m
}

// Term is an input that is not zero.
type Term struct {
	Index uint8
	Value int16
}

// Terms lists the inputs that are not zero, in a buffer with room for all.
func Terms(inputs []int16, buffer []Term) []Term {
	count := 0
	for i, input := range inputs {
		buffer[count] = Term{uint8(i), input}
		count += int(-uint32(uint16(input)) >> 31)
	}
	return buffer[:count]
}

// AddTo adds each term, times its weights, to the units' sums. They wrap around.
func (m *Matrix) AddTo(sums *[16]int32, terms []Term) {
	for len(terms) > 0 {
		count := 0
		for size := 0; count < len(terms); count++ {
			size += max(int(terms[count].Value), -int(terms[count].Value))
			if size > m.room {
				break
			}
		}
		m.add(sums, terms[:count])
		terms = terms[count:]
	}
}

func (m *Matrix) add(sums *[16]int32, terms []Term) {
	var s0, s1, s2, s3, s4, s5, s6, s7 int64
	for _, term := range terms {
		value, w := int64(term.Value), &m.rows[term.Index]
		s0 += value * w[0]
		s1 += value * w[1]
		s2 += value * w[2]
		s3 += value * w[3]
		s4 += value * w[4]
		s5 += value * w[5]
		s6 += value * w[6]
		s7 += value * w[7]
	}
	for i, sum := range [...]int64{s0, s1, s2, s3, s4, s5, s6, s7} {
		sums[2*i] += int32(sum)
		sums[2*i+1] += int32((sum + 1<<31) >> 32)
	}
}
