// Package check walks someone's engine through the protocol and the rules, and
// says in plain words what to mend.
package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/foothold/internal/player"
)

// Config says which engine to check, and how patiently.
type Config struct {
	// Config's player must be a program. Its Deadline is the wait for any reply after the handshake.
	player.Config
	// Skip names steps to leave out.
	Skip []string
	// Sampling is when a step stops trying more positions, so that a slow engine's check ends too. 0 is 15 s.
	Sampling time.Duration
}

// step is one thing that an engine must get right.
type step struct {
	name string
	// needs is the earlier step whose fault would only show again here.
	needs string
	// run says what the engine did well, or else what went wrong.
	run func(*session) (string, *problem)
}

const (
	handshakeStep = "handshake"
	playStep      = "play"
)

func steps() []step {
	return []step{
		{handshakeStep, "", (*session).introduce},
		{playStep, handshakeStep, (*session).checkPlay},
		{"fen", playStep, (*session).checkFENs},
		{"passes", playStep, (*session).checkPasses},
		{"finished", playStep, (*session).checkFinished},
		{"limits", playStep, (*session).checkLimits},
		{"clocks", playStep, (*session).checkClocks},
		{"stop", playStep, (*session).checkStop},
		{"perft", handshakeStep, (*session).checkPerft},
		{"quit", handshakeStep, (*session).checkQuit},
	}
}

// Validate says which name in Skip is no step that can be left out.
func (c Config) Validate() error {
	var names []string
	for _, step := range steps()[1:] {
		names = append(names, step.name)
	}
	for _, name := range c.Skip {
		if !slices.Contains(names, name) {
			return fmt.Errorf("%.40q is not one of %s", name, strings.Join(names, ", "))
		}
	}
	return nil
}

// Run takes the engine through every step, and tells progress of each as it ends.
// A faulty engine is a result. An error is that ctx has ended, or a [*player.RefereeError].
func Run(ctx context.Context, config Config, progress func(Finding)) (*Result, error) {
	s := newSession(ctx, config)
	s.games = newSampleGames(config.Start)
	defer s.end()
	result := &Result{Command: config.Command, Game: config.Start.Game(), Size: config.Start.Size()}
	toMend := map[string]string{} // by step, the fault that stands in its way
	for _, step := range steps() {
		finding := Finding{Step: step.name, Status: Skipped}
		toMend[step.name] = toMend[step.needs]
		switch {
		case slices.Contains(config.Skip, step.name):
			finding.Message = "Left out, as asked."
		case toMend[step.name] != "":
			finding.Message = "Mend " + toMend[step.name] + " first."
		default:
			finding = s.attempt(step.name, func() (string, *problem) { return step.run(s) })
		}
		if ctx.Err() != nil {
			return nil, errors.New("the check was interrupted")
		}
		if s.failure != nil {
			return nil, s.failure
		}
		if finding.Status == Fault {
			toMend[step.name] = step.name
		}
		result.Add(finding)
		progress(finding)
	}
	return result, nil
}

// attempt runs a step. After any trouble the engine is ended, so the next step meets a fresh one.
// A fault that something outside the engine may have caused counts only if it happens again.
func (s *session) attempt(name string, run func() (string, *problem)) (finding Finding) {
	for range 2 {
		s.spent, s.asked = 0, nil
		praise, trouble := "", s.launch()
		if trouble == nil {
			praise, trouble = run()
		}
		if trouble == nil {
			return Finding{Step: name, Status: OK, Message: praise}
		}
		finding = s.describe(trouble)
		finding.Step = name
		if !s.dismiss(trouble) {
			break
		}
	}
	return finding
}
