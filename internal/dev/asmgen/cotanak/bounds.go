package main

import (
	"github.com/mmcloughlin/avo/build"

	"example.com/foothold/internal/dev/asmgen/lanes"
)

type vector = lanes.Vector

var and, or, without, around = lanes.And, lanes.Or, lanes.Without, lanes.Around

func touching(a vector) vector { return around(a).Once() }

func besiege(name string, attacker, defender int) {
	nodes := beginBatch(name)
	held, defence := nodes.load(attacker+pieces), nodes.load(defender+pieces)
	empty := emptyBetween(held, defence)
	held = or(held, and(touching(held), empty))

	build.Label("grow")
	wall := without(defence, held)
	near, pressed := around(held).OnceAndTwice()
	near = and(near, empty)
	beside, braced := around(wall).OnceAndTwice()
	behind := without(empty, or(held, near))
	rear := and(beside, behind)
	rear = or(rear, and(touching(rear), behind))
	gates := without(and(without(near, held), beside), or(touching(without(held, empty)), without(pressed, braced)))
	gates = and(gates, around(or(wall, rear)).Twice())
	open := and(held, empty)
	captured := and(touching(and(pressed, open)), without(wall, braced))
	gates = without(gates, touching(and(around(gates).Twice(), held)))
	lanes.RepeatWhile(lanes.Grow(held, or(without(near, gates), captured)), "grow")

	exposed := touching(and(open, around(held).Thrice()))
	nodes.store(attacker+ground, held)
	nodes.store(attacker+conceded, without(and(open, or(braced, without(beside, exposed))), touching(gates)))
	lanes.Return()
}

func survey() {
	nodes := beginBatch("surveyAVX2")
	mine, theirs := nodes.load(own+pieces), nodes.load(enemy+pieces)
	empty := emptyBetween(mine, theirs)
	ownReach, enemyReach := nodes.load(own+ground), nodes.load(enemy+ground)
	build.Label("reach")
	lanes.RepeatWhile(or(reachFurther(ownReach, theirs, empty), reachFurther(enemyReach, mine, empty)), "reach")

	mine, theirs = or(mine, without(empty, enemyReach)), or(theirs, without(empty, ownReach))
	contested := and(ownReach, enemyReach)
	empty = and(empty, contested)
	shown := touching(contested)
	nodes.store(keyA, or(and(mine, shown), empty))
	nodes.store(keyB, or(and(theirs, shown), empty))
	mover, opponent := side{own, mine, and(touching(mine), empty)}, side{enemy, theirs, and(touching(theirs), empty)}
	describeSide(nodes, ownFeatures, mover, opponent, empty)
	describeSide(nodes, enemyFeatures, opponent, mover, empty)

	race(mine, theirs, lanes.Load(empty))
	nodes.count(boardFeatures, [8]func() vector{
		func() vector { return and(mover.moves, opponent.moves) },
		func() vector { return and(and(nodes.load(own+ground), nodes.load(enemy+ground)), empty) },
		func() vector { return and(mover.moves, touching(opponent.moves)) },
		func() vector { return and(opponent.moves, touching(mover.moves)) },
		func() vector { return without(empty, touching(empty)) },
		func() vector { return and(empty, around(empty).Twice()) },
		func() vector { return and(mine, empty) },
		func() vector { return and(and(mine, empty), touching(theirs)) },
	})
	lanes.Return()
}

// reachFurther takes one step in place, and returns the cells that it added.
func reachFurther(held, other, empty vector) vector {
	near, pressed := around(held).OnceAndTwice()
	standing := without(other, held)
	weak := without(standing, around(standing).Twice())
	return lanes.Grow(held, or(and(near, empty), and(touching(and(pressed, empty)), weak)))
}

// race changes all three of its arguments.
func race(mine, theirs, empty vector) {
	build.Label("race")
	ownStep, enemyStep := and(touching(mine), empty), and(touching(theirs), empty)
	build.VPOR(ownStep, mine, mine)
	build.VPOR(without(enemyStep, ownStep), theirs, theirs)
	steps := or(ownStep, enemyStep)
	build.VPXOR(steps, empty, empty)
	lanes.RepeatWhile(steps, "race")
}

type side struct {
	camp          int
	pieces, moves vector
}

// describeSide stores a side's pieces, moves and features.
func describeSide(nodes batch, features int, s, other side, empty vector) {
	nodes.store(s.camp+pieces, s.pieces)
	nodes.store(s.camp+moves, s.moves)
	strikes := and(around(s.pieces).Twice(), empty)
	weak := without(other.pieces, around(other.pieces).Twice())
	held := nodes.load(s.camp + ground)
	nodes.count(features, [8]func() vector{
		func() vector { return s.moves },
		func() vector { return strikes },
		func() vector { return and(strikes, other.moves) },
		func() vector { return and(weak, touching(strikes)) },
		func() vector { return and(weak, touching(empty)) },
		func() vector { return and(held, empty) },
		func() vector { return and(held, other.pieces) },
		func() vector { return and(nodes.load(s.camp+conceded), empty) },
	})
}
