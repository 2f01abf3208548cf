package grade

import (
	"math/rand/v2"
	"slices"

	"example.com/foothold/position"
)

// random is the chance for one step, so that no step's positions depend on another's.
func (e *Exam) random(step string) *rand.Rand {
	var stream uint64
	for _, letter := range step {
		stream = stream<<8 | uint64(letter)
	}
	return rand.New(rand.NewPCG(e.config.Seed, stream))
}

// randomPosition is from anywhere in a game, or from its last plies, where the passes are, or is made up.
func (e *Exam) randomPosition(depth int, random *rand.Rand) position.Position {
	switch random.IntN(6) {
	case 0, 1:
		game := randomGame(e.config.Start, random)
		return game[random.IntN(len(game))]
	case 2:
		game := randomGame(e.config.Start, random)
		return game[max(0, len(game)-1-random.IntN(depth+5))]
	case 3:
		return contested(e.config.Start, depth+random.IntN(4), random)
	default:
		return contested(e.config.Start, depth+3+random.IntN(8), random)
	}
}

// randomGame is the unfinished positions of a game of random moves.
func randomGame(start position.Position, random *rand.Rand) []position.Position {
	game := make([]position.Position, 0, start.Board().Count())
	for p := start; !p.Over(); p = p.Play(p.Placements().Random(random)) {
		game = append(game, p)
	}
	return game
}

// contested makes up a close fight: a patch of empty cells, and around it both colours mixed in equal numbers.
// Random games rarely give one, since their last cells are settled long before they are filled.
func contested(start position.Position, empty int, random *rand.Rand) position.Position {
	board := start.Board()
	patch := board.Random(random).Bit()
	for patch.Count() < min(empty, board.Count()-2) {
		patch |= (patch.Touching() & board &^ patch).Random(random).Bit()
	}
	own, enemy := position.Bitboard(0), board&^patch
	for range (enemy.Count() + random.IntN(2)) / 2 {
		cell := enemy.Random(random).Bit()
		own, enemy = own|cell, enemy&^cell
	}
	if random.IntN(2) == 0 {
		start = start.Swap()
	}
	return start.WithPieces(own, enemy)
}

// mutated gives one cell, in or beside the empty ones, another owner or none.
func mutated(p position.Position, random *rand.Rand) position.Position {
	cell := ((p.Empty() | p.Empty().Touching()) & p.Board()).Random(random).Bit()
	pieces := [3]position.Bitboard{p.Own(), p.Enemy(), p.Empty()}
	from := slices.IndexFunc(pieces[:], func(set position.Bitboard) bool { return set&cell != 0 })
	pieces[from] ^= cell
	pieces[(from+1+random.IntN(2))%3] ^= cell
	if pieces[0] == 0 || pieces[1] == 0 {
		return p
	}
	return p.WithPieces(pieces[0], pieces[1])
}

// evened takes a margin away from the mover, by changing the owners of cells that touch no empty one.
func evened(p position.Position, margin int, random *rand.Rand) position.Position {
	ahead := p.Own()
	if margin < 0 {
		ahead, margin = p.Enemy(), -margin
	}
	var changed position.Bitboard
	for spare := ahead &^ p.Empty().Touching(); 2*changed.Count() < margin && spare.Count() > 1; spare &^= changed {
		changed |= spare.Random(random).Bit()
	}
	return p.WithPieces(p.Own()^changed, p.Enemy()^changed)
}

// upsideDown turns the board half round, which reverses the usual orders of its moves.
func upsideDown(p position.Position) position.Position {
	const halfTurn position.Symmetry = 3
	return p.WithPieces(halfTurn.Of(p.Own(), p.Size()), halfTurn.Of(p.Enemy(), p.Size()))
}
