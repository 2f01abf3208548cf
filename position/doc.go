// Package position holds the rules of Age of Çotanak and Towers of Influence:
// legal moves, influence, captures, FEN and perft, on boards from 4×4 to 8×8.
//
// A [Position] is a small comparable value. [Position.Play] returns the next
// one and allocates nothing, so a search needs no undo.
package position
