// Package book holds what is proved and would take too long to prove in play. For 6×6 Çotanak that is the
// exact margin of every early position and of the hard later ones. For 8×8 Towers it is the hard steps of the proofs of the start.
package book

import (
	_ "embed"
	"sort"

	"example.com/foothold/position"
)

const (
	// Plies is how far from the start the built-in book has every position.
	Plies = 11
	// hardPlies is how far it has those that are slow to prove.
	hardPlies = 16
)

// builtIn is made by `foothold book`.
//
//go:embed cotanak6.book
var builtIn string

// Lookup is the mover's final margin under perfect play, and moves that keep it:
// all of them, except from ply [Plies] on, where it has at least one.
func Lookup(p position.Position) (margin int, best position.Bitboard, ok bool) {
	return file(builtIn).lookup(p)
}

// file is a header, then entries in increasing order. To save room it has only every
// second one of the early plies. The others are one move from an answer.
type file string

const header = "FHBOOK1\n"

func (f file) lookup(p position.Position) (margin int, best position.Bitboard, ok bool) {
	margin, move, ok := f.answer(p)
	if !ok {
		return 0, 0, false
	}
	for other := range p.Placements().Cells() {
		if reply, _, ok := f.answer(p.Play(other)); ok && -reply == margin {
			best |= other.Bit()
		}
	}
	return margin, best | move.Bit(), true
}

func (f file) answer(p position.Position) (margin int, best position.Move, ok bool) {
	if found, ok := f.find(p); ok {
		return found.margin(), found.moveIn(p), true
	}
	for move := range p.Placements().Cells() {
		after, found := f.find(p.Play(move))
		if !found {
			return 0, 0, false
		}
		if !ok || -after.margin() > margin {
			margin, best, ok = -after.margin(), move, true
		}
	}
	return margin, best, ok
}

func (f file) find(p position.Position) (entry, bool) {
	if !fits(p) {
		return 0, false
	}
	key := keyOf(p)
	i := sort.Search(f.count(), func(i int) bool { return f.at(i).key() >= key })
	if i == f.count() || f.at(i).key() != key {
		return 0, false
	}
	return f.at(i), true
}

func (f file) count() int { return (len(f) - len(header)) / entryBytes }

func (f file) at(i int) entry { return decode(string(f[len(header)+i*entryBytes:])) }
