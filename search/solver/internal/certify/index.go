package certify

import "sync"

// Index finds written steps again. It keeps a value for each, in a chain for each key. All the workers use it at once.
type Index[Value any] [1 << 8]indexPart[Value]

// partSteps bounds an index's memory, at under 2 GiB. A full part starts afresh, which only makes the proof longer.
const partSteps = 1 << 17

type indexPart[Value any] struct {
	mutex sync.Mutex
	// newest and older are places in steps, from 1.
	newest map[uint64]int32
	steps  []written[Value]
	_      [24]byte // Each has a cache line to itself.
}

type written[Value any] struct {
	value         Value
	number, older int32
}

func (x *Index[Value]) partOf(key uint64) *indexPart[Value] { return &x[key*0x9e3779b97f4a7c15>>56] }

// Find is the newest step under a key whose value fits. The number is 0 if there is none.
func (x *Index[Value]) Find(key uint64, fits func(Value) bool) (value Value, number int32) {
	part := x.partOf(key)
	part.mutex.Lock()
	defer part.mutex.Unlock()
	for at := part.newest[key]; at != 0; at = part.steps[at-1].older {
		known := &part.steps[at-1]
		if fits(known.value) {
			return known.value, known.number
		}
	}
	return value, 0
}

// Add keeps a step that has been written.
func (x *Index[Value]) Add(key uint64, value Value, number int32) {
	part := x.partOf(key)
	part.mutex.Lock()
	defer part.mutex.Unlock()
	if part.newest == nil {
		part.newest = map[uint64]int32{}
	}
	if len(part.steps) == partSteps {
		part.steps = part.steps[:0]
		clear(part.newest)
	}
	part.steps = append(part.steps, written[Value]{value, number, part.newest[key]})
	part.newest[key] = int32(len(part.steps))
}
