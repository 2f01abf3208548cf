// Package search chooses moves.
//
// An [Engine] plays any [Strategy] in either game. [Best] is an iterative-deepening
// principal variation search that hands over to the exact solver as soon as that
// can finish. In 8×8 Towers a learned network guides and prunes it. [MCTS] is
// Monte Carlo tree search. The others are the classic strategies,
// played exactly by their formulas.
package search
