package book

import (
	"encoding/binary"
	"sort"

	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
)

// towersFile is the hardest steps of the proofs of 8×8 Towers. After its header it has a section
// for Red and one for Green: the margin as a byte, the number of steps, and the steps in increasing order.
type towersFile string

const (
	towersHeader = "FHTOWERS1\n"
	sectionBytes = 1 + 4
	stepBytes    = 16
)

// Guarantee is what is proved for one side from the start of 8×8 Towers, as it bears on a position with that side to move.
type Guarantee struct {
	// Margin is the least that the side gets from the start.
	Margin int
	// Moves are sure of Margin here. Where a proof is quick to find, the book has none.
	Moves position.Bitboard
	// Holds is whether the book shows that some move is sure of it, even if it does not say which.
	Holds bool
}

// LookupTowers is the mover's guarantee. ok is false on other boards, and for a side that has none.
func LookupTowers(p position.Position) (g Guarantee, ok bool) {
	if p.Game() != position.Towers || p.Size() != position.MaxSize {
		return g, false
	}
	return towersBook().lookup(p)
}

func (f towersFile) lookup(p position.Position) (g Guarantee, ok bool) {
	if f == "" {
		return g, false
	}
	margin, steps := f.section(p.Turn())
	g.Margin = margin
	for turn := range position.Symmetries {
		own, enemy := turn.Of(p.Own(), p.Size()), turn.Of(p.Enemy(), p.Size())
		for move := range p.Placements().Cells() {
			for zone := range steps.zones(own | turn.Of(move.Bit(), p.Size())) {
				if enemy&^zone == 0 {
					g.Moves |= move.Bit()
				}
			}
		}
		// The last move may have been a defence of one of the steps.
		for zone := range steps.zones(own) {
			g.Holds = g.Holds || (enemy&^zone)&^p.WithPieces(zone, own).Placements() == 0 && (enemy&^zone).Count() <= 1
		}
	}
	g.Holds = g.Holds || g.Moves != 0
	return g, steps != ""
}

func (f towersFile) section(side position.Side) (margin int, steps stepList) {
	for rest := f[len(towersHeader):]; ; side-- {
		end := sectionBytes + stepBytes*int(binary.BigEndian.Uint32([]byte(rest[1:sectionBytes])))
		if side == position.Player1 {
			return int(int8(rest[0])), stepList(rest[sectionBytes:end])
		}
		rest = rest[end:]
	}
}

type stepList string

func (l stepList) count() int { return len(l) / stepBytes }

func (l stepList) at(i int) certificate.Step {
	bytes := []byte(l[i*stepBytes:][:stepBytes])
	return certificate.Step{Prover: position.Bitboard(binary.BigEndian.Uint64(bytes)), Defender: position.Bitboard(binary.BigEndian.Uint64(bytes[8:]))}
}

// zones yields the defender's towers in each step with these towers of the prover.
func (l stepList) zones(prover position.Bitboard) func(func(position.Bitboard) bool) {
	return func(yield func(position.Bitboard) bool) {
		i := sort.Search(l.count(), func(i int) bool { return l.at(i).Prover >= prover })
		for i < l.count() && l.at(i).Prover == prover && yield(l.at(i).Defender) {
			i++
		}
	}
}
