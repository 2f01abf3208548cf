//go:build goexperiment.simd && go1.27 && (arm64 || wasm) && !purego

package lanes

// Sight is the open lines in one direction: the cells that end a run of 1, 2 and 4 open ones.
// A direction is a step of so many bits, up or down. It must be a constant, or the shifts are slow.
type Sight struct{ one, two, four Boards }

// SightUp looks toward higher bits. open must leave out the file that a step cannot arrive at.
func SightUp(open Boards, step uint64) Sight {
	two := open.And(up(open, step))
	return Sight{open, two, two.And(up(two, 2*step))}
}

// SightDown looks toward lower bits.
func SightDown(open Boards, step uint64) Sight {
	two := open.And(down(open, step))
	return Sight{open, two, two.And(down(two, 2*step))}
}

// FillUp is the cells in from, and the open ones that they see.
func (s Sight) FillUp(from Boards, step uint64) Boards {
	from = from.Or(s.one.And(up(from, step)))
	from = from.Or(s.two.And(up(from, 2*step)))
	return from.Or(s.four.And(up(from, 4*step)))
}

// FillDown is FillUp for [SightDown].
func (s Sight) FillDown(from Boards, step uint64) Boards {
	from = from.Or(s.one.And(down(from, step)))
	from = from.Or(s.two.And(down(from, 2*step)))
	return from.Or(s.four.And(down(from, 4*step)))
}

// SeenEast is the empty cells that towers see to the east. A carry runs along them, and stops at the rank's end.
func SeenEast(towers, empty Boards) Boards {
	return empty.AndNot(empty.ReshapeToUint8s().Add(East(towers).ReshapeToUint8s()).ReshapeToUint64s())
}
