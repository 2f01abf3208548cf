package check

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

// quickGo asks for a move whose legality is judged, and not its time.
const quickGo = "go movetime 10"

// search asks for a move, and returns the word after bestmove and how long it took.
func (s *session) search(l line, goLines ...string) (word string, spent time.Duration, trouble *problem) {
	request := player.Request{Lines: append([]string{s.positionCommand(l)}, goLines...), Reply: "bestmove", Exact: true}
	var turn *player.Turn
	if goLines[0] == quickGo { // Nothing is new in it but the position, so that is what a hint should be about.
		request.Exact, turn = false, l.turn()
	}
	words, spent, trouble := s.ask(request, turn)
	return moveIn(words), spent, trouble
}

func moveIn(bestmove []string) string { return append(bestmove, "", "")[1] }

// legalMove asks for a move, which must be legal and come once.
func (s *session) legalMove(l line, goLines ...string) (move position.Move, spent time.Duration, trouble *problem) {
	word, spent, trouble := s.search(l, goLines...)
	if trouble == nil {
		move, trouble = s.judge(l, word)
	}
	return move, spent, trouble
}

func (s *session) judge(l line, word string) (position.Move, *problem) {
	move, err := l.end().ParseMove(word)
	if err != nil {
		return position.NoMove, s.blame(&player.Fault{How: pgn.IllegalMove, Word: word, Err: err}, l.turn())
	}
	return move, s.settle()
}

// playGame has the engine play one side against random moves. Like the referee, it makes forced passes itself.
func (s *session) playGame(side position.Side, seed uint64, choose func(line) (position.Move, *problem)) *problem {
	s.asked = nil
	if trouble := s.newGame(); trouble != nil {
		return trouble
	}
	random := rand.New(rand.NewPCG(seed, seed))
	for game := (line{start: s.Start}); !game.end().Over() && !s.hurried(); {
		if now := game.end(); now.Turn() != side || mustPass(now) {
			game = game.thenRandom(random)
			continue
		}
		move, trouble := choose(game)
		if trouble != nil {
			return trouble
		}
		game = game.then(move)
	}
	return nil
}

// tryPositions asks for a legal move after each line, and counts those that it had time for.
func (s *session) tryPositions(lines []line) (tried int, trouble *problem) {
	for ; tried < len(lines) && trouble == nil && !s.hurried(); tried++ {
		_, trouble = s.quickMove(lines[tried])
	}
	return tried, trouble
}

func (s *session) quickMove(l line) (position.Move, *problem) {
	move, _, trouble := s.legalMove(l, quickGo)
	return move, trouble
}

func (s *session) checkPlay() (string, *problem) {
	const games, positions = 4, 60
	played := 0
	for game := range games {
		if trouble := s.playGame(position.Side(game%2), uint64(game), func(l line) (position.Move, *problem) {
			played++
			return s.quickMove(l)
		}); trouble != nil {
			return "", trouble
		}
	}
	tried, trouble := s.tryPositions(sample(s.games.positions(canPlace), positions))
	return fmt.Sprintf("All of its %d moves were legal.", played+tried), trouble
}

func (s *session) checkFENs() (string, *problem) {
	lines := sample(s.games.positions(canPlace), 30)
	for i, l := range lines {
		lines[i] = l.from(max(0, len(l.moves)-i%3)) // with up to two moves after the FEN
	}
	tried, trouble := s.tryPositions(lines)
	return fmt.Sprintf("It played legally in %d positions given by FEN.", tried), trouble.hint(
		"A FEN is the rows from the top, split by /, with a digit for a run of empty cells; then the mover's letter.",
		`Moves may follow it, after the word "moves".`)
}

func (s *session) checkPasses() (string, *problem) {
	forced := sample(s.games.positions(mustPass), 8)
	for _, l := range forced {
		if _, trouble := s.quickMove(l); trouble != nil {
			trouble.Hints = []string{"The mover has no legal cell here, but the opponent has, so the game goes on. " +
				"Answer: bestmove pass"}
			return "", trouble
		}
		if _, trouble := s.quickMove(l.then(position.Pass)); trouble != nil {
			return "", trouble
		}
	}
	return "It passes when it must, and plays on after a pass.", nil
}

func (s *session) checkFinished() (string, *problem) {
	const advice = "Neither side can place here, so the game is over. Answer: bestmove (none)"
	for _, game := range s.games {
		reply, _, trouble := s.search(game, quickGo)
		if trouble != nil {
			trouble.Hints = []string{advice}
			return "", trouble
		}
		trouble = faultf("It sent %.40q in a finished game.", strings.TrimSpace("bestmove "+reply)).hint(advice)
		if move, err := position.ParseMove(reply); err == nil && move != position.Pass {
			return "", trouble
		}
		if reply != position.NoMove.String() {
			return "", trouble.as(Warning) // It means the right thing, in other words.
		}
		if trouble := s.settle(); trouble != nil {
			return "", trouble
		}
	}
	return "It answers bestmove (none) when the game is over.", nil
}
