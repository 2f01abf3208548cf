// Package grade judges a bot's search by what every correct search must agree on, and names its likely bug.
//
// It holds a model of each usual bug. The models choose the positions, so that a bug changes the
// move, and afterwards the model that best foretells a bot's answers gives the bug its name.
package grade

import (
	"context"
	"errors"
	"slices"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

const (
	rulesStep    = "rules"
	searchStep   = "search"
	pruningStep  = "pruning"
	endgameStep  = "endgame"
	accuracyStep = "accuracy"
)

// StepNames lists the steps in the order that they run.
func StepNames() []string {
	return []string{rulesStep, searchStep, pruningStep, endgameStep, accuracyStep}
}

var errInterrupted = errors.New("the grading was interrupted")

// Exam is the positions that every bot is asked about, with their answers. It may grade many bots at once.
type Exam struct {
	config   Config
	formula  search.Formula
	searches []question
	prunings []pruningQuestion
	endgames []question
	solved   []solvedPosition
}

// NewExam chooses the positions. The same config gives the same ones.
func NewExam(ctx context.Context, config Config) (*Exam, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	formula, err := config.Strategy.Formula(config.Weights)
	if err != nil {
		return nil, err
	}
	e := &Exam{config: config, formula: formula}
	if config.asks(searchStep) {
		e.searches = e.chooseSearches(ctx)
	}
	if config.asks(pruningStep) {
		e.prunings = e.choosePrunings()
	}
	if config.asks(endgameStep) {
		e.endgames = e.chooseEndgames()
	}
	if config.asks(accuracyStep) {
		e.solved, err = e.chooseSolved(ctx)
	}
	if ctx.Err() != nil {
		return nil, errInterrupted
	}
	return e, err
}

// examinee is a bot that can be asked about positions, as through a [check.Interview].
type examinee interface {
	Ask(position.Position, player.Limit) check.Reply
	Close()
}

// sitting is one bot taking the exam.
type sitting struct {
	*Exam
	bot examinee
	// searched is the search step's answers, which help to explain a later fault.
	searched []answer
}

// Grade takes a bot through every step, and tells progress, which may be nil, of each as it ends.
// The exam sets the launch's Start. A faulty bot is a result; an error is that ctx has ended, or a [*player.RefereeError].
func (e *Exam) Grade(ctx context.Context, launch player.Config, progress func(Step)) (*Result, error) {
	c := e.config
	launch.Start, launch.Options = c.Start, slices.Concat(c.options(), launch.Options)
	result := &Result{Version: Version, Strategy: c.Strategy.String(), Depth: c.Depth, Seed: c.Seed}
	result.Command, result.Game, result.Size = launch.Command, c.Start.Game(), c.Start.Size()
	interview := check.NewInterview(ctx, launch)
	s := &sitting{Exam: e, bot: interview}
	for _, name := range StepNames() {
		var step Step
		var err error
		switch {
		case !c.asks(name):
			step = notApplicable("Left out, as asked.")
		case name == rulesStep:
			step, result.Check, err = gradeRules(ctx, launch)
		case result.Check != nil && result.Check.Steps[0].Status == check.Fault:
			step = stepf(check.Skipped, 0, "Mend rules first.")
		default:
			step, err = s.take(name), interview.Err()
		}
		if ctx.Err() != nil {
			return nil, errInterrupted
		}
		if err != nil {
			return nil, err
		}
		step.Step = name
		if result.add(step); progress != nil {
			progress(step)
		}
	}
	return result, nil
}

// take runs a step on a newly launched bot, so that nothing that it has stored carries over.
func (s *sitting) take(name string) Step {
	defer s.bot.Close()
	return map[string]func() Step{
		searchStep: s.gradeSearch, pruningStep: s.gradePruning, endgameStep: s.gradeEndgame, accuracyStep: s.gradeAccuracy,
	}[name]()
}
