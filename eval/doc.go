// Package eval says what a position is worth without searching it.
//
// It holds the formulas of the classic strategies, the [Terms] that people
// reason with, and the hand-written estimate of the final margin that Foothold
// plays by. Package network holds the learned one, for 8×8 Towers.
// Every score is for the side to move; score [position.Position.Swap] for the other.
package eval
