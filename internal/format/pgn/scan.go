package pgn

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

// The limits of one record. No game has more than two plies for each cell.
const (
	maxTags     = 256
	maxTagBytes = 1 << 20
	maxPlies    = 2 * position.MaxSize * position.MaxSize
	// maxStrayWords is how much other text may come before a stream's first tag or move.
	maxStrayWords = 10_000
)

// nullMove is a pass as chess programs write it. Some write Z0.
const nullMove = "--"

// annotations are the signs that may follow a move, joined to it or not.
const annotations = "!?+-=/#,…±∓∞⩲⩱□–−"

var errNotPGN = errors.New(`it is not PGN: a record begins with tags such as [Event "?"]`)

// opening is how every record that we write begins.
const opening = `[Event "`

// scanner cuts a stream into drafts. It knows PGN's syntax, and nothing of the games.
type scanner struct {
	lines      *textfile.Reader
	rest       string // of the current line
	afterBlank bool   // the line before this one was blank
	blank      bool
	inComment  bool
	variations int // how many are open
	strayWords int // before the first tag or move; -1 after it
	draft      *draft
	// ahead is the piece after the last record, and aheadErr why there is none.
	ahead    *draft
	aheadErr error
}

// next is the next record, or nil at the end of the stream. It reads one piece further, to be sure that it is whole.
func (s *scanner) next() (*draft, error) {
	if s.draft == nil {
		s.ahead, s.aheadErr = s.piece()
	}
	record := s.ahead
	if record == nil {
		return nil, s.aheadErr
	}
	for {
		if s.ahead, s.aheadErr = s.piece(); s.ahead == nil {
			return record, nil
		}
		if !record.absorb(s.ahead) {
			s.ahead.stray = len(s.ahead.tags) == 0 && (len(record.tags) > 0 || record.stray)
			return record, nil
		}
	}
}

// piece reads up to a result, or to a tag that may begin another record.
func (s *scanner) piece() (*draft, error) {
	s.draft = &draft{}
	s.inComment, s.variations = false, 0
	for {
		if s.scanLine() {
			return s.draft, nil
		}
		if s.strayWords > maxStrayWords {
			return nil, errNotPGN
		}
		line, err := s.lines.Line()
		var bad *textfile.LineError
		switch {
		case err == nil:
		case errors.As(err, &bad):
			s.fail(bad.Err)
		case !errors.Is(err, io.EOF):
			return nil, err
		case s.draft.line == 0:
			return nil, nil
		default:
			return s.draft, nil
		}
		s.rest = strings.TrimSpace(string(line))
		s.afterBlank, s.blank = s.blank, s.rest == ""
		if !s.inComment && (strings.HasPrefix(s.rest, "%") || strings.HasPrefix(s.rest, "#")) {
			s.rest = ""
		}
	}
}

// scanLine takes the rest of the line, or stops and reports true where the draft is complete.
func (s *scanner) scanLine() (complete bool) {
	for !complete {
		if s.rest = strings.TrimLeftFunc(s.rest, unicode.IsSpace); s.rest == "" {
			return false
		}
		switch first := s.rest[0]; {
		case s.inComment:
			complete = s.comment()
		case first == '[':
			complete = s.tag()
		case first == ';':
			s.rest = ""
		case first == '{':
			s.inComment, s.rest = true, s.rest[1:]
		case first == '(':
			s.variations, s.draft.variations, s.rest = s.variations+1, true, s.rest[1:]
		case first == ')' && s.variations > 0:
			s.variations, s.rest = s.variations-1, s.rest[1:]
		default:
			complete = s.word()
		}
	}
	return true
}

// comment reads to the closing brace. One that was never closed ends at the next record.
func (s *scanner) comment() (complete bool) {
	if strings.HasPrefix(s.rest, opening) {
		s.inComment = false
		return s.draft.line != 0
	}
	text, after, closed := strings.Cut(s.rest, "}")
	if moves := s.draft.moves; len(moves) > 0 && s.variations == 0 {
		moves[len(moves)-1].addComment(text)
	}
	s.rest, s.inComment = after, !closed
	return false
}

func (s *scanner) tag() (complete bool) {
	d := s.draft
	tag, rest, ok := cutTag(s.rest)
	mayBegin := s.afterBlank || strings.HasPrefix(s.rest, opening)
	if d.inMoves || mayBegin && (d.fault != nil || ok && findTag(d.tags, tag.Name) >= 0) {
		return true
	}
	s.begin()
	s.afterBlank = false
	if ok {
		// The clones let go of the line, which may be far longer than the tag.
		if len(rest) > 0 {
			tag = Tag{strings.Clone(tag.Name), strings.Clone(tag.Value)}
		}
		d.addTag(tag, s.lines.Number())
		s.strayWords = -1
	} else {
		s.fail(fmt.Errorf(`%s is not a tag: write [Name "value"]`, quote(s.rest)))
		// A file joined to a torn one begins in the middle of this line.
		if i := strings.Index(s.rest[1:], opening); i >= 0 {
			rest = s.rest[1+i:]
		}
	}
	s.rest = rest
	return false
}

// word takes a move number, a move, an annotation or the result.
func (s *scanner) word() (complete bool) {
	end := 1
	for end < len(s.rest) && s.rest[end-1] != '.' && !endsWord(s.rest[end:]) {
		end++
	}
	word := s.rest[:end]
	s.rest = s.rest[len(word):]
	if s.variations > 0 || word[0] == '$' {
		return false
	}
	d := s.draft
	s.begin()
	d.inMoves, s.afterBlank = true, false
	if d.result, d.ended = parseResult(word); d.ended {
		return true
	}
	if strings.HasPrefix(word, nullMove) || word == "Z0" {
		word = position.Pass.String()
	}
	if last := word[len(word)-1]; last != '.' && !isNameByte(last) {
		word = strings.TrimRight(word, annotations)
	}
	if word == "0000" || !isMoveNumber(word) {
		s.move(word)
	}
	return false
}

func (s *scanner) move(word string) {
	d := s.draft
	if s.strayWords >= 0 {
		s.strayWords++
	}
	if d.fault != nil {
		return
	}
	switch move, err := position.ParseMove(word); {
	case err != nil && textfile.Check(word) != nil:
		s.fail(textfile.Check(word))
	case err != nil && len(d.tags)+len(d.moves) == 0:
		s.fail(fmt.Errorf("%s begins neither a tag nor moves: put text between records in {braces}", quote(word)))
	case err != nil:
		s.fail(err)
	case len(d.moves) == maxPlies:
		s.fail(fmt.Errorf("no game has more than %d moves", maxPlies))
	default:
		d.moves, s.strayWords = append(d.moves, writtenMove{move: move, line: s.lines.Number()}), -1
	}
}

func endsWord(rest string) bool {
	switch rest[0] {
	case ' ', '\t', '{', '(', ')', '[', ';', '$':
		return true
	}
	return strings.HasPrefix(rest, "\u00a0")
}

func isMoveNumber(word string) bool {
	for i := range len(word) {
		if word[i]-'0' > 9 && word[i] != '.' {
			return false
		}
	}
	return true
}

func (s *scanner) begin() {
	if s.draft.line == 0 {
		s.draft.line, s.draft.afterBlank = s.lines.Number(), s.afterBlank
	}
}

func (s *scanner) fail(err error) {
	s.begin()
	s.draft.fail(s.lines.Number(), err)
}

// quote shows a piece of a record in an error, cut short so that the error stays readable.
func quote(text string) string { return fmt.Sprintf("%.60q", text) }
