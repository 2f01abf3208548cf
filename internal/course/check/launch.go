package check

import (
	"errors"
	"fmt"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/player"
)

// launch starts the engine and begins a game, as a match would, unless it is running.
func (s *session) launch() *problem {
	if s.engine != nil {
		return nil
	}
	var err error
	s.engine, err = player.Start(s.Config.Config)
	if err == nil {
		err = s.engine.Handshake(s.ctx)
	}
	if err != nil {
		return s.blame(err, nil)
	}
	s.answered["ugiok"], s.answered["readyok"] = true, true
	if s.engine.Complaints() != nil {
		s.complaint = s.exchange()
	}
	return s.newGame()
}

// newGame sends what a match sends before each game. The seeds are as large as a match's can be.
func (s *session) newGame() *problem {
	err := s.engine.NewGame(s.ctx, player.MaxSeed-s.gamesBegun)
	s.gamesBegun++
	if err == nil {
		return nil
	}
	trouble := s.blame(err, nil)
	if s.engine.Identity.Lists("Seed") {
		trouble.hint(fmt.Sprintf("It lists the option Seed, so before each game it is also sent a new one, from 1 to %d.", player.MaxSeed))
	}
	return trouble
}

// blame explains a fault, in the turn that was asked for if there was one. Any other error ends the check.
func (s *session) blame(err error, turn *player.Turn) *problem {
	fault, ok := errors.AsType[*player.Fault](err)
	if !ok {
		s.failure = err
		return faultf("%v", err)
	}
	config := s.Config.Config
	config.BareFEN = s.askedBare
	message, hints := config.Explain(fault, turn)
	trouble := faultf("%s", message)
	trouble.cause = fault
	if fault.Awaited == "" {
		return trouble.hint(hints...)
	}
	trouble.Exchange = s.exchange()
	if fault.IsSilence() && fault.How != pgn.TimeForfeit {
		trouble.hint(s.whereIs(fault.Awaited)...)
	}
	return trouble.hint(hints...)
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
		trouble.Exchange = s.complaint
		return "", trouble
	case s.engine.Identity.Name == "":
		return "It answers ugi and isready.", nil
	}
	return fmt.Sprintf("It answers ugi and isready, and calls itself %.60q.", s.engine.Identity.Name), nil
}

func (s *session) checkQuit() (string, *problem) {
	const harmless = "A match ends it by force, but other programs may leave it running."
	_ = s.engine.Client.Send(s.ctx, "quit") // If it cannot hear, it has exited or will not.
	if !s.engine.Exits(s.ctx, s.exitPatience()) {
		return "", faultf("It was still running %v after quit.", s.exitPatience()).as(Warning).hint("Exit on quit. " + harmless)
	}
	s.end()
	if trouble := s.launch(); trouble != nil {
		return "", trouble
	}
	_ = s.engine.Process.Stdin.Close() // A pipe has nothing to flush.
	if !s.engine.Exits(s.ctx, s.exitPatience()) {
		return "", faultf("It was still running %v after its input ended.", s.exitPatience()).as(Warning).hint("Leave the loop when a read finds no more input. " + harmless)
	}
	return "It exits on quit, and at the end of its input.", nil
}
