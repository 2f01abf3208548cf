// Package gradescope builds and grades one submission as class does, within the time that the service allows.
package gradescope

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/foothold/internal/course/build"
	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/course/grade"
)

// Autograder is an assignment.
type Autograder struct {
	Builder build.Builder
	Exam    grade.Config
	// Time is for the build and the grading together. The steps that have ended by then count.
	Time time.Duration
}

// Grade changes the submission's folder. Its error is never the student's doing, so that is given no score.
func (a Autograder) Grade(ctx context.Context, folder string) (grade.Gradescope, error) {
	exam, err := grade.NewExam(ctx, a.Exam)
	if err != nil {
		return grade.Gradescope{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, a.Time)
	defer cancel()
	bot, err := a.Builder.Build(ctx, folder)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return unscored(fmt.Sprintf("The build did not end within %v, which is all the time for a submission.", a.Time)), nil
	case err != nil:
		return grade.Gradescope{}, err
	case bot.Fault != nil:
		return unscored(slices.Concat([]string{bot.Fault.Problem}, bot.Notes, bot.Commands, []string{bot.Output})...), nil
	}
	launch := a.Builder.Launch
	launch.Player = a.Builder.Player(bot, folder)
	var ended []grade.Step
	result, err := exam.Grade(ctx, launch, func(step grade.Step) { ended = append(ended, step) })
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		result = a.cutShort(ended)
	} else if err != nil {
		return grade.Gradescope{}, err
	}
	results := result.Weighted(a.Exam.Marks).Gradescope()
	results.Output = strings.Join(slices.Concat([]string{results.Output, "The bot is " + bot.Program + "."}, bot.Notes), "\n")
	for _, caution := range bot.Cautions {
		results.Tests = append(results.Tests, grade.GradescopeTest{
			Name: "For the teacher", Status: "failed", Output: caution, Format: results.Format, Visibility: "hidden",
		})
	}
	return results, nil
}

func unscored(lines ...string) grade.Gradescope {
	return grade.Gradescope{Output: strings.Join(lines, "\n"), Format: grade.PlainText, Tests: []grade.GradescopeTest{}}
}

// cutShort gives nothing for the steps that have not ended.
func (a Autograder) cutShort(ended []grade.Step) *grade.Result {
	result := &grade.Result{}
	result.Steps = ended
	message := fmt.Sprintf("The %v for a submission ran out before this step ended. Make the bot faster.", a.Time)
	for _, name := range a.Exam.Steps() {
		if !slices.ContainsFunc(ended, func(step grade.Step) bool { return step.Step == name }) {
			finding := check.Finding{Step: name, Status: check.Skipped, Message: message}
			result.Steps = append(result.Steps, grade.Step{Finding: finding, MaxScore: 1})
		}
	}
	for _, step := range result.Steps {
		result.Score, result.MaxScore = result.Score+step.Score, result.MaxScore+step.MaxScore
	}
	return result
}
