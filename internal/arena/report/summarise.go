package report

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/text/unicode/norm"

	"example.com/foothold/internal/arena/rating"
	"example.com/foothold/position"
)

// ErrUnknownAnchor is an [Options.Anchor] that names nobody.
var ErrUnknownAnchor = errors.New("the anchor is not one of the players")

// Options says how to rate a tally.
type Options struct {
	// Anchor names the player whose Elo is 0. By default it is the second of two
	// players, and of more it is their mean.
	Anchor string
	// SPRT, if set, tests the first of two players against the second.
	SPRT *rating.SPRT
}

// Summary is the result of the games. It ends the tally.
func (t *Tally) Summary(options Options) (*Summary, error) {
	options.Anchor = norm.NFC.String(options.Anchor)
	if _, known := t.byName[options.Anchor]; options.Anchor != "" && !known {
		return nil, fmt.Errorf("%w: %q", ErrUnknownAnchor, options.Anchor)
	}
	s := &Summary{
		Games: t.games, Boards: []Board{}, Anchor: options.Anchor, Players: []Player{}, Pairings: []Pairing{},
		RedWins: t.results[position.Player1Wins], Draws: t.results[position.Draw], RedLoses: t.results[position.Player2Wins],
		DoubleForfeits: t.results[position.Unfinished], Endings: t.endings, Notes: []string{},
	}
	for board, games := range t.boards {
		s.Boards = append(s.Boards, Board{board.Game, board.Size, games})
	}
	slices.SortFunc(s.Boards, func(a, b Board) int { return cmp.Or(cmp.Compare(a.Game, b.Game), cmp.Compare(a.Size, b.Size)) })
	unpaired := t.settle()
	meetings := t.list(s)
	s.rank()
	s.rate(meetings)
	s.caution(unpaired, t.selfPlayed, meetings)
	if test := options.SPRT; test != nil {
		s.SPRT = &SPRT{*test, test.Test(t.Pairs(s.Players[0].Name, s.Players[1].Name))}
	}
	return s, nil
}

// settle lets the games that still wait for their other half count towards the margins.
func (t *Tally) settle() (unpaired int) {
	for key, queue := range t.waiting {
		unpaired += len(queue)
		for _, red := range queue {
			t.credit(key.red, key.other, red, 1, func(sum *totals, o outcome) { sum.addMargins(o, 1) })
		}
	}
	return unpaired
}

// list fills in the players and the pairings, and returns the pairings by the players' places in s.
func (t *Tally) list(s *Summary) (meetings []rating.Meeting) {
	place := map[*entrant]int{}
	for i, e := range slices.SortedStableFunc(slices.Values(t.players), func(a, b *entrant) int { return cmp.Compare(a.first, b.first) }) {
		place[e] = i
		player := Player{Name: e.name, Score: e.score(false), ForfeitsBy: e.forfeits, Fingerprints: e.fingerprints}
		player.MeanDepth, player.MeanTimeMS = e.effort.means()
		for _, count := range e.forfeits {
			player.Forfeits += count
		}
		s.Players = append(s.Players, player)
	}
	places := func(key [2]int) (a, b int) { return place[t.players[key[0]]], place[t.players[key[1]]] }
	order := func(key [2]int) int { a, b := places(key); return min(a, b)*len(place) + max(a, b) }
	for _, key := range slices.SortedFunc(maps.Keys(t.meetings), func(x, y [2]int) int { return cmp.Compare(order(x), order(y)) }) {
		a, b := places(key)
		pairing := t.meetings[key].pairing(a > b)
		a, b = min(a, b), max(a, b)
		pairing.Player, pairing.Opponent = s.Players[a].Name, s.Players[b].Name
		s.Pairings = append(s.Pairings, pairing)
		if rated := pairing.Games - pairing.DoubleForfeits; rated > 0 {
			meetings = append(meetings, rating.Meeting{A: a, B: b, Games: rated, Points: pairing.Points})
		}
	}
	return meetings
}

func (s totals) score(reversed bool) Score {
	margin, played := s.margin.Estimate(), s.playedMargin.Estimate()
	if reversed {
		slices.Reverse(s.games[:])
		slices.Reverse(s.pairs[:])
		margin, played = margin.Negated(), played.Negated()
	}
	games := s.games[0] + s.games[1] + s.games[2] + s.doubleForfeits
	score := Score{
		Games: games, Wins: s.games[2], Draws: s.games[1], Losses: s.games[0] + s.doubleForfeits,
		Points: s.points(), Share: s.points() / float64(max(games, 1)), Margin: margin,
		Pairs:       PairCounts{s.pairs[2], s.pairs[1], s.pairs[0], rating.Share(s.pairs[2], s.pairs[0]+s.pairs[1]+s.pairs[2])},
		PlayedGames: s.playedGames, DoubleForfeits: s.doubleForfeits,
	}
	if s.playedGames > 0 {
		score.PlayedMargin = &played
	}
	return score
}

func (m *meeting) pairing(reversed bool) Pairing {
	p := Pairing{Score: m.score(reversed), Pentanomial: m.pentanomial}
	if reversed {
		p.Pentanomial = p.Pentanomial.Reversed()
	}
	if p.Pentanomial.Count() > 0 {
		p.Elo = new(p.Pentanomial.Elo())
	}
	if elo, ok := p.Pentanomial.NormalisedElo(); ok {
		p.NormalisedElo = &elo
	}
	p.LOS = p.Pentanomial.LOS()
	return p
}

func (s *Summary) rank() {
	better := func(a, b *Player) int {
		return cmp.Or(cmp.Compare(min(b.Games, 1), min(a.Games, 1)), cmp.Compare(b.Share, a.Share), cmp.Compare(b.Margin.Value, a.Margin.Value))
	}
	var order []*Player
	for i := range s.Players {
		order = append(order, &s.Players[i])
	}
	slices.SortFunc(order, better)
	for i, player := range order {
		if player.Rank = i + 1; i > 0 && better(order[i-1], player) == 0 {
			player.Rank = order[i-1].Rank
		}
	}
}

// rate gives two players the Elo of their pairs, and any other field a Bradley–Terry fit.
func (s *Summary) rate(meetings []rating.Meeting) {
	if len(s.Players) == 2 {
		s.Anchor = cmp.Or(s.Anchor, s.Players[1].Name)
	}
	anchor := slices.IndexFunc(s.Players, func(p Player) bool { return p.Name == s.Anchor })
	if anchor < 0 {
		anchor = rating.MeanAnchor
	}
	switch {
	case len(s.Players) > rating.MaxPlayers:
		s.notef("Ratings are fitted for at most %d players.", rating.MaxPlayers)
	case s.isPairedDuel():
		lead := *s.Pairings[0].Elo
		if anchor == 0 {
			lead = lead.Negated()
		}
		s.Players[anchor].Elo, s.Players[1-anchor].Elo = &rating.Estimate{}, &lead
	default:
		for i, elo := range rating.Fit(len(s.Players), meetings, anchor) {
			if s.Players[i].Games > s.Players[i].DoubleForfeits {
				s.Players[i].Elo = &elo
			}
		}
	}
}

// isPairedDuel reports whether there are two players, with at least half of their games in pairs.
func (s *Summary) isPairedDuel() bool {
	return len(s.Players) == 2 && len(s.Pairings) == 1 && 4*s.Pairings[0].Pentanomial.Count() >= s.Pairings[0].Games
}
