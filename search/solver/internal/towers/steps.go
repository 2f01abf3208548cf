package towers

import (
	"bufio"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"

	"example.com/foothold/position"
)

// step is a position of a certificate, with the defender to move. It is written once its reasons are.
type step struct {
	prover, defender bitboard
	answers          []answer
	// unanswered is the defences that are left to the images of the answers.
	unanswered bitboard
	// unwritten counts the steps that the answers wait for.
	unwritten atomic.Int32
	// backs is the parent's answer that this step is the reason for.
	parent *step
	backs  *answer
}

// answer is a move of the prover's, which refutes the defences in its zone.
type answer struct {
	move position.Move
	zone bitboard
	// step is the number of its reason, or 0 for a rush. covers is the defender's towers there.
	step   int32
	covers bitboard
}

func (a answer) appendTo(line []byte) []byte {
	line = append(line, a.move.String()...)
	if a.step != 0 {
		line = strconv.AppendInt(append(line, ':'), int64(a.step), 10)
	}
	return line
}

// stepWriter numbers and writes the steps of one claim, and finds them again. All the workers use it at once.
type stepWriter struct {
	rules rules
	// mutex keeps the numbers in the order of the lines.
	mutex sync.Mutex
	out   *bufio.Writer
	count int32
	index [1 << 8]stepIndex
}

// stepIndex holds some of the written steps, in a chain for each set of the prover's towers.
type stepIndex struct {
	mutex sync.Mutex
	// newest and older are places in steps, from 1.
	newest map[bitboard]int32
	steps  []writtenStep
	_      [24]byte // Each has a cache line to itself.
}

type writtenStep struct {
	defender      bitboard
	number, older int32
}

func (x *stepWriter) indexOf(prover bitboard) *stepIndex { return &x.index[hashOf(prover, 0)>>56] }

// find is a written step that covers a position.
func (x *stepWriter) find(prover, defender bitboard) (writtenStep, bool) {
	index := x.indexOf(prover)
	index.mutex.Lock()
	defer index.mutex.Unlock()
	for at := index.newest[prover]; at != 0; at = index.steps[at-1].older {
		if known := index.steps[at-1]; defender&^known.defender == 0 {
			return known, true
		}
	}
	return writtenStep{}, false
}

// add writes the line of a step or a mirror.
func (x *stepWriter) add(line []byte, prover, defender bitboard) (writtenStep, error) {
	x.mutex.Lock()
	_, err := x.out.Write(line)
	x.count++
	written := writtenStep{defender: defender, number: x.count}
	x.mutex.Unlock()

	index := x.indexOf(prover)
	index.mutex.Lock()
	defer index.mutex.Unlock()
	if index.newest == nil {
		index.newest = map[bitboard]int32{}
	}
	written.older = index.newest[prover]
	index.steps = append(index.steps, written)
	index.newest[prover] = int32(len(index.steps))
	return written, err
}

// write writes a step whose reasons are written.
func (x *stepWriter) write(s *step) error {
	p := x.rules.WithPieces(s.defender, s.prover)
	for turn := position.Symmetry(1); s.unanswered != 0; turn++ {
		for _, a := range s.answers {
			if keeps(turn, p) && turn.Of(a.zone, p.Size())&s.unanswered != 0 {
				image := x.mirror(s.prover, a, turn)
				s.answers = append(s.answers, image)
				s.unanswered &^= image.zone
			}
		}
	}
	line := append(make([]byte, 0, 128), "step "...)
	line = append(strconv.AppendUint(line, uint64(s.prover), 16), ' ')
	line = strconv.AppendUint(line, uint64(s.defender), 16)
	for _, a := range s.answers {
		line = a.appendTo(append(line, ' '))
	}
	written, err := x.add(append(line, '\n'), s.prover, s.defender)
	if err != nil {
		return err
	}
	return x.settle(s, written)
}

// settle gives a step's parent its reason, and writes the parent if that was the last.
func (x *stepWriter) settle(s *step, reason writtenStep) error {
	s.backs.step, s.backs.covers = reason.number, reason.defender
	isStart := s.parent.parent == nil
	if s.parent.unwritten.Add(-1) > 0 || isStart {
		return nil
	}
	return x.write(s.parent)
}

// mirror is the image of an answer under a symmetry that keeps the position.
func (x *stepWriter) mirror(prover bitboard, a answer, turn position.Symmetry) answer {
	size := x.rules.Size()
	image := answer{move: a.move, zone: turn.Of(a.zone, size), covers: turn.Of(a.covers, size)}
	if a.move != position.Pass {
		image.move = turn.Of(a.move.Bit(), size).First()
	}
	if a.step != 0 {
		line := fmt.Appendf(nil, "mirror %d %d\n", a.step, turn)
		written, _ := x.add(line, prover|image.move.Bit(), image.covers) // The step's own line then fails too.
		image.step = written.number
	}
	return image
}
