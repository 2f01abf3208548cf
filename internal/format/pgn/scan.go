package pgn

import (
	"bytes"
	"cmp"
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
	lines             *textfile.Reader
	rest              string // of the current line
	blank, afterBlank bool   // this line is blank, and the one before it was
	inComment         bool
	variations        int // how many are open
	strayWords        int // before the first tag or move; -1 after it
	// flaw ends the current line's text, and afterFlaw is a record that begins later on that line.
	flaw      error
	afterFlaw string
	// draft is being read. It is whole only once another has begun.
	draft, whole *draft
}

// next is the next record. After the last, the error is [io.EOF].
func (s *scanner) next() (*draft, error) {
	for s.whole = nil; s.whole == nil; {
		s.rest = strings.TrimLeftFunc(s.rest, unicode.IsSpace)
		switch {
		case s.strayWords > maxStrayWords:
			return nil, errNotPGN
		case s.rest != "":
			s.token()
		case s.flaw != nil:
			s.begin(s.draft.ended)
			s.fail(s.flaw)
			s.rest, s.flaw = s.afterFlaw, nil
		default:
			err := s.readLine()
			if errors.Is(err, io.EOF) && s.draft.line != 0 {
				s.whole, s.draft = s.draft, &draft{}
			} else if err != nil {
				return nil, err
			}
		}
	}
	return s.whole, nil
}

func (s *scanner) readLine() error {
	line, err := s.lines.Line()
	if bad, ok := errors.AsType[*textfile.LineError](err); ok {
		s.flaw, s.afterFlaw = bad.Err, ""
		if end := bytes.IndexAny(line, textfile.NotText); end >= 0 { // The records on either side of it are whole.
			s.rest = string(line[:end])
			if next := bytes.LastIndex(line[end:], []byte(opening)); next >= 0 {
				s.afterFlaw = string(line[end+next:])
			}
		}
		return nil
	}
	s.rest = strings.TrimSpace(string(line))
	s.afterBlank, s.blank = s.blank, s.rest == ""
	if !s.inComment && (strings.HasPrefix(s.rest, "%") || strings.HasPrefix(s.rest, "#")) {
		s.rest = ""
	}
	return err
}

func (s *scanner) token() {
	first := s.rest[0]
	switch {
	case s.inComment && !strings.HasPrefix(s.rest, opening): // One that was never closed ends at the next record.
		text, after, closed := strings.Cut(s.rest, "}")
		if s.variations == 0 {
			s.draft.addComment(text)
		}
		s.rest, s.inComment = after, !closed
	case first == '[':
		s.tag()
	case first == ';':
		s.rest = ""
	case first == '{':
		s.inComment, s.rest = true, s.rest[1:]
	case first == '(':
		s.variations, s.draft.variations, s.rest = s.variations+1, true, s.rest[1:]
	case first == ')' && s.variations > 0:
		s.variations, s.rest = s.variations-1, s.rest[1:]
	default:
		s.word()
	}
}

// begin is called before anything is added to the draft, and says whether that is the start of another record.
func (s *scanner) begin(another bool) {
	if before := s.draft; another && before.line != 0 {
		s.whole, s.draft = before, &draft{
			afterTags: len(before.tags) > 0 || before.afterTags,
			afterTorn: !before.ended && (before.hasPlayer(position.Player1) || before.hasPlayer(position.Player2)),
		}
	}
	s.draft.line = cmp.Or(s.draft.line, s.lines.Number())
	s.afterBlank = false
}

func (s *scanner) tag() {
	d := s.draft
	tag, rest, ok := cutTag(s.rest)
	isEvent := strings.HasPrefix(s.rest, opening)
	isFirstAgain := len(d.tags) > 0 && strings.EqualFold(tag.Name, d.tags[0].Name)
	if d.inMoves {
		s.begin(d.ended || len(d.tags) == 0 || isEvent || isFirstAgain || s.afterBlank)
	} else {
		s.begin(isEvent && (isFirstAgain || d.fault != nil))
	}
	s.inComment, s.variations = false, 0
	switch {
	case len(s.draft.moves) > 0:
		s.fail(errors.New("text in square brackets stands among the moves: put a remark in {braces}"))
	case ok:
		s.draft.addTag(tag, s.lines.Number())
		s.strayWords = -1
	default:
		s.fail(fmt.Errorf(`%s is not a tag: write [Name "value"]`, quote(s.rest)))
	}
	// A file joined to a torn one begins in the middle of this line.
	if i := strings.Index(s.rest[1:], opening); !ok && i >= 0 {
		rest = s.rest[1+i:]
	}
	s.rest = rest
}

// cutTag reads [Name "value"] from the start of text.
func cutTag(text string) (tag Tag, rest string, ok bool) {
	name, quoted, _ := strings.Cut(text[1:], `"`)
	name = strings.TrimSpace(name)
	if name != tagName(name) {
		return Tag{}, "", false
	}
	// A backslash before anything but a quote or a backslash is itself, as in a Windows path that nobody escaped.
	var value strings.Builder
	i := 0
	for ; i < len(quoted) && quoted[i] != '"'; i++ {
		if strings.HasPrefix(quoted[i:], `\"`) || strings.HasPrefix(quoted[i:], `\\`) {
			i++
		}
		value.WriteByte(quoted[i])
	}
	rest, ok = strings.CutPrefix(strings.TrimLeft(quoted[min(i+1, len(quoted)):], " \t"), "]")
	if ok {
		return Tag{strings.Clone(name), value.String()}, rest, true // The clone lets go of a line that may be long.
	}
	// Cute Games and people escape no quotes. A second tag in the value means a torn line.
	unescaped, ok := strings.CutSuffix(quoted, `"]`)
	return Tag{name, unescaped}, "", ok && !strings.Contains(unescaped, opening)
}

func isNameByte(b byte) bool { return b|0x20-'a' < 26 || b-'0' < 10 || b == '_' }

// word takes a move number, a move, an annotation or the result.
func (s *scanner) word() {
	end := 1
	for end < len(s.rest) && s.rest[end-1] != '.' && !endsWord(s.rest[end:]) {
		end++
	}
	word := s.rest[:end]
	s.rest = s.rest[end:]
	if s.variations > 0 || word[0] == '$' {
		return
	}
	result, isResult := parseResult(word)
	if strings.HasPrefix(word, nullMove) || word == "Z0" {
		word = position.Pass.String()
	}
	if last := word[len(word)-1]; last != '.' && !isNameByte(last) {
		word = strings.TrimRight(word, annotations)
	}
	isNumber := word != "0000" && strings.Trim(word, "0123456789.") == ""
	// Moves right after a result spoil its record. After a blank line, or after other text, they begin another.
	d := s.draft
	s.begin(d.ended && (len(d.tags) == 0 || !isResult && (s.afterBlank || !isNumber && !isMove(word))))
	d = s.draft
	d.inMoves = true
	switch {
	case isResult && d.ended && result != d.result:
		s.fail(fmt.Errorf("the result is given twice, as %s and as %s", ResultText(d.result), ResultText(result)))
	case isResult:
		d.result, d.ended = result, true
	case isNumber:
	case d.ended:
		s.fail(fmt.Errorf("moves follow the result %s", ResultText(d.result)))
	default:
		s.move(word)
	}
}

func isMove(word string) bool {
	_, err := position.ParseMove(word)
	return err == nil
}

func (s *scanner) move(word string) {
	d := s.draft
	if s.strayWords >= 0 {
		s.strayWords++
	}
	if d.fault != nil {
		return
	}
	move, err := position.ParseMove(word)
	switch {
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

func (s *scanner) fail(err error) { s.draft.fail(s.lines.Number(), err) }

// quote shows a piece of a record in an error, cut short so that the error stays readable.
func quote(text string) string { return fmt.Sprintf("%.60q", text) }
