// Package pgn reads, writes and appends game records in PGN.
package pgn

import (
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/position"
)

// Game is the record of one game.
type Game struct {
	// Players are the names of Red and of the other side, indexed by [position.Side].
	Players [2]string
	Start   position.Position
	// Moves are legal from Start, and include forced passes.
	Moves []position.Move
	// Comments[i] follows Moves[i]. There may be fewer of them than moves, and any may be empty.
	Comments []string
	// HadVariations is set if the record that was read held any. They are not kept.
	HadVariations bool
	Result        position.Result
	// Margin is Red's.
	Margin      int
	Termination Termination
	// Reason says in words why a game was forfeited.
	Reason string
	// DoubleForfeit is a game that both sides lost. PGN has no such result, so its Result is unfinished.
	DoubleForfeit bool
	// Slot is zero for a game that is no part of a match.
	Slot Slot
	// Tags are all the tags that have no field above, in their order.
	Tags []Tag
}

// Tag is a PGN tag. Its name is made of ASCII letters, digits and underscores.
type Tag struct{ Name, Value string }

// Slot is a game's place in a match. All its numbers count from 1, and 0 is "not known".
type Slot struct {
	// Run names the schedule. All its shards and resumptions share it.
	Run string
	// Pair is shared by the two games that have one opening, colours swapped.
	Pair int
	// Number is the game's place in the whole schedule, which has Total games.
	// Total is 0 when the schedule can end early, as under an SPRT.
	Number, Total int
	// Shard is the slice, of Shards, that played the game.
	Shard, Shards int
}

// Termination is how a game ended. A record from elsewhere can have any text.
type Termination string

// Every ending but the first two is a forfeit.
const (
	Normal       Termination = "normal"
	Unterminated Termination = "unterminated"
	IllegalMove  Termination = "illegal move"
	TimeForfeit  Termination = "time forfeit"
	Crash        Termination = "crash"
	Hang         Termination = "hang"
	NoStart      Termination = "failed to start"
	// Abandoned is a game lost before its end, for a reason that its record does not give.
	Abandoned Termination = "abandoned"
	// Resignation is a person's own choice, on either of the boards.
	Resignation Termination = "resignation"
	// rulesInfraction is the standard's word for an illegal move.
	rulesInfraction Termination = "rules infraction"
)

// namesAFault tells the endings that overrule the board, even in a game that was played to its end.
func (t Termination) namesAFault() bool {
	return slices.Contains([]Termination{IllegalMove, TimeForfeit, Crash, Hang, NoStart, rulesInfraction}, t)
}

// Final is the position after the last move.
func (g *Game) Final() position.Position {
	p := g.Start
	for _, move := range g.Moves {
		p = p.Play(move)
	}
	return p
}

// Finish sets the result, the margin and the termination from the board.
func (g *Game) Finish() { g.finishAt(g.Final()) }

func (g *Game) finishAt(final position.Position) {
	g.Result, g.Margin, g.Termination = final.Result(), final.MarginOf(position.Player1), Normal
	if g.Result == position.Unfinished {
		g.Margin, g.Termination = 0, Unterminated
	}
}

// Forfeit ends the game as a loss by every cell of the board.
func (g *Game) Forfeit(loser position.Side, how Termination, reason string) {
	g.Result, g.Margin = position.Player2Wins, -g.Start.Board().Count()
	if loser == position.Player2 {
		g.Result, g.Margin = position.Player1Wins, -g.Margin
	}
	g.Termination, g.Reason = how, reason
}

// ForfeitBoth ends the game as a loss for both sides.
func (g *Game) ForfeitBoth(how Termination, reason string) {
	g.Result, g.Margin, g.DoubleForfeit = position.Unfinished, 0, true
	g.Termination, g.Reason = how, reason
}

// Ended reports whether the game has an outcome to count.
func (g *Game) Ended() bool { return g.Result != position.Unfinished || g.DoubleForfeit }

// BothForfeited reports whether the game was ended by [Game.ForfeitBoth].
func (g *Game) BothForfeited() bool { return g.DoubleForfeit }

// Forfeited is the side that forfeited, if one alone did.
func (g *Game) Forfeited() (loser position.Side, ok bool) {
	winner, decided := g.Winner()
	return winner.Other(), decided && g.Termination != Normal
}

// Winner is the side that won, if one did.
func (g *Game) Winner() (winner position.Side, ok bool) {
	if g.Result == position.Player2Wins {
		return position.Player2, true
	}
	return position.Player1, g.Result == position.Player1Wins
}

// MarginOf is the margin from one side's view.
func (g *Game) MarginOf(side position.Side) int {
	if side == position.Player2 {
		return -g.Margin
	}
	return g.Margin
}

// OpeningPlies is how many of the first moves were given to the players, not chosen by them.
func (g *Game) OpeningPlies() int {
	if plies, err := strconv.Atoi(g.Tag("OpeningPlies")); err == nil {
		return max(0, min(plies, len(g.Moves)))
	}
	plies := 0
	for strings.EqualFold(g.Comment(plies), Book) {
		plies++
	}
	return plies
}

var fingerprintTags = [...]string{"WhiteFingerprint", "BlackFingerprint"}

// Fingerprint identifies the files of a side's bot. It is "" if the record does not say.
func (g *Game) Fingerprint(side position.Side) string { return g.Tag(fingerprintTags[side]) }

// SetFingerprint ignores an empty fingerprint, as a built-in strategy has.
func (g *Game) SetFingerprint(side position.Side, fingerprint string) {
	if fingerprint != "" {
		g.SetTag(fingerprintTags[side], fingerprint)
	}
}

// Tag is the value of one of g.Tags, named in any case, or "".
func (g *Game) Tag(name string) string {
	if i := findTag(g.Tags, name); i >= 0 {
		return g.Tags[i].Value
	}
	return ""
}

// SetTag adds or replaces one of g.Tags.
func (g *Game) SetTag(name, value string) {
	if i := findTag(g.Tags, name); i >= 0 {
		g.Tags[i].Value = value
		return
	}
	g.Tags = append(g.Tags, Tag{name, value})
}

func findTag(tags []Tag, name string) int {
	for i, tag := range tags {
		if len(tag.Name) == len(name) && strings.EqualFold(tag.Name, name) {
			return i
		}
	}
	return -1
}

var resultTexts = [...]string{
	position.Unfinished:  "*",
	position.Player1Wins: "1-0",
	position.Player2Wins: "0-1",
	position.Draw:        "1/2-1/2",
}

// ResultText is a result as PGN writes it, such as "1-0".
func ResultText(result position.Result) string { return resultTexts[result] }

func parseResult(text string) (position.Result, bool) {
	switch text {
	case "*":
		return position.Unfinished, true
	case "1-0", "1–0":
		return position.Player1Wins, true
	case "0-1", "0–1":
		return position.Player2Wins, true
	case "1/2-1/2", "½-½", "½–½":
		return position.Draw, true
	}
	return position.Unfinished, false
}
