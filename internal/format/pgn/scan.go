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
)

// opening is how every record that we write begins.
const opening = `[Event "`

// draft is a record's tags and moves, before the rules have been asked about them.
type draft struct {
	line     int // where it begins; 0 until it has
	tags     []Tag
	tagBytes int
	moves    []lineMove
	inMoves  bool
	ended    bool // by a result
	result   position.Result
	fault    *Error // the first
}

type lineMove struct {
	move position.Move
	line int
}

// scanner cuts a stream into drafts. It knows PGN's syntax, and nothing of the games.
type scanner struct {
	lines      *textfile.Reader
	rest       string // of the current line
	afterBlank bool   // the line before this one was blank
	blank      bool
	inComment  bool
	variations int // how many are open
	draft      draft
}

// next is the next draft, valid until the next call, or nil at the end of the stream.
func (s *scanner) next() (*draft, error) {
	s.draft = draft{tags: s.draft.tags[:0], moves: s.draft.moves[:0]}
	s.inComment, s.variations = false, 0
	for {
		if s.scanLine() {
			return &s.draft, nil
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
			return &s.draft, nil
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
			s.variations, s.rest = s.variations+1, s.rest[1:]
		case first == ')' && s.variations > 0:
			s.variations, s.rest = s.variations-1, s.rest[1:]
		default:
			complete = s.word()
		}
	}
	return true
}

// comment skips to the closing brace. One that was never closed ends at the next record.
func (s *scanner) comment() (complete bool) {
	if strings.HasPrefix(s.rest, opening) {
		s.inComment = false
		return s.draft.line != 0
	}
	_, after, closed := strings.Cut(s.rest, "}")
	s.rest, s.inComment = after, !closed
	return false
}

func (s *scanner) tag() (complete bool) {
	d := &s.draft
	tag, rest, ok := cutTag(s.rest)
	repeated := ok && findTag(d.tags, tag.Name) >= 0
	afterDamage := d.fault != nil && (s.afterBlank || strings.HasPrefix(s.rest, opening))
	if d.inMoves || repeated || afterDamage {
		return true
	}
	s.begin()
	s.afterBlank = false
	switch d.tagBytes += len(tag.Value); {
	case !ok:
		s.fail(fmt.Errorf(`%s is not a tag: write [Name "value"]`, quote(s.rest)))
		// A file joined to a torn one begins in the middle of this line.
		if i := strings.Index(s.rest[1:], opening); i >= 0 {
			rest = s.rest[1+i:]
		}
	case len(d.tags) == maxTags || d.tagBytes > maxTagBytes:
		s.fail(fmt.Errorf("a record can have at most %d tags, of %d MiB in all", maxTags, maxTagBytes>>20))
	default:
		// The clones let go of the line, which may be far longer than the tag.
		if len(rest) > 0 {
			tag = Tag{strings.Clone(tag.Name), strings.Clone(tag.Value)}
		}
		d.tags = append(d.tags, tag)
	}
	s.rest = rest
	return false
}

// cutTag reads [Name "value"] from the start of text.
func cutTag(text string) (tag Tag, rest string, ok bool) {
	text = strings.TrimLeft(text[1:], " \t")
	end := 0
	for end < len(text) && isNameByte(text[end]) {
		end++
	}
	quoted, ok := strings.CutPrefix(strings.TrimLeftFunc(text[end:], unicode.IsSpace), `"`)
	if !ok || end == 0 {
		return Tag{}, "", false
	}
	value, after := cutString(quoted)
	if rest, ok = strings.CutPrefix(strings.TrimLeft(after, " \t"), "]"); ok {
		return Tag{text[:end], value}, rest, true
	}
	// Cute Games and people escape no quotes. A second tag in the value means a torn line.
	if value, ok = strings.CutSuffix(quoted, `"]`); ok && !strings.Contains(value, opening) {
		return Tag{text[:end], value}, "", true
	}
	return Tag{}, "", false
}

// cutString reads up to a closing quote. A backslash before anything but a
// quote or a backslash is itself, as in a Windows path that nobody escaped.
func cutString(text string) (value, rest string) {
	var unescaped []byte
	from := 0
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '"' && from == 0:
			return text[:i], text[i+1:]
		case text[i] == '"':
			return string(append(unescaped, text[from:i]...)), text[i+1:]
		case text[i] == '\\' && i+1 < len(text) && (text[i+1] == '"' || text[i+1] == '\\'):
			unescaped = append(unescaped, text[from:i]...)
			i++
			from = i
		}
	}
	return "", ""
}

func isNameByte(b byte) bool { return b|0x20-'a' < 26 || b-'0' < 10 || b == '_' }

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
	d := &s.draft
	s.begin()
	d.inMoves = true
	if d.result, d.ended = parseResult(word); d.ended {
		return true
	}
	if last := word[len(word)-1]; last != '.' && !isNameByte(last) {
		word = strings.TrimRight(word, "!?+,…")
	}
	if word != "0000" && isMoveNumber(word) {
		return false
	}
	switch move, err := position.ParseMove(word); {
	case err != nil && len(d.tags)+len(d.moves) == 0:
		s.fail(fmt.Errorf("%s begins neither a tag nor moves: put text between records in {braces}", quote(word)))
	case err != nil:
		s.fail(err)
	case len(d.moves) == maxPlies:
		s.fail(fmt.Errorf("no game has more than %d moves", maxPlies))
	default:
		d.moves = append(d.moves, lineMove{move, s.lines.Number()})
	}
	return false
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
		s.draft.line = s.lines.Number()
	}
}

func (s *scanner) fail(err error) {
	s.begin()
	if s.draft.fault == nil {
		s.draft.fault = &Error{Line: s.lines.Number(), Err: err}
	}
}

// quote shows a piece of a record in an error, cut short so that the error stays readable.
func quote(text string) string { return fmt.Sprintf("%.60q", text) }
