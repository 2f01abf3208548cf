// Package certificate checks proofs about either game. It trusts the rules in package
// position and nothing else: it does no search, and has no table of results and no evaluation.
//
// A certificate is text, with one statement on each line:
//
//	foothold-certificate 2
//	game NAME                            version 1 lacks this line, and is about Towers
//	position FEN
//	claim COLOUR MARGIN                  this side, the prover, ends at least so far ahead
//	step PROVER DEFENDER ANSWER...       a position with the defender to move, in which the claim holds
//	mirror STEP SYMMETRY                 in Towers, a step that is an earlier one, turned or flipped
//	start ANSWER                         how the claim holds in the position itself
//	end
//
// A second claim may follow start. The manual's page on certificates proves the lemmas of towers.go and cotanak.go.
package certificate

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"example.com/foothold/position"
)

// A certificate's first line gives the format's version.
const (
	Header  = "foothold-certificate 1"
	Header2 = "foothold-certificate 2"
)

// Claim says that a side's final margin from a position is at least Margin, whatever the other side does.
type Claim struct {
	Position position.Position
	Side     position.Side
	Margin   int
	// Steps is the length of its proof.
	Steps int
}

// Step is a position, with the defender to move, in which a claim holds. Steps are numbered from 1 in each claim.
type Step struct{ Prover, Defender position.Bitboard }

// Answer is a move of the prover's, and why the claim holds after it: by an earlier step or, if Step is 0, by a bound.
type Answer struct {
	Move position.Move
	Step int
}

// Verify checks a whole certificate, and returns its claims. An error names the line at fault.
// If each is not nil, it is shown every step once it is checked, and the claim with the steps before it.
func Verify(r io.Reader, each func(Claim, Step, []Answer)) ([]Claim, error) {
	c, lines, number := checker{expected: "foothold-certificate", each: each}, bufio.NewScanner(r), 0
	for lines.Scan() {
		number++
		if words := strings.Fields(lines.Text()); len(words) > 0 {
			if err := c.check(words[0], words[1:]); err != nil {
				return nil, fmt.Errorf("line %d: %w", number, err)
			}
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d: it is longer than the limit of %d KiB", number+1, bufio.MaxScanTokenSize>>10)
	} else if err != nil {
		return nil, fmt.Errorf("line %d: %w", number+1, err)
	}
	if c.expected != "" {
		return nil, fmt.Errorf("it is cut short: %s must come next", c.expected)
	}
	return c.proved, nil
}

// blockSteps is how many steps are stored together. One long slice would need twice its memory each time that it grew.
const blockSteps = 1 << 12

// lemmas is what the checker believes about a game, beyond its rules.
type lemmas interface {
	// mayPass reports whether the prover, who is to move, may answer with a pass.
	mayPass(p position.Position) bool
	// least is a margin that the prover can make sure of, with the defender to move.
	least(p position.Position) int
	// atLeast reports whether the prover can make sure of as much in p as in known, with the defender to move in both.
	atLeast(p, known position.Position) bool
}

type checker struct {
	game   position.Game
	lemmas lemmas
	// expected is the kinds of line that may come next.
	expected string
	claim    Claim
	// blocks holds only the steps that have been checked, so a proof cannot go round in a circle.
	blocks []*[blockSteps]Step
	proved []Claim
	each   func(Claim, Step, []Answer)
}

func (c *checker) check(kind string, words []string) (err error) {
	switch after := c.expected; {
	case after == "foothold-certificate":
		return c.checkHeader(kind + " " + strings.Join(words, " "))
	case kind == "game" && after == "game" && len(words) == 1:
		return c.chooseGame(words[0])
	case kind == "position" && after == "position":
		c.expected = "claim"
		c.claim.Position, err = position.ParseFEN(c.game, strings.Join(words, " "))
	case kind == "claim" && strings.HasPrefix(after, "claim") && len(words) == 2:
		c.expected = "step, mirror or start"
		return c.beginClaim(words[0], words[1])
	case kind == "step" && strings.HasPrefix(after, "step") && len(words) >= 2:
		return c.checkStep(words[0], words[1], words[2:])
	case kind == "mirror" && strings.HasPrefix(after, "step") && len(words) == 2:
		return c.checkMirror(words[0], words[1])
	case kind == "start" && strings.HasPrefix(after, "step") && len(words) == 1:
		c.expected = "claim or end"
		return c.checkStart(words[0])
	case kind == "end" && after == "claim or end" && len(words) == 0:
		c.expected = ""
	case after == "":
		return errors.New("nothing may follow end")
	default:
		return fmt.Errorf("expected %s, not %.40q followed by %d words", after, kind, len(words))
	}
	return err
}

func (c *checker) checkHeader(line string) error {
	switch line {
	case Header:
		return c.chooseGame("towers")
	case Header2:
		c.expected = "game"
		return nil
	}
	return fmt.Errorf("a certificate that this Foothold can read begins with %q or %q, not %.40q",
		Header, Header2, line)
}

func (c *checker) chooseGame(name string) error {
	c.expected = "position"
	switch name {
	case "cotanak":
		c.game, c.lemmas = position.Cotanak, cotanak{}
	case "towers":
		c.game, c.lemmas = position.Towers, towers{}
	default:
		return fmt.Errorf("the game %.40q is not cotanak or towers", name)
	}
	return nil
}

func (c *checker) beginClaim(colour, margin string) (err error) {
	c.blocks, c.claim.Steps = nil, 0
	if c.claim.Margin, err = strconv.Atoi(margin); err != nil {
		return fmt.Errorf("the margin %.40q is not a whole number", margin)
	}
	for _, side := range []position.Side{position.Player1, position.Player2} {
		if c.claim.Side = side; strings.EqualFold(colour, c.game.Colour(side)) {
			return nil
		}
	}
	return fmt.Errorf("the colour %.40q is not red or %s", colour, strings.ToLower(c.game.Colour(position.Player2)))
}

func (c *checker) checkStep(prover, defender string, words []string) error {
	a, errA := strconv.ParseUint(prover, 16, 64)
	b, errB := strconv.ParseUint(defender, 16, 64)
	step := Step{position.Bitboard(a), position.Bitboard(b)}
	if errA != nil || errB != nil || a&b != 0 || (step.Prover|step.Defender)&^c.claim.Position.Board() != 0 {
		return errors.New("a step needs two separate sets of the board's cells, in hexadecimal")
	}
	answers := make([]Answer, len(words))
	for i, word := range words {
		var err error
		if answers[i], err = c.parseAnswer(word); err != nil {
			return err
		}
	}
	p := c.positionOf(step)
	defences := p.Placements()
	if defences == 0 && !c.holds(p, 0) && !c.answered(p.Play(position.Pass), answers) {
		return errors.New("the defender cannot place, and the prover still falls short")
	}
	for defence := range defences.Cells() {
		if !c.answered(p.Play(defence), answers) {
			return fmt.Errorf("the defence %v has no answer that is legal and keeps the claim", defence)
		}
	}
	c.accept(step, answers)
	return nil
}

// checkMirror rests on the rules being the same in every direction.
func (c *checker) checkMirror(step, symmetry string) error {
	if c.game != position.Towers {
		return errors.New("only Towers has mirrors: a capture in Çotanak favours one direction")
	}
	number, err := c.parseStepNumber(step)
	if err != nil {
		return err
	}
	turn, err := strconv.ParseUint(symmetry, 10, 3)
	if err != nil {
		return fmt.Errorf("the symmetry %.40q is not 0 to 7", symmetry)
	}
	original, size := *c.step(number), c.claim.Position.Size()
	image := position.Symmetry(turn)
	c.accept(Step{image.Of(original.Prover, size), image.Of(original.Defender, size)}, []Answer{{position.Pass, number}})
	return nil
}

func (c *checker) checkStart(word string) error {
	answer, err := c.parseAnswer(word)
	if err != nil {
		return err
	}
	p := c.claim.Position
	proverMoves := p.Turn() == c.claim.Side
	switch {
	case !proverMoves && answer.Move != position.Pass:
		return fmt.Errorf("the prover plays %v, but it is the defender's turn", answer.Move)
	case !proverMoves && !c.holds(p, answer.Step):
		return fmt.Errorf("%s is not a reason that the claim holds", word)
	case proverMoves && !c.answered(p, []Answer{answer}):
		return fmt.Errorf("%s is not a legal move that keeps the claim", word)
	}
	c.proved = append(c.proved, c.claim)
	return nil
}

// answered reports whether one of the answers keeps the claim, with the prover to move.
func (c *checker) answered(p position.Position, answers []Answer) bool {
	legal := p.Placements()
	for _, a := range answers {
		isLegal := legal.Has(a.Move) || a.Move == position.Pass && c.lemmas.mayPass(p)
		if isLegal && c.holds(p.Play(a.Move), a.Step) {
			return true
		}
	}
	return false
}

// holds reports whether the claim holds in a position with the defender to move, for the reason that an answer gives.
func (c *checker) holds(p position.Position, reason int) bool {
	if reason == 0 {
		return c.lemmas.least(p) >= c.claim.Margin
	}
	return c.lemmas.atLeast(p, c.positionOf(*c.step(reason)))
}

// positionOf has the defender as its mover.
func (c *checker) positionOf(s Step) position.Position {
	return c.claim.Position.WithPieces(s.Defender, s.Prover)
}

func (c *checker) accept(step Step, answers []Answer) {
	if c.each != nil {
		c.each(c.claim, step, answers)
	}
	if c.claim.Steps%blockSteps == 0 {
		c.blocks = append(c.blocks, new([blockSteps]Step))
	}
	c.claim.Steps++
	*c.step(c.claim.Steps) = step
}

func (c *checker) step(number int) *Step {
	return &c.blocks[(number-1)/blockSteps][(number-1)%blockSteps]
}

// parseAnswer reads MOVE or MOVE:STEP.
func (c *checker) parseAnswer(word string) (a Answer, err error) {
	move, step, hasStep := strings.Cut(word, ":")
	if a.Move, err = position.ParseMove(move); err == nil && hasStep {
		a.Step, err = c.parseStepNumber(step)
	}
	return a, err
}

func (c *checker) parseStepNumber(word string) (int, error) {
	number, err := strconv.Atoi(word)
	if err != nil || number < 1 || number > c.claim.Steps {
		return 0, fmt.Errorf("%.40q is not the number of an earlier step", word)
	}
	return number, nil
}
