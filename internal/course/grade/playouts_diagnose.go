package grade

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"example.com/foothold/position"
)

// Every model answers each question once in each taste, and the likeliest few of them more often.
const closeRuns, closeModels = 5, 4

// forecast is how a form of a bug answers. Each of its two is made when it is first needed.
type forecast struct {
	bug *bug
	// lead is how much less surprising than by chance the answers must be, for the bug to be named.
	lead float64
	// rough is for any taste. Close has one for each taste too.
	rough func() []chances
	close func() [][]chances
}

// chances are those of each move, in one question.
type chances map[position.Move]float64

func (c chances) add(moves position.Bitboard, chance float64) {
	for move := range moves.Cells() {
		c[move] += chance / float64(moves.Count())
	}
}

func (e *Exam) forecastPlayouts() (all []forecast) {
	for _, b := range uctBugs() {
		named, lead := &bug{name: b.name, advice: b.advice}, 10.0
		if b.fewPlayouts {
			lead = clearly // Its misses are themselves much like chance.
		}
		for _, form := range slices.Concat(b.sought, b.others) {
			rough := func() []chances { return e.rehearse(form, tastes()) }
			closely := func() [][]chances { return e.rehearseClosely(form) }
			all = append(all, forecast{named, lead, sync.OnceValue(rough), sync.OnceValue(closely)})
		}
	}
	return all
}

// tastes are the choices that most change how a broken search goes wrong.
func tastes() []tweak {
	return []tweak{
		explores(math.Sqrt2),
		explores(0.9),
		func(u *uct) { u.c, u.next = 0.6, inOrder(reversedListed) },
		func(u *uct) { u.c, u.next, u.merit, u.expandsLate = 2, inOrder(listedOrder), mean, true },
	}
}

func (e *Exam) rehearseClosely(form tweak) (all [][]chances) {
	for _, taste := range tastes() {
		all = append(all, e.rehearse(form, slices.Repeat([]tweak{taste}, closeRuns)))
	}
	mixed := make([]chances, len(e.playouts.questions))
	for i := range mixed {
		mixed[i] = chances{}
		for _, one := range all {
			for move, chance := range one[i] {
				mixed[i][move] += chance / float64(len(all))
			}
		}
	}
	return append(all, mixed)
}

// rehearse forecasts a question partly by its own runs. The rest goes by how often the bug misses those
// that were chosen for the same bug, since a bot of another taste misses other ones among them.
func (e *Exam) rehearse(form tweak, runs []tweak) (all []chances) {
	const ownShare = 2.0 / 3
	tree := uctTree{random: e.random("rehearse")}
	asked, missed := map[int]float64{}, map[int]float64{}
	weight := 1 / float64(len(runs))
	for _, q := range e.playouts.questions {
		chance := chances{}
		for _, taste := range runs {
			tied := tree.search(newUCT(taste, form, tree.unsteady), q.Position, q.playouts)
			chance.add(tied, ownShare*weight)
			missed[q.hunt] += weight * float64((tied &^ q.right.moves).Count()) / float64(tied.Count())
		}
		asked[q.hunt]++
		all = append(all, chance)
	}
	for i, q := range e.playouts.questions {
		misses := (missed[q.hunt] + 0.5) / (asked[q.hunt] + 1)
		all[i].add(q.Placements()&^q.right.moves, (1-ownShare)*misses)
		all[i].add(q.right.moves, (1-ownShare)*(1-misses))
	}
	return all
}

// foretold is how a forecast fared.
type foretold struct {
	forecast
	chances []chances
	// surprise is minus the log of the answers' chance, and misfit by how many deviations that is above the usual.
	surprise, misfit float64
}

func (f forecast) fare(forecasts []chances, answers []answer) foretold {
	var surprise, usual, variance float64
	for i, a := range answers {
		var entropy, square float64
		for move := range a.Placements().Cells() {
			chance := forecasts[i][move]
			log := math.Log(chance)
			entropy, square = entropy-chance*log, square+chance*log*log
		}
		surprise -= math.Log(forecasts[i][a.Move])
		usual, variance = usual+entropy, variance+square-entropy*entropy
	}
	return foretold{f, forecasts, surprise, (surprise - usual) / math.Sqrt(variance)}
}

// surpriseOfChance is that of a random mover, or of a correct search that slips as often as the bot has, whichever is
// less.
func surpriseOfChance(answers []answer) float64 {
	slips := float64(count(answers, isWrong)) / float64(len(answers))
	var ofRandom, ofSlips float64
	for _, a := range answers {
		ofRandom += math.Log(float64(a.Placements().Count()))
		if a.wrong {
			ofSlips -= math.Log(slips / float64((a.Placements() &^ a.right.moves).Count()))
		} else {
			ofSlips -= math.Log((1 - slips) / float64(a.right.moves.Count()))
		}
	}
	return min(ofRandom, ofSlips)
}

// diagnosePlayouts names a bug only if the answers are what its model usually gives, and far likelier by it than by
// chance.
func (s *sitting) diagnosePlayouts(answers []answer) *diagnosis {
	// A forecast from a few runs is itself uncertain by about rivalLead.
	const mostMisfit, sureLead, rivalLead = 3, 45, 8
	var fared []foretold
	for _, f := range s.forecasts() {
		fared = append(fared, f.fare(f.rough(), answers))
	}
	bySurprise := func(a, b foretold) int { return cmp.Compare(a.surprise, b.surprise) }
	slices.SortStableFunc(fared, bySurprise)
	likeliest := fared[:closeModels]
	fared = nil
	for _, f := range likeliest {
		for _, closely := range f.close() {
			fared = append(fared, f.fare(closely, answers))
		}
	}
	slices.SortStableFunc(fared, bySurprise)
	best := fared[0]
	lead := surpriseOfChance(answers) - best.surprise
	if lead < best.lead || best.misfit > mostMisfit || lead < sureLead && s.outdoes(best, answers) {
		return nil
	}
	found := &diagnosis{bug: best.bug, evidence: "A search with this bug misses in much the same way."}
	for _, f := range fared {
		if f.surprise < best.surprise+rivalLead {
			found.addRival(f.bug)
		}
	}
	return found
}

// outdoes asks some of the missed questions again, and reports whether the bot misses far more of them than foretold.
// A bug with no model may miss the same few every time, and so look like one that misses any of them now and then.
func (s *sitting) outdoes(f foretold, answers []answer) bool {
	const mostAsked, mostExcess = 20, 0.4
	var asked, excess float64
	for i, a := range answers {
		if !a.wrong || asked == mostAsked {
			continue
		}
		asked++
		a.playouts += 7 // One playout more or less can settle which child is next in turn.
		if wrongMove(s.ask(a.question)) {
			excess++
		}
		for move := range (a.Placements() &^ a.right.moves).Cells() {
			excess -= f.chances[i][move]
		}
	}
	return excess > mostExcess*asked
}
