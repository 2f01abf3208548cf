package grade

import (
	"fmt"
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
	// freshTries is how many fresh processes may repeat a wrong answer, which a bot that shuffles its moves gives only
	// now and then.
	freshTries = 3
	// trustedAfter so many repeats in a row, a bot's wrong answers are its search's, and are worth no more launches.
	trustedAfter = 5
)

// answer is what a bot said to a question.
type answer struct {
	question
	check.Reply
	info
	wrong bool
}

// reply lets a crash, an illegal move or a silence count only if a fresh process repeats it.
func (s *sitting) reply(p position.Position, limit player.Limit) check.Reply {
	reply := s.bot.Ask(p, limit)
	if reply.Fault != nil {
		return s.bot.Ask(p, limit)
	}
	return reply
}

func (s *sitting) askUnder(limit player.Limit, q question) answer {
	reply := s.reply(q.Position, limit)
	return answer{q, reply, sumUp(reply.Info, reply.Move), reply.Fault != nil}
}

func (s *sitting) ask(q question) answer {
	return s.askUnder(player.Limit{Depth: q.depth, Nodes: int64(q.playouts)}, q)
}

// judge lets a wrong answer to a depth count only if a fresh process repeats it:
// a table that is kept between positions may rightly answer from a deeper search.
func (s *sitting) judge(q question, isWrong func(answer) bool) answer {
	a := s.ask(q)
	a.wrong = a.wrong || isWrong(a)
	if !a.wrong || a.Fault != nil || q.playouts > 0 || s.repeated >= trustedAfter {
		return a
	}
	for range freshTries {
		s.bot.Close()
		a = s.ask(q)
		a.wrong = a.wrong || isWrong(a)
		if a.wrong {
			s.repeated++
			return a
		}
	}
	s.repeated, s.cleared = 0, s.cleared+1
	return a
}

// askAll asks the questions in turn, until the bot has shown that there is no use in going on.
func (s *sitting) askAll(questions []question, isWrong func(answer) bool) (answers []answer) {
	failed, faults, spent := false, 0, time.Duration(0)
	for _, q := range questions {
		a := s.judge(q, isWrong)
		answers, spent = append(answers, a), spent+a.Time
		failed = failed || a.wrong && q.playouts == 0 // A miss among playouts may be chance.
		if a.Fault != nil {
			faults++
		}
		if a.Late || a.Unstarted || faults == mostFaults || failed && spent > failingTime {
			break
		}
	}
	return answers
}

func isWrong(a answer) bool  { return a.wrong }
func hasFault(a answer) bool { return a.Fault != nil }

// notAsked can follow a sentence.
func notAsked(left int) string {
	if left == 0 {
		return ""
	}
	return fmt.Sprintf(" The last %d were not asked.", left)
}

// moved is the answers that hold a legal move.
func moved(answers []answer) []answer {
	return slices.DeleteFunc(slices.Clone(answers), hasFault)
}

// show adds a wrong answer to a step: its position, what the bot said, and how to see the correct search.
func (s *sitting) show(step *Step, a answer, starred position.Bitboard, meaning string) {
	step.Tree = s.config.treeCommand(a.question)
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
	s.Bug, s.Hints = d.name, append(s.Hints, d.advice, d.evidence)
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
