package towers

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
)

// Certify writes a proof of each of some claims about one position.
func (w *Worker) Certify(ctx context.Context, out io.Writer, claims []certificate.Claim) error {
	p := claims[0].Position
	buffer := bufio.NewWriter(out)
	fmt.Fprintf(buffer, "%s\nposition %v\n", certificate.Header, p)
	for _, claim := range claims {
		fmt.Fprintf(buffer, "claim %s %d\n", strings.ToLower(position.Towers.Colour(claim.Side)), claim.Margin)
		c := certifier{Worker: w, ctx: ctx, out: buffer, margin: claim.Margin}
		c.newest, c.steps = map[bitboard]int32{}, make([]writtenStep, 1)
		start, err := c.start(p, claim.Side)
		if err != nil {
			return err
		}
		fmt.Fprintf(buffer, "start %s\n", start.appendTo(nil))
	}
	fmt.Fprintln(buffer, "end")
	return buffer.Flush()
}

// certifier writes the steps of one claim, each after those that it uses.
type certifier struct {
	*Worker
	ctx    context.Context
	out    *bufio.Writer
	margin int
	// steps is by number, from 1. newest leads to a chain of those with the same towers of the prover.
	steps  []writtenStep
	newest map[bitboard]int32
	line   []byte
}

type writtenStep struct {
	defender bitboard
	older    int32
}

// answer is a move of the prover's and the step after it, or 0 for a rush. It refutes the defences in its zone.
type answer struct {
	move position.Move
	step int32
	zone bitboard
}

func (a answer) appendTo(line []byte) []byte {
	if line = append(line, a.move.String()...); a.step != 0 {
		line = strconv.AppendInt(append(line, ':'), int64(a.step), 10)
	}
	return line
}

func (c *certifier) start(p position.Position, side position.Side) (answer, error) {
	prover, defender := p.Pieces(side), p.Pieces(side.Other())
	if p.Turn() == side {
		return c.answer(prover, defender, 0)
	}
	step, err := c.justify(prover, defender)
	return answer{move: position.Pass, step: step}, err
}

// answer finds the prover's move, and writes the steps behind it.
func (c *certifier) answer(prover, defender, wanted bitboard) (answer, error) {
	moves := c.rules.WithPieces(prover, defender).Placements()
	for move := range moves.Cells() {
		if step := c.written(prover|move.Bit(), defender); step != 0 {
			return answer{move, step, trim(c.steps[step].defender, move, 1, prover, defender, wanted)}, nil
		}
	}
	w, result := c.Worker, outcome{}
	for w.Halted = true; w.Halted; {
		c.Table.MakeRoom(0)
		if c.ctx.Err() != nil {
			return answer{}, context.Cause(c.ctx)
		}
		w.Halted = false
		result = w.prove(Node{own: prover, enemy: defender, beta: c.margin, wanted: wanted}, 0, 0)
	}
	f := &w.frames[0]
	switch {
	case result.bound < c.margin:
		return answer{}, fmt.Errorf("the claim of a margin of %d is false", c.margin)
	case moves == 0:
		return answer{position.Pass, 0, result.zone}, nil
	default:
		move := f.winner
		step, err := c.justify(prover|move.Bit(), f.afterWinner.zone)
		return answer{move, step, result.zone}, err
	}
}

// written is a step that covers a position, or 0.
func (c *certifier) written(prover, defender bitboard) int32 {
	step := c.newest[prover]
	for step != 0 && defender&^c.steps[step].defender != 0 {
		step = c.steps[step].older
	}
	return step
}

// justify writes the step of a position with the defender to move. It returns 0 if a rush is enough.
func (c *certifier) justify(prover, defender bitboard) (int32, error) {
	if most, _ := c.rules.most(defender, prover); -most >= c.margin {
		return 0, nil
	}
	p := c.rules.WithPieces(defender, prover)
	if p.Placements() == 0 {
		return 0, fmt.Errorf("the claim of a margin of %d is false", c.margin)
	}
	// The search's own order gives the zones that it found, and so the fewest steps.
	w, ordered := c.Worker, make([]position.Move, 0, 24)
	w.steady = false
	_, settled := w.expand(&w.frames[0], Node{own: defender, enemy: prover, beta: 1 - c.margin}, 0)
	if settled {
		return 0, fmt.Errorf("the claim of a margin of %d is false", c.margin)
	}
	tried := p.Placements()
	if len(c.steps) == 1 || (prover|defender).Count() <= symmetricTowers {
		tried = distinct(p, tried)
	}
	for left := tried; left != 0; left &^= ordered[len(ordered)-1].Bit() {
		ordered = append(ordered, w.frames[0].Best(left, 0))
	}
	var answers []answer
	left := p.Placements()
	for _, defence := range ordered {
		if !left.Has(defence) {
			continue
		}
		a, err := c.answer(prover, defender|defence.Bit(), left&^defence.Bit())
		if err != nil {
			return 0, err
		}
		answers, left = append(answers, a), left&^a.zone
	}
	for turn := position.Symmetry(1); left != 0; turn++ {
		for _, a := range slices.Clone(answers) {
			if keeps(turn, p) && turn.Of(a.zone, p.Size())&left != 0 {
				image := c.mirror(prover, a, turn)
				answers, left = append(answers, image), left&^image.zone
			}
		}
	}
	c.line = fmt.Appendf(c.line[:0], "step %x %x", uint64(prover), uint64(defender))
	for _, a := range answers {
		c.line = a.appendTo(append(c.line, ' '))
	}
	_, err := c.out.Write(append(c.line, '\n'))
	return c.number(prover, defender), err
}

// mirror is the image of an answer under a symmetry that keeps the position.
func (c *certifier) mirror(prover bitboard, a answer, turn position.Symmetry) answer {
	size := c.rules.Size()
	image := answer{move: turn.Of(a.move.Bit(), size).First(), zone: turn.Of(a.zone, size)}
	if a.step != 0 {
		fmt.Fprintf(c.out, "mirror %d %d\n", a.step, turn)
		image.step = c.number(prover|image.move.Bit(), turn.Of(c.steps[a.step].defender, size))
	}
	return image
}

func (c *certifier) number(prover, defender bitboard) int32 {
	c.steps = append(c.steps, writtenStep{defender, c.newest[prover]})
	c.newest[prover] = int32(len(c.steps) - 1)
	return c.newest[prover]
}
