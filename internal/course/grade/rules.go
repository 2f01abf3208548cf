package grade

import (
	"context"
	"slices"
	"strings"
	"time"

	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/player"
)

// gradeRules runs the check, without the steps that no match asks for.
func gradeRules(ctx context.Context, launch player.Config) (Step, *check.Result, error) {
	config := check.Config{Config: launch, Skip: []string{"passes", "finished", "stop"}, Sampling: 3 * time.Second}
	checked, err := check.Run(ctx, config, func(check.Finding) {})
	if err != nil {
		return Step{}, nil, err
	}
	for _, status := range []check.Status{check.Fault, check.Warning} {
		if i := slices.IndexFunc(checked.Steps, func(f check.Finding) bool { return f.Status == status }); i >= 0 {
			return rulesTrouble(checked, checked.Steps[i]), checked, nil
		}
	}
	return stepf(check.OK, 1, "It passes the check's steps %s.", strings.Join(checked.With(check.OK), ", ")), checked, nil
}

// rulesTrouble shows the check's first fault, or else its first warning.
func rulesTrouble(checked *check.Result, first check.Finding) Step {
	step := Step{Finding: first, Score: 1, MaxScore: 1}
	step.Message = "In the check's " + first.Step + " step: " + first.Message
	if others := checked.With(first.Status)[1:]; len(others) > 0 {
		step.Hints = append(slices.Clip(step.Hints), "foothold check also shows trouble in: "+strings.Join(others, ", ")+".")
	}
	if first.Status == check.Fault {
		const asked = 7 // steps of the check
		step.Score = rounded(partCredit(len(checked.With(check.OK))+checked.Warnings, asked))
	}
	return step
}
