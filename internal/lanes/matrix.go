package lanes

import "math"

// Matrix is the weights of sixteen units for each input, for plain Go.
// A word holds two weights, so that one multiplication serves two units.
type Matrix struct {
	rows [2][256][4]int64
	// While the inputs' sizes add up to no more than room, half a word holds a unit's sum.
	room int
}

// NewMatrix takes up to 256 inputs.
func NewMatrix(inputs int, weight func(input, unit int) int16) *Matrix {
	m, largest := new(Matrix), 1
	for input := range inputs {
		for unit := range 16 {
			w := int(weight(input, unit))
			m.rows[unit/8][input][unit/2%4] += int64(w) << (unit % 2 * 32)
			largest = max(largest, w, -w)
		}
	}
	m.room = math.MaxInt32 / largest
	return m
}

// Term is an input that is not zero.
type Term int32

// Index is the input's place.
func (t Term) Index() uint8 { return uint8(t) }

// Value is the input.
func (t Term) Value() int32 { return int32(t >> 8) }

// Terms lists the inputs that are not zero, in a buffer with room for all.
func Terms(inputs []int16, buffer []Term) []Term {
	count := 0
	for i, input := range inputs {
		buffer[count] = Term(input)<<8 | Term(i)
		count += int(-uint32(uint16(input)) >> 31)
	}
	return buffer[:count]
}

// AddTo adds each term, times its weights, to the units' sums. They wrap around.
func (m *Matrix) AddTo(sums *[16]int32, terms []Term) {
	for len(terms) > 0 {
		count := 0
		for size := 0; count < len(terms); count++ {
			size += int(max(terms[count].Value(), -terms[count].Value()))
			if size > m.room {
				break
			}
		}
		addEight((*[8]int32)(sums[:]), &m.rows[0], terms[:count])
		addEight((*[8]int32)(sums[8:]), &m.rows[1], terms[:count])
		terms = terms[count:]
	}
}

// addEight takes as many units as there are registers for on amd64.
func addEight(sums *[8]int32, rows *[256][4]int64, terms []Term) {
	var s0, s1, s2, s3 int64
	for _, term := range terms {
		value, w := int64(term)>>8, &rows[uint8(term)]
		s0, s1, s2, s3 = s0+value*w[0], s1+value*w[1], s2+value*w[2], s3+value*w[3]
	}
	for i, sum := range [...]int64{s0, s1, s2, s3} {
		sums[2*i] += int32(sum)
		sums[2*i+1] += int32((sum + 1<<31) >> 32)
	}
}
