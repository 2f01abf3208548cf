package grade

import (
	"slices"
	"strings"
	"time"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

const (
	// mostFaults is how many crashes and illegal moves end a step. One silence ends it too.
	mostFaults = 5
	// failingTime is how long a bot that has already failed a step may take over it.
	failingTime = 20 * time.Second
)

// answer is what a bot said to a question.
type answer struct {
	question
	check.Reply
	info
	wrong bool
}

func (s *sitting) ask(q question) answer {
	reply := s.bot.Ask(q.Position, player.Limit{Depth: q.depth})
	return answer{q, reply, sumUp(reply.Info, reply.Move), reply.Fault != nil}
}

// askAll asks the questions in turn, until the bot has shown that there is no use in going on.
func (s *sitting) askAll(questions []question, isWrong func(answer) bool) (answers []answer) {
	failed, faults, spent := false, 0, time.Duration(0)
	for _, q := range questions {
		a := s.ask(q)
		a.wrong = a.wrong || isWrong(a)
		answers, failed, spent = append(answers, a), failed || a.wrong, spent+a.Time
		if a.Fault != nil {
			faults++
		}
		if a.Late || a.Unstarted || faults == mostFaults || failed && spent > failingTime {
			break
		}
	}
	return answers
}

func isWrong(a answer) bool { return a.wrong }

// moved is the answers that hold a legal move.
func moved(answers []answer) []answer {
	return slices.DeleteFunc(slices.Clone(answers), func(a answer) bool { return a.Fault != nil })
}

// show adds a wrong answer to a step: its position, what the bot said, and how to see the correct search.
func (s *sitting) show(step *Step, a answer, starred position.Bitboard, meaning string) {
	step.Tree = s.config.treeCommand(a.Position, a.depth)
	step.Show(a.Position, starred, meaning)
	if a.Fault != nil {
		step.Said, step.Exchange, step.Stderr = a.Fault.Message, a.Fault.Exchange, a.Fault.Stderr
		step.Hints = append(step.Hints, a.Fault.Hints...)
		return
	}
	step.Said, step.Exchange = a.Move.String(), a.Exchange
	if len(a.scores) > 0 {
		step.Said += ", with " + a.score()
	}
}

// name adds the likely bug to a step, and reports whether there is one.
func (s *Step) name(d *diagnosis) bool {
	if d == nil {
		return false
	}
	s.Bug, s.Hints = d.name, append(s.Hints, d.advice, d.evidence())
	for _, rival := range d.rivals[:min(len(d.rivals), 2)] {
		s.Bug += "; or " + rival.name
		if !slices.Contains(s.Hints, rival.advice) {
			s.Hints = append(s.Hints, "Or else: "+rival.advice)
		}
	}
	s.Hints = slices.Compact(s.Hints)
	return true
}

// either lists cells as "a1, b2 or c3".
func either(cells position.Bitboard) string {
	var names []string
	for cell := range cells.Cells() {
		names = append(names, cell.String())
	}
	slices.Sort(names)
	last := len(names) - 1
	return strings.TrimPrefix(strings.Join(names[:last], ", ")+" or ", " or ") + names[last]
}
