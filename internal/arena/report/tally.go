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
	first        int
	forfeits     map[pgn.Termination]int
	fingerprints map[string]int
	effort       effort
	totals
}

// meeting is the totals between two players, from the view of the one with the lower index.
type meeting struct {
	totals
	pentanomial rating.Pairs
	pairMargins rating.Margins
}

type totals struct {
	games  [3]int // by half points won
	pairs  [3]int // lost, tied and won, by summed margin
	margin rating.Mean
	// doubleForfeits are not among games, which must read the same from either side when reversed.
	doubleForfeits int
	// playedMargin leaves out the forfeits.
	playedMargin rating.Mean
	playedGames  int
}

// addMargins takes a pair, or a game that has none, as one observation.
func (s *totals) addMargins(o outcome, games int) {
	s.margin.Add(o.margin, games)
	if o.playedGames > 0 {
		s.playedMargin.Add(o.playedMargin, o.playedGames)
		s.playedGames += o.playedGames
	}
}

// outcome is a game or a pair from one player's view.
type outcome struct{ halves, margin, playedGames, playedMargin int }

func (o outcome) plus(other outcome) outcome {
	return outcome{o.halves + other.halves, o.margin + other.margin, o.playedGames + other.playedGames, o.playedMargin + other.playedMargin}
}

func (o outcome) reversed(games int) outcome {
	return outcome{2*games - o.halves, -o.margin, o.playedGames, -o.playedMargin}
}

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
		t.players = append(t.players, &entrant{name: name, first: place, forfeits: map[pgn.Termination]int{}, fingerprints: map[string]int{}})
	}
	t.players[i].first = min(t.players[i].first, place)
	return i
}

// Add counts a game. One that is unfinished is ignored.
func (t *Tally) Add(g *pgn.Game) {
	if !g.Ended() {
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
	for _, side := range [...]position.Side{position.Player1, position.Player2} {
		player := t.players[seats[side]]
		player.effort.add(g, side)
		if fingerprint := g.Fingerprint(side); fingerprint != "" {
			player.fingerprints[fingerprint]++
		}
	}
	if g.BothForfeited() {
		t.addDoubleForfeit(g, seats)
		return
	}
	if loser, ok := g.Forfeited(); ok {
		t.players[seats[loser]].forfeits[g.Termination]++
	}
	red := outcome{halves: [...]int{position.Player1Wins: 2, position.Draw: 1}[g.Result], margin: g.Margin}
	if g.Termination == pgn.Normal {
		red.playedGames, red.playedMargin = 1, g.Margin
	}
	t.credit(seats[0], seats[1], red, 1, func(sum *totals, o outcome) { sum.games[o.halves]++ })
	t.pairUp(pairKey{g.Slot.Run, g.Slot.Pair, g.Start, seats[0], seats[1]}, red)
}

// addDoubleForfeit costs each player the game and the whole board. It says nothing of which is the stronger.
func (t *Tally) addDoubleForfeit(g *pgn.Game, seats [2]int) {
	for _, seat := range seats {
		t.players[seat].forfeits[g.Termination]++
		t.players[seat].margin.Add(-g.Start.Board().Count(), 1)
	}
	t.credit(seats[0], seats[1], outcome{}, 1, func(sum *totals, _ outcome) { sum.doubleForfeits++ })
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
	pair := red.plus(queue[0].reversed(1))
	m, view := t.credit(key.red, key.other, pair, 2, func(sum *totals, o outcome) {
		sum.pairs[1+cmp.Compare(o.margin, 0)]++
		sum.addMargins(o, 2)
	})
	m.pentanomial[view.halves]++
	m.pairMargins.Add(view.margin)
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
func (t *Tally) Pairs(player, opponent string) rating.Duel {
	a, knownA := t.byName[player]
	b, knownB := t.byName[opponent]
	m := t.meetings[[2]int{min(a, b), max(a, b)}]
	switch {
	case !knownA || !knownB || m == nil:
		return rating.Duel{}
	case a > b:
		return rating.Duel{Points: m.pentanomial.Reversed(), Margins: m.pairMargins.Reversed()}
	}
	return rating.Duel{Points: m.pentanomial, Margins: m.pairMargins}
}
