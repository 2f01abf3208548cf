//go:build goexperiment.simd && go1.27 && (arm64 || wasm) && !purego

package cotanak

import "example.com/foothold/internal/lanes"

// Each kernel follows its portable twin line by line, on two nodes at once.

type boards = lanes.Boards

func put(b boards, first, second *bitboard) {
	*first, *second = bitboard(b.GetElem(0)), bitboard(b.GetElem(1))
}

func besiegeAll(nodes []*Node, board bitboard, moverAttacks bool) {
	for i := 0; i < len(nodes); i += 2 {
		a, b := nodes[i], nodes[min(i+1, len(nodes)-1)]
		attackerA, attackerB, defenders := &a.own, &b.own, lanes.Pair(a.enemy.pieces, b.enemy.pieces)
		if !moverAttacks {
			attackerA, attackerB, defenders = &a.enemy, &b.enemy, lanes.Pair(a.own.pieces, b.own.pieces)
		}
		attackers := lanes.Pair(attackerA.pieces, attackerB.pieces)
		ground, split := besiegeTwo(attackers, defenders, lanes.Both(board).AndNot(attackers.Or(defenders)))
		put(ground, &attackerA.ground, &attackerB.ground)
		put(split, &attackerA.conceded, &attackerB.conceded)
	}
}

func besiegeTwo(attacker, defender, empty boards) (ground, split boards) {
	for ground = attacker.Or(lanes.Touching(attacker).And(empty)); ; {
		wall := defender.AndNot(ground)
		near, pressed := lanes.Touching(ground).And(empty), lanes.TouchingTwice(ground)
		beside, braced := lanes.Touching(wall), lanes.TouchingTwice(wall)
		behind := empty.AndNot(ground.Or(near))
		rear := beside.And(behind)
		rear = rear.Or(lanes.Touching(rear).And(behind))

		gates := near.AndNot(ground).And(beside).AndNot(lanes.Touching(ground.AndNot(empty)).Or(pressed.AndNot(braced)))
		gates = gates.And(lanes.TouchingTwice(wall.Or(rear)))
		gates = gates.AndNot(lanes.Touching(lanes.TouchingTwice(gates).And(ground)))
		open := ground.And(empty)
		added := near.AndNot(gates.Or(ground)).Or(lanes.Touching(pressed.And(open)).And(wall.AndNot(braced)))
		if !lanes.Any(added) {
			exposed := lanes.Touching(open.And(lanes.TouchingThrice(ground)))
			return ground, open.And(braced.Or(beside.AndNot(exposed))).AndNot(lanes.Touching(gates))
		}
		ground = ground.Or(added)
	}
}

func surveyAll(nodes []*Node, board bitboard) {
	for i := 0; i < len(nodes); i += 2 {
		surveyTwo(nodes[i], nodes[min(i+1, len(nodes)-1)], board)
	}
}

// camps is one side of two nodes.
type camps struct{ pieces, moves, ground, conceded boards }

func campsOf(a, b *camp) camps {
	return camps{
		pieces: lanes.Pair(a.pieces, b.pieces), ground: lanes.Pair(a.ground, b.ground),
		conceded: lanes.Pair(a.conceded, b.conceded),
	}
}

func surveyTwo(a, b *Node, board bitboard) {
	own, enemy := campsOf(&a.own, &b.own), campsOf(&a.enemy, &b.enemy)
	empty := lanes.Both(board).AndNot(own.pieces.Or(enemy.pieces))
	ownReach, enemyReach := own.ground, enemy.ground
	for {
		ownStep, enemyStep := reachFurther(ownReach, enemy.pieces, empty), reachFurther(enemyReach, own.pieces, empty)
		if !lanes.Any(ownStep.Or(enemyStep)) {
			break
		}
		ownReach, enemyReach = ownReach.Or(ownStep), enemyReach.Or(enemyStep)
	}
	own.pieces, enemy.pieces = own.pieces.Or(empty.AndNot(enemyReach)), enemy.pieces.Or(empty.AndNot(ownReach))
	contested := ownReach.And(enemyReach)
	empty = empty.And(contested)
	own.moves, enemy.moves = lanes.Touching(own.pieces).And(empty), lanes.Touching(enemy.pieces).And(empty)
	put(own.pieces, &a.own.pieces, &b.own.pieces)
	put(own.moves, &a.own.moves, &b.own.moves)
	put(enemy.pieces, &a.enemy.pieces, &b.enemy.pieces)
	put(enemy.moves, &a.enemy.moves, &b.enemy.moves)

	shown := lanes.Touching(contested)
	put(own.pieces.And(shown).Or(empty), &a.key.A, &b.key.A)
	put(enemy.pieces.And(shown).Or(empty), &a.key.B, &b.key.B)

	var sets [8]boards
	count := func(start int) { lanes.Count(&sets, (*[8]uint8)(a.Features[start:]), (*[8]uint8)(b.Features[start:])) }
	own.describe(enemy, empty, &sets)
	count(ownFeatures)
	enemy.describe(own, empty, &sets)
	count(enemyFeatures)
	ownFirst, enemyFirst := raceTwo(own.pieces, enemy.pieces, empty)
	sets[0], sets[1] = own.moves.And(enemy.moves), own.ground.And(enemy.ground).And(empty)
	sets[2], sets[3] = own.moves.And(lanes.Touching(enemy.moves)), enemy.moves.And(lanes.Touching(own.moves))
	sets[4], sets[5] = empty.AndNot(lanes.Touching(empty)), empty.And(lanes.TouchingTwice(empty))
	sets[6], sets[7] = ownFirst.And(empty), ownFirst.And(empty).And(lanes.Touching(enemyFirst))
	count(boardFeatures)
}

func (side camps) describe(other camps, empty boards, sets *[8]boards) {
	strikes := lanes.TouchingTwice(side.pieces).And(empty)
	weak := other.pieces.AndNot(lanes.TouchingTwice(other.pieces))
	sets[0], sets[1], sets[2] = side.moves, strikes, strikes.And(other.moves)
	sets[3], sets[4] = weak.And(lanes.Touching(strikes)), weak.And(lanes.Touching(empty))
	sets[5], sets[6], sets[7] = side.ground.And(empty), side.ground.And(other.pieces), side.conceded.And(empty)
}

// reachFurther is the cells that one step of reach adds.
func reachFurther(held, other, empty boards) boards {
	strikes, standing := lanes.TouchingTwice(held).And(empty), other.AndNot(held)
	captures := lanes.Touching(strikes).And(standing.AndNot(lanes.TouchingTwice(standing)))
	return lanes.Touching(held).And(empty).AndNot(held).Or(captures)
}

func raceTwo(own, enemy, empty boards) (ownFirst, enemyFirst boards) {
	for {
		ownStep, enemyStep := lanes.Touching(own).And(empty), lanes.Touching(enemy).And(empty)
		steps := ownStep.Or(enemyStep)
		if !lanes.Any(steps) {
			return own, enemy
		}
		own, enemy, empty = own.Or(ownStep), enemy.Or(enemyStep.AndNot(ownStep)), empty.Xor(steps)
	}
}
