package pgn

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/position"
)

// draft is a record's tags and moves, before the rules have been asked about them.
type draft struct {
	line       int // where it begins; 0 until it has
	afterBlank bool
	stray      bool // it has no tags, and follows a record that has
	tags       []Tag
	tagLines   []int
	tagBytes   int
	moves      []writtenMove
	variations bool
	inMoves    bool
	ended      bool // by a result
	result     position.Result
	fault      *Error // the first
}

type writtenMove struct {
	move    position.Move
	line    int
	comment string
}

func (m *writtenMove) addComment(text string) {
	if text = strings.TrimSpace(text); m.comment != "" && text != "" {
		text = " " + text
	}
	m.comment += strings.Clone(text[:min(len(text), longestComment-len(m.comment))])
}

func (d *draft) fail(line int, err error) {
	if d.fault == nil {
		d.fault = &Error{Line: line, Err: err}
	}
}

// addTag keeps the first of two tags with one name, unless they disagree on what is to be counted.
func (d *draft) addTag(tag Tag, line int) {
	switch earlier := findTag(d.tags, tag.Name); {
	case earlier >= 0:
		if first := d.tags[earlier].Value; first != tag.Value && d.fault == nil && bearsOnResult(tag.Name) {
			d.fail(line, fmt.Errorf("tag %s is given twice, as %s and as %s", tag.Name, quote(first), quote(tag.Value)))
		}
	case len(d.tags) == maxTags || d.tagBytes+len(tag.Value) > maxTagBytes:
		d.fail(line, fmt.Errorf("a record can have at most %d tags, of %d MiB in all", maxTags, maxTagBytes>>20))
	default:
		d.tags, d.tagLines = append(d.tags, tag), append(d.tagLines, line)
		d.tagBytes += len(tag.Value)
	}
}

// absorb takes in the piece that follows d if that is the rest of the same record, and reports
// whether it was. So a record is counted whole or skipped whole.
func (d *draft) absorb(next *draft) bool {
	switch {
	case len(d.tags) == 0:
		return false
	case d.ended:
		return d.absorbAfterResult(next)
	case next.standsAloneAfter(d):
		return false
	case len(d.moves) > 0:
		d.fail(next.line, errors.New("text in square brackets stands among the moves: put a remark in {braces}"))
	}
	for i, tag := range next.tags {
		d.addTag(tag, next.tagLines[i])
	}
	if d.fault == nil {
		d.fault = next.fault
	}
	d.moves, d.variations, d.ended, d.result = next.moves, next.variations, next.ended, next.result
	return true
}

func (d *draft) absorbAfterResult(next *draft) bool {
	switch {
	case len(next.tags) > 0 || next.fault != nil || len(next.moves) > 0 && next.afterBlank:
		return false
	case len(next.moves) > 0:
		d.fail(next.line, fmt.Errorf("moves follow the result %s", ResultText(d.result)))
	case next.ended && next.result != d.result:
		first, second := ResultText(d.result), ResultText(next.result)
		d.fail(next.line, fmt.Errorf("the result is given twice, as %s and as %s", first, second))
	}
	return true
}

// standsAloneAfter tells a new record from the second half of one that has not ended.
func (d *draft) standsAloneAfter(previous *draft) bool {
	if len(d.tags) == 0 {
		return d.afterBlank
	}
	first := d.tags[0].Name
	beginsARecord := strings.EqualFold(first, "Event") || strings.EqualFold(first, previous.tags[0].Name)
	if len(previous.moves) > 0 {
		return beginsARecord || d.afterBlank || d.namedPlayers() == 2
	}
	return beginsARecord && d.namedPlayers() >= previous.namedPlayers()
}

func (d *draft) namedPlayers() (count int) {
	for _, names := range playerTags {
		if slices.ContainsFunc(names, func(name string) bool { return findTag(d.tags, name) >= 0 }) {
			count++
		}
	}
	return count
}
