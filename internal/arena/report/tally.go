// Package report turns games into results: standings, a crosstable and ratings,
// as text, JSON, CSV or a web page.
package report

import (
	"cmp"
	"math"

	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// Tally adds up games one at a time. It keeps no game: its memory grows only with
// the pairings, and with the games that wait for the other half of their pair.
// It serves one goroutine at a time.
type Tally struct {
	players  []*entrant
	byName   map[string]int
	meetings map[[2]int]*meeting // by the players' indices, the lower first
	waiting  map[pairKey][]outcome
	boards   map[Board]int
	endings  map[pgn.Termination]int
	results  [position.Draw + 1]int

	games, selfPlayed int
}

// entrant is one player's totals.
type entrant struct {
	name string
	// first orders the players that were not named in advance, whichever game finished first.
	first    int
	forfeits map[pgn.Termination]int
	totals
}

// meeting is the totals between two players, from the view of the one with the lower index.
type meeting struct {
	totals
	pentanomial rating.Pairs
}

type totals struct {
	games  [3]int // by half points won
	pairs  [3]int // lost, tied and won, by summed margin
	margin rating.Mean
}

// outcome is a game or a pair from one player's view.
type outcome struct{ halves, margin int }

func (o outcome) reversed(games int) outcome { return outcome{2*games - o.halves, -o.margin} }

// pairKey is what a game waits under. Records with no Pair tag are paired in
// order with a game of the same players and start, colours swapped.
type pairKey struct {
	run        string
	pair       int
	start      position.Position
	red, other int
}

// NewTally begins with the named players, in that order. Others join as their games arrive.
func NewTally(names ...string) *Tally {
	t := &Tally{
		byName: map[string]int{}, meetings: map[[2]int]*meeting{}, waiting: map[pairKey][]outcome{},
		boards: map[Board]int{}, endings: map[pgn.Termination]int{},
	}
	for _, name := range names {
		t.enter(name, 0)
	}
	return t
}

func (t *Tally) enter(name string, place int) int {
	i, known := t.byName[name]
	if !known {
		i = len(t.players)
		t.byName[name] = i
		t.players = append(t.players, &entrant{name: name, first: place, forfeits: map[pgn.Termination]int{}})
	}
	t.players[i].first = min(t.players[i].first, place)
	return i
}

// Add counts a game. One that is unfinished is ignored.
func (t *Tally) Add(g *pgn.Game) {
	if g.Result == position.Unfinished {
		return
	}
	t.games++
	t.results[g.Result]++
	t.endings[g.Termination]++
	t.boards[Board{Game: g.Start.Game(), Size: g.Start.Size()}]++
	place := 2 * cmp.Or(g.Slot.Number, math.MaxInt32/4+t.games)
	seats := [2]int{t.enter(g.Players[0], place), t.enter(g.Players[1], place+1)}
	if seats[0] == seats[1] {
		t.selfPlayed++
		return
	}
	if loser, ok := g.Forfeited(); ok {
		t.players[seats[loser]].forfeits[g.Termination]++
	}
	red := outcome{[...]int{position.Player1Wins: 2, position.Draw: 1}[g.Result], g.Margin}
	t.credit(seats[0], seats[1], red, 1, func(sum *totals, o outcome) { sum.games[o.halves]++ })
	t.pairUp(pairKey{g.Slot.Run, g.Slot.Pair, g.Start, seats[0], seats[1]}, red)
}

func (t *Tally) pairUp(key pairKey, red outcome) {
	swapped := key
	swapped.red, swapped.other = key.other, key.red
	queue := t.waiting[swapped]
	if len(queue) == 0 {
		t.waiting[key] = append(t.waiting[key], red)
		return
	}
	if t.waiting[swapped] = queue[1:]; len(queue) == 1 {
		delete(t.waiting, swapped)
	}
	earlier := queue[0].reversed(1)
	pair := outcome{red.halves + earlier.halves, red.margin + earlier.margin}
	m, view := t.credit(key.red, key.other, pair, 2, func(sum *totals, o outcome) {
		sum.pairs[1+cmp.Compare(o.margin, 0)]++
		sum.margin.Add(o.margin, 2)
	})
	m.pentanomial[view.halves]++
}

// credit applies a's outcome against b to both players' totals and to their
// meeting's. It returns the meeting, and the outcome from the meeting's view.
func (t *Tally) credit(a, b int, o outcome, games int, apply func(*totals, outcome)) (*meeting, outcome) {
	if a > b {
		a, b, o = b, a, o.reversed(games)
	}
	m := t.meetings[[2]int{a, b}]
	if m == nil {
		m = &meeting{}
		t.meetings[[2]int{a, b}] = m
	}
	apply(&t.players[a].totals, o)
	apply(&t.players[b].totals, o.reversed(games))
	apply(&m.totals, o)
	return m, o
}

// Games is the number of games counted.
func (t *Tally) Games() int { return t.games }

func (s totals) points() float64 { return float64(s.games[2]) + float64(s.games[1])/2 }

// Pairs is the finished pairs between two players, from the first one's view.
func (t *Tally) Pairs(player, opponent string) rating.Pairs {
	a, knownA := t.byName[player]
	b, knownB := t.byName[opponent]
	m := t.meetings[[2]int{min(a, b), max(a, b)}]
	switch {
	case !knownA || !knownB || m == nil:
		return rating.Pairs{}
	case a > b:
		return m.pentanomial.Reversed()
	}
	return m.pentanomial
}
