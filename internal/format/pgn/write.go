package pgn

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/foothold/position"
)

const (
	lineWidth = 79
	// longestValue keeps a tag's line far below what a reader takes, whatever a bot said.
	longestValue = 16 << 10
)

// rosterTags open every record, with these values where none is known.
// Event comes first, which is how a reader finds the record after a torn one.
var rosterTags = [...]Tag{{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}}

// PGN is the record as text, with a blank line after it.
// Control characters in a tag's value become spaces.
func (g *Game) PGN() string { return g.text(g.allTags(), false) }

// StandardPGN is the record in the forms that other programs' readers expect: a pass is "--",
// Termination has one of the standard's values, and the tags are in the standard's order.
// [Read] gives the same game back.
func (g *Game) StandardPGN() string {
	tags := g.allTags()
	if standard := g.Termination.standard(); standard != g.Termination {
		tags[findTag(tags, "Termination")].Value = string(standard)
		tags = append(tags, Tag{exactTermination, string(g.Termination)})
	}
	const sevenTagRoster = 7
	slices.SortFunc(tags[sevenTagRoster:], func(a, b Tag) int { return cmp.Compare(a.Name, b.Name) })
	return g.text(tags, true)
}

// exactTermination is the tag that keeps an ending for which the standard has no word.
const exactTermination = "ExactTermination"

// standard is the nearest of the endings in section 9.8.1 of the PGN standard.
func (t Termination) standard() Termination {
	switch t {
	case "", Normal, Unterminated, TimeForfeit, Abandoned, "adjudication", "death", "emergency", rulesInfraction:
		return t
	case IllegalMove:
		return rulesInfraction
	default:
		return Abandoned
	}
}

func (g *Game) text(tags []Tag, standard bool) string {
	text := make([]byte, 0, 1024+32*len(g.Comments))
	for _, tag := range tags {
		text = appendTag(text, tag)
	}
	return string(append(g.appendMoves(append(text, '\n'), standard), "\n\n"...))
}

func (g *Game) allTags() []Tag {
	tags := slices.Clone(rosterTags[:])
	for i, tag := range tags {
		tags[i].Value = cmp.Or(g.Tag(tag.Name), tag.Value)
	}
	add := func(present bool, name, value string) {
		if present && findTag(tags, name) < 0 {
			tags = append(tags, Tag{name, value})
		}
	}
	add(true, "White", cmp.Or(g.Players[position.Player1], unknownPlayer))
	add(true, "Black", cmp.Or(g.Players[position.Player2], unknownPlayer))
	add(true, "Result", ResultText(g.Result))
	add(true, "Variant", g.Start.Game().String())
	if g.Start != position.New(g.Start.Game()) {
		add(true, "SetUp", "1")
		add(true, "FEN", g.Start.FEN())
	}
	add(g.Result != position.Unfinished, "Margin", strconv.Itoa(g.Margin))
	add(g.Termination != "", "Termination", string(g.Termination))
	add(g.DoubleForfeit, "Forfeit", "both")
	add(g.Reason != "", "Reason", g.Reason)
	add(g.Slot.Run != "", "Run", g.Slot.Run)
	add(g.Slot.Pair > 0, "Pair", strconv.Itoa(g.Slot.Pair))
	add(g.Slot.Number > 0, "Schedule", fraction(g.Slot.Number, g.Slot.Total))
	add(g.Slot.Shard > 0, "Shard", fraction(g.Slot.Shard, g.Slot.Shards))
	for _, tag := range g.Tags {
		add(true, tagName(tag.Name), tag.Value)
	}
	return tags
}

func fraction(part, whole int) string {
	if whole == 0 {
		return strconv.Itoa(part)
	}
	return fmt.Sprintf("%d/%d", part, whole)
}

func tagName(name string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && isNameByte(byte(r)) {
			return r
		}
		return '_'
	}, name), "_")
}

func appendTag(text []byte, tag Tag) []byte {
	text = append(append(append(text, '['), tag.Name...), ` "`...)
	for i, r := range tag.Value {
		if i >= longestValue {
			break
		}
		switch {
		case r == '"' || r == '\\':
			text = append(text, '\\')
		case unicode.IsControl(r):
			r = ' '
		}
		text = utf8.AppendRune(text, r)
	}
	return append(text, "\"]\n"...)
}

func (g *Game) appendMoves(text []byte, standard bool) []byte {
	lineStart := len(text)
	// Each word is written after a space, which becomes a line's end if the word does not fit.
	wordStart := 0
	beginWord := func() {
		if wordStart = len(text); wordStart > lineStart {
			text = append(text, ' ')
		}
	}
	endWord := func() {
		if len(text)-lineStart > lineWidth && wordStart > lineStart {
			text[wordStart], lineStart = '\n', wordStart+1
		}
	}
	for i, move := range g.Moves {
		beginWord()
		switch ply := int64(i) + int64(g.Start.Turn()); {
		case ply%2 == 0:
			text = append(strconv.AppendInt(text, ply/2+1, 10), ". "...)
		case i == 0 || standard && g.Comment(i-1) != "":
			text = append(strconv.AppendInt(text, ply/2+1, 10), "... "...)
		}
		if standard && move == position.Pass {
			text = append(text, nullMove...)
		} else {
			text = append(text, move.String()...)
		}
		endWord()
		if comment := g.Comment(i); comment != "" {
			beginWord()
			text = appendComment(text, comment)
			endWord()
		}
	}
	beginWord()
	text = append(text, ResultText(g.Result)...)
	endWord()
	return text
}

// appendComment replaces what would end the comment, or look like the start of a record.
func appendComment(text []byte, comment string) []byte {
	text = append(text, '{')
	for _, b := range []byte(comment[:min(len(comment), longestComment)]) {
		switch {
		case b == '}':
			b = ')'
		case b == '"':
			b = '\''
		case b < ' ':
			b = ' '
		}
		text = append(text, b)
	}
	return append(text, '}')
}
