package grade

import (
	"math/rand/v2"
	"sync"
	"testing"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/position"
)

func sit(e *Exam, h habits, bug string) *sitting {
	return &sitting{Exam: e, bot: &student{habits: h, bug: bug, formula: e.formula, random: rand.New(rand.NewPCG(e.config.Seed, 7))}}
}

var correctBots = []habits{
	{score: "cp %.0f"},
	{mute: true},
	{minMax: true, score: "%.0f", order: "reading"},
	{failHard: true, score: "cp %+.0f", order: "reversed"},
	{strict: true, ties: "last", score: "cp %.1f"},
	{order: "random", ties: "random"},
	{deepens: true, order: "best", score: "cp %.0f"},
	{leavesOnly: true, minMax: true, ties: "random", score: "cp %.0f"},
	{table: true, deepens: true, score: "cp %.0f"},
	{table: true, failHard: true, order: "random", score: "cp %.0f"},
	{everyMove: true, ties: "last", score: "cp %.0f"},
	{order: "worst", score: "cp %.0f"},
	{strict: true, deepens: true, ties: "random", order: "random", minMax: true, score: "cp %.0f"},
	{strict: true, deepens: true, ties: "last", order: "reversed", score: "cp %.0f"},
	{order: "worst", ties: "random"},
	{scouts: true, table: true, deepens: true, order: "best", score: "cp %.0f"},
}

func passAll(t *testing.T, e *Exam, bots []habits) {
	for _, h := range bots {
		s := sit(e, h, "")
		for _, name := range e.config.Steps()[1:] {
			if step := s.take(name); step.Status == check.Fault || name != accuracyStep && (name != pruningStep || !h.mute) && step.Score != step.MaxScore {
				t.Errorf("%+v fails %s:\n%s", h, name, step.Text())
			}
		}
	}
}

func TestOneExamGradesManyBotsAtOnce(t *testing.T) {
	start, _ := position.Start(position.Cotanak, 4)
	config := DefaultConfig(start)
	config.Depth, config.Positions = 2, 10
	e, err := NewExam(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	var bots sync.WaitGroup
	for range 2 {
		bots.Go(func() { passAll(t, e, correctBots[:1]) })
		bots.Go(func() {
			if step := sit(e, habits{score: "cp %.0f"}, "one ply deep").take(searchStep); step.Status != check.Fault {
				t.Errorf("a search that is too deep passes: %s", step.Text())
			}
		})
	}
	bots.Wait()
}
