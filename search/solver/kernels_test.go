package solver

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/position"
)

func TestKernelsEqualTheirPortableTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 0))
	for range 3000 {
		start, _ := position.Start(position.Cotanak, position.MinSize+random.IntN(5))
		board := start.Board()
		var chosen, portable []*node
		for range 1 + random.IntN(9) {
			p := []func(*rand.Rand, position.Position, int) position.Position{played, scattered}[random.IntN(2)](random, start, random.IntN(board.Count()))
			n := node{own: camp{pieces: p.Own()}, enemy: camp{pieces: p.Enemy()}}
			chosen, portable = append(chosen, &n), append(portable, new(n))
		}
		for _, moverAttacks := range []bool{true, false} {
			besiegeAll(chosen, board, moverAttacks)
			portableBesiege(portable, board, moverAttacks)
		}
		surveyAll(chosen, board)
		portableSurvey(portable, board)
		for i, got := range chosen {
			if *got != *portable[i] {
				t.Fatalf("got  %+v\nwant %+v", *got, *portable[i])
			}
			for i := range 8 {
				got.features[testFeatures+i] = uint8(random.IntN(128))
			}
			for _, k := range []*ranker{&cotanakRanker, &largeCotanakRanker} {
				if rank, want := k.rank(&got.features), k.portableRank(&got.features); rank != want {
					t.Fatalf("%v ranks %d, want %d", got.features, rank, want)
				}
			}
		}
	}
}

func TestTowersKernelsEqualTheirPortableTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 0))
	for range 2000 {
		start, _ := position.Start(position.Towers, position.MinSize+random.IntN(5))
		var sides, others, grounds, wantGrounds quad
		var first, wantFirst leads
		for i := range sides {
			p := []func(*rand.Rand, position.Position, int) position.Position{played, scattered}[i%2](random, start, random.IntN(start.Board().Count()))
			sides[i], others[i] = p.Own(), p.Enemy()
		}
		rush(&sides, &others, &grounds, &first, rulesOf(start))
		portableRush(&sides, &others, &wantGrounds, &wantFirst, rulesOf(start))
		if grounds != wantGrounds || first != wantFirst {
			t.Fatalf("%x against %x: got %x %x, want %x %x", sides, others, grounds, first, wantGrounds, wantFirst)
		}

		inputs := make([]int16, []int{countInputs, allInputs}[random.IntN(2)])
		for i := range inputs {
			inputs[i] = int16(random.Uint32()) >> random.IntN(8)
		}
		var got, want [4]int32
		towersModels().Full.predict(inputs, &got)
		towersModels().Full.portablePredict(inputs, &want)
		if diff := cmp.Diff(want[:costOutputs], got[:costOutputs]); diff != "" {
			t.Fatalf("%v: %s", inputs, diff)
		}
	}
}
