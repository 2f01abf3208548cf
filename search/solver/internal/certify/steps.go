package certify

import (
	"fmt"
	"math"
	"strconv"
	"sync/atomic"

	"example.com/foothold/position"
)

// Step is a position of a certificate, with the defender to move. It is written once its reasons are.
type Step struct {
	Prover, Defender position.Bitboard
	Answers          []Answer
	// Backs is the parent's answer that this step is the reason for.
	Parent *Step
	Backs  *Answer
	// Unanswered is, in Towers, the defences that are left to the images of the answers.
	Unanswered position.Bitboard
	// unwritten counts the steps that the answers wait for.
	unwritten atomic.Int32
}

// FollowsStart reports whether the step is the reason of the start itself.
func (s *Step) FollowsStart() bool { return s.Parent.Parent == nil }

// Answer is a move of the prover's.
type Answer struct {
	Move position.Move
	// Step is the number of its reason, or 0 if it needs none.
	Step int32
	// Zone is, in Towers, the defences that it refutes, and Covers the defender's towers in its reason.
	Zone, Covers position.Bitboard
}

func (a Answer) appendTo(line []byte) []byte {
	line = append(line, a.Move.String()...)
	if a.Step != 0 {
		line = strconv.AppendInt(append(line, ':'), int64(a.Step), 10)
	}
	return line
}

// WriteStep writes a step's line, and returns its number.
func (c *Claim) WriteStep(s *Step) (int32, error) {
	line := append(make([]byte, 0, 128), "step "...)
	line = append(strconv.AppendUint(line, uint64(s.Prover), 16), ' ')
	line = strconv.AppendUint(line, uint64(s.Defender), 16)
	for _, a := range s.Answers {
		line = a.appendTo(append(line, ' '))
	}
	return c.WriteLine(append(line, '\n'))
}

// WriteLine writes the line of a step or a mirror, and returns its number.
func (c *Claim) WriteLine(line []byte) (int32, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.Steps == math.MaxInt32 {
		return 0, fmt.Errorf("a claim is limited to %d steps", c.Steps)
	}
	_, err := c.out.Write(line)
	c.Steps++
	return int32(c.Steps), err
}
