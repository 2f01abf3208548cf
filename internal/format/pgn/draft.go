package pgn

import (
	"fmt"
	"strings"

	"example.com/foothold/position"
)

// draft is a record's tags and moves, before the rules have been asked about them.
type draft struct {
	line int // where it begins; 0 until it has
	// afterTags is set if an earlier record had tags, and afterTorn if the last had players and no result.
	afterTags, afterTorn bool
	tags                 []Tag
	tagLines             []int
	tagBytes             int
	moves                []writtenMove
	variations           bool
	inMoves              bool
	ended                bool // by a result
	result               position.Result
	fault                *Error // the first
}

type writtenMove struct {
	move    position.Move
	line    int
	comment string
}

func (d *draft) addComment(text string) {
	if len(d.moves) == 0 || d.ended {
		return
	}
	m := &d.moves[len(d.moves)-1]
	text = strings.TrimSpace(text)
	if m.comment != "" && text != "" {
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
	earlier := findTag(d.tags, tag.Name)
	switch {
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
