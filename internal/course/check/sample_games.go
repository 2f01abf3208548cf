package check

import (
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/foothold/internal/player"
	"example.com/foothold/position"
	"example.com/foothold/protocol/client"
)

// line is a position as an engine is told of it: a start, and the moves since.
type line struct {
	start position.Position
	moves []position.Move
	// byFEN spells the start out even where it is the usual one.
	byFEN bool
}

func (l line) end() position.Position {
	p := l.start
	for _, move := range l.moves {
		p = p.Play(move)
	}
	return p
}

func (l line) turn() *player.Turn { return player.NewTurn(l.start, l.moves, player.Limit{}) }

func (l line) command() string {
	command := client.PositionCommand(l.start, l.moves)
	if l.byFEN {
		return strings.Replace(command, "startpos", "fen "+l.start.FEN(), 1)
	}
	return command
}

func (l line) then(move position.Move) line {
	l.moves = append(slices.Clip(l.moves), move)
	return l
}

// upTo is the line's first plies.
func (l line) upTo(plies int) line {
	l.moves = l.moves[:min(plies, len(l.moves))]
	return l
}

// from has the same end, with the first plies folded into a FEN.
func (l line) from(ply int) line { return line{l.upTo(ply).end(), l.moves[ply:], true} }

func (l line) thenRandom(random *rand.Rand) line { return l.then(l.end().Placements().Random(random)) }

// sampleGames are the whole games whose positions an engine is shown. They are the same in every check of one board.
type sampleGames []line

// newSampleGames draws random games, and sees that the rare turns of the rules are among them.
func newSampleGames(start position.Position) (games sampleGames) {
	const plainGames, ofEachRarity, attempts = 2, 2, 500
	passBy := func(side position.Side) func(position.Position, position.Move) bool {
		return func(p position.Position, move position.Move) bool { return move == position.Pass && p.Turn() == side }
	}
	rarities := []func(position.Position, position.Move) bool{passBy(position.Player1), passBy(position.Player2)}
	switch start.Game() {
	case position.Cotanak:
		rarities = append(rarities, choosesCapture)
	case position.Towers:
		rarities = append(rarities, endsWithEmptyCells)
	}
	random := rand.New(rand.NewPCG(1, 1))
	draw := func() line {
		game := line{start: start}
		for !game.end().Over() {
			game = game.thenRandom(random)
		}
		return game
	}
	for range plainGames {
		games = append(games, draw())
	}
	for _, rarity := range rarities {
		for found, tried := 0, 0; found < ofEachRarity && tried < attempts; tried++ {
			if game := draw(); game.has(rarity) {
				games, found = append(games, game), found+1
			}
		}
	}
	return games
}

// has reports whether one of the line's moves, with the position before it, passes a test.
func (l line) has(test func(position.Position, position.Move) bool) bool {
	p := l.start
	for _, move := range l.moves {
		if test(p, move) {
			return true
		}
		p = p.Play(move)
	}
	return false
}

func captures(p position.Position, move position.Move) bool {
	return move != position.Pass && p.Captured(move) != 0
}

// choosesCapture reports whether a second cell would be captured but for the first.
func choosesCapture(p position.Position, move position.Move) bool {
	return captures(p, move) && captures(p.WithPieces(p.Own(), p.Enemy()&^p.Captured(move)), move)
}

func endsWithEmptyCells(p position.Position, move position.Move) bool {
	next := p.Play(move)
	return next.Over() && next.Empty() != 0
}

// positions is every position of the games that passes a test, game by game.
func (g sampleGames) positions(test func(position.Position) bool) (found []line) {
	for _, game := range g {
		for plies := range len(game.moves) + 1 {
			if l := game.upTo(plies); test(l.end()) {
				found = append(found, l)
			}
		}
	}
	return found
}

// sample is up to n of the lines, evenly spaced.
func sample(lines []line, n int) (chosen []line) {
	n = min(n, len(lines))
	for i := range n {
		chosen = append(chosen, lines[i*len(lines)/n])
	}
	return chosen
}

func canPlace(p position.Position) bool { return p.Placements() != 0 }
func mustPass(p position.Position) bool { return p.IsLegal(position.Pass) }
