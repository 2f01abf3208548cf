package position

import "context"

// Divide is [Position.Perft], which also tells each what every legal move adds
// to the count, in the order of [Position.Moves].
func (p Position) Divide(ctx context.Context, depth int, each func(Move, uint64)) (uint64, error) {
	if depth <= 0 {
		return p.Perft(ctx, depth)
	}
	var total uint64
	for _, move := range p.Moves() {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		count, err := p.Play(move).Perft(ctx, depth-1)
		if err != nil {
			return 0, err
		}
		each(move, count)
		total += count
	}
	return total, nil
}
