package grade

import (
	"maps"
	"slices"

	"example.com/foothold/position"
)

// horizons notes how the chosen questions meet each position. No two may meet one differently,
// or a correct bot that keeps its transposition table could answer from a deeper search.
type horizons map[position.Position]horizon

type horizon struct {
	depth int
	asked position.Side
}

// admit adds a question's tree, unless it is there already or clashes with those before it.
func (h horizons) admit(q question) bool {
	if _, repeated := h[q.Position]; repeated {
		return false
	}
	met := horizons{}
	var visit func(position.Position, int) bool
	visit = func(p position.Position, depth int) bool {
		here := horizon{depth, q.Turn()}
		if before, ok := met[p]; ok || p.Over() {
			return !ok || before == here
		}
		if before, ok := h[p]; ok && before != here {
			return false
		}
		met[p] = here
		return depth == 0 || !slices.ContainsFunc(p.Moves(), func(move position.Move) bool { return !visit(p.Play(move), depth-1) })
	}
	if !visit(q.Position, q.depth) {
		return false
	}
	maps.Copy(h, met)
	return true
}
