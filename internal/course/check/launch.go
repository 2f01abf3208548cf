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

// launch starts the engine and begins a game, as a match would, unless it is running.
func (s *session) launch() *problem {
	if s.engine != nil {
		return nil
	}
	if !s.IsProgram() {
		return faultf("It is a built-in strategy, not a program.").hint(fmt.Sprintf(`To run it as a program, give "foothold --strategy %s".`, s.Command))
	}
	var err error
	if s.engine, err = player.Start(s.Config.Config); err == nil {
		err = s.engine.Handshake(s.ctx)
	}
	if fault, ok := errors.AsType[*player.Fault](err); ok && s.engine == nil {
		return explained(s.Explain(fault, nil, ""))
	} else if ok {
		s.answered["ugiok"] = s.answered["ugiok"] || fault.Awaited != "ugiok"
		return s.blame(err, s.Startup).hint(s.Explain(fault, nil, "").Hints...)
	} else if err != nil {
		return s.blame(err, s.Startup)
	}
	s.answered["ugiok"], s.answered["readyok"] = true, true
	if _, replies := s.lastRequest(); slices.ContainsFunc(replies, func(line string) bool { return strings.HasPrefix(line, "< info string error") }) {
		s.complaint = s.exchange()
	}
	return s.newGame()
}

// newGame sends what a match sends before each game. The seeds are as large as a match's can be.
func (s *session) newGame() *problem {
	err := s.engine.NewGame(s.ctx, player.MaxSeed-s.gamesBegun)
	if s.gamesBegun++; err == nil {
		return nil
	}
	trouble := s.blame(err, s.Startup).hint("uginewgame comes before each game. It needs no reply, and the isready after it does.")
	if s.engine.Identity.Lists("Seed") {
		trouble.hint(fmt.Sprintf("It lists the option Seed, so before each game it is also sent a new one, from 1 to %d.", player.MaxSeed))
	}
	return trouble
}

// blame explains a reply that did not come within a wait. Any error but a fault ends the check.
func (s *session) blame(err error, wait time.Duration) *problem {
	fault, ok := errors.AsType[*player.Fault](err)
	switch {
	case !ok:
		s.failure = err
		return faultf("%v", err)
	case fault.Exited:
		return s.explainExit(fault)
	}
	trouble := s.explainSilence(fault.Awaited, wait)
	trouble.cause = fault
	return trouble
}

func (s *session) explainExit(fault *player.Fault) *problem {
	trouble := faultf("It closed its standard output before it sent %s.", fault.Awaited)
	if s.engine.Process.Wait(s.exitPatience()) {
		trouble = faultf("It %s before it sent %s.", s.engine.Process.Status(), fault.Awaited)
		trouble.crashed = true
	}
	trouble.cause = fault
	return trouble
}

// dismiss ends the engine after trouble, and reports whether the trouble may not have been its own.
func (s *session) dismiss(trouble *problem) (doubtful bool) {
	defer s.end()
	if s.engine == nil || trouble.cause == nil {
		return false
	}
	if err, ours := errors.AsType[*player.RefereeError](s.engine.Dismiss(s.ctx, trouble.cause)); ours {
		s.failure = err
	}
	return trouble.cause.Doubtful
}

func (s *session) end() {
	if s.engine != nil {
		s.engine.Close(0)
		s.engine = nil
	}
}

func (s *session) introduce() (string, *problem) {
	switch {
	case s.complaint != nil:
		trouble := faultf("It complains of the game or an option.").as(Warning)
		trouble.exchange = s.complaint
		return "", trouble
	case s.engine.Identity.Name == "":
		return "It answers ugi and isready.", nil
	}
	return fmt.Sprintf("It answers ugi and isready, and calls itself %.60q.", s.engine.Identity.Name), nil
}

func (s *session) checkQuit() (string, *problem) {
	const harmless = "A match ends it by force, but other programs may leave it running."
	ctx, cancel := context.WithTimeout(s.ctx, s.Deadline)
	defer cancel()
	_ = s.engine.Client.Send(ctx, "quit") // If it cannot hear, it has exited or will not.
	if !s.engine.Process.Wait(s.exitPatience()) {
		return "", faultf("It was still running %v after quit.", s.exitPatience()).as(Warning).hint("Exit on quit. " + harmless)
	}
	s.end()
	if trouble := s.launch(); trouble != nil {
		return "", trouble
	}
	_ = s.engine.Process.Stdin.Close() // A pipe has nothing to flush.
	if !s.engine.Process.Wait(s.exitPatience()) {
		return "", faultf("It was still running %v after its input ended.", s.exitPatience()).as(Warning).hint("Leave the loop when a read finds no more input. " + harmless)
	}
	return "It exits on quit, and at the end of its input.", nil
}
