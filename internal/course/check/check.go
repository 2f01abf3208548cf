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

	"example.com/foothold/internal/bot/process"
	"example.com/foothold/position"
)

// Config says which engine to check, and how patiently.
type Config struct {
	Engine process.Spec
	// Start gives the game and the size.
	Start position.Position
	// Options are names and values to set after the handshake.
	Options [][2]string
	// BareFEN sends every position as a FEN with no moves after it.
	BareFEN bool
	// Skip names steps to leave out.
	Skip []string
	// Startup is the wait for the handshake, and Deadline that for any later reply.
	Startup, Deadline time.Duration
	// Grace is how far a reply may overrun its time.
	Grace time.Duration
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
// A faulty engine is a result. The only error is that ctx has ended.
func Run(ctx context.Context, config Config, progress func(Finding)) (*Result, error) {
	s := newSession(ctx, config)
	s.games = newSampleGames(config.Start)
	defer s.end()
	result := &Result{Command: config.Engine.Command, Game: config.Start.Game(), Size: config.Start.Size()}
	toMend := map[string]string{} // by step, the fault that stands in its way
	for _, step := range steps() {
		finding := Finding{Step: step.name, Status: Skipped}
		switch toMend[step.name] = toMend[step.needs]; {
		case slices.Contains(config.Skip, step.name):
			finding.Message = "Left out, as asked."
		case toMend[step.name] != "":
			finding.Message = "Mend " + toMend[step.name] + " first."
		default:
			finding = s.take(step)
		}
		if ctx.Err() != nil {
			return nil, errors.New("the check was interrupted")
		}
		if finding.Status == Fault {
			toMend[step.name] = step.name
		}
		result.add(finding)
		progress(finding)
	}
	return result, nil
}

// take runs a step. After any trouble the engine is ended, so the next step meets a fresh one.
func (s *session) take(step step) Finding {
	s.began, s.asked = time.Now(), nil
	praise, trouble := "", s.launch()
	if trouble == nil {
		praise, trouble = step.run(s)
	}
	if trouble == nil {
		return Finding{Step: step.name, Status: OK, Message: praise}
	}
	defer s.end()
	return s.describe(step.name, trouble)
}
