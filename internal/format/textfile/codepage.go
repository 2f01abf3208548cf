package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// codePage is a one-byte encoding and the letters that its language writes.
type codePage struct {
	name    string
	table   *charmap.Charmap
	letters string
	latin   bool // whether its words also have ASCII letters
}

const (
	// After Turkish's own come the accents on which the Latin code pages of Windows agree.
	turkish     = "çğıöşüâîûÇĞİÖŞÜÂÎÛ" + "áäéëíóúßÁÄÉËÍÓÚ"
	russian     = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяАБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
	punctuation = "\u00a0«»‘’“”„–—…№°"
)

var codePages = [...]codePage{
	{"Turkish (Windows-1254)", charmap.Windows1254, turkish, true},
	{"Russian (Windows-1251)", charmap.Windows1251, russian, false},
	{"Russian (DOS 866)", charmap.CodePage866, russian, false},
}

const resave = `save the file as UTF-8 ("CSV UTF-8" in a spreadsheet)`

var errUnknownEncoding = errors.New("it is not UTF-8, nor Turkish or Russian in a known code page: " + resave)

// chooseCodePage settles on the one page in which a line reads as words.
// Where the line alone does not tell, the text ahead of it is consulted.
func (r *Reader) chooseCodePage(line []byte) (*codePage, error) {
	best := bestPages(line)
	if len(best) != 1 {
		best = r.pagesNearby(line)
	}
	switch {
	case len(best) == 0 || !best[0].suits(line):
		return nil, errUnknownEncoding
	case len(best) > 1:
		return nil, fmt.Errorf("it could be %s or %s: %s", best[0].name, best[1].name, resave)
	}
	return best[0], nil
}

// pagesNearby judges each stretch of text once, or a file of doubtful lines would take hours.
func (r *Reader) pagesNearby(line []byte) []*codePage {
	if r.offset < r.nearbyEnd {
		return r.nearby
	}
	ahead, _ := r.in.Peek(lookahead) // a short read is still evidence
	evidence := bytes.Clone(line)
	for next := range bytes.FieldsFuncSeq(ahead, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if !utf8.Valid(next) {
			evidence = append(append(evidence, ' '), next...)
		}
	}
	r.nearby, r.nearbyEnd = bestPages(evidence), r.offset+int64(len(ahead))+1
	return r.nearby
}

// bestPages are those with the fewest odd words, if at most a fifth of the words are odd.
func bestPages(text []byte) (best []*codePage) {
	fewest := len(text)
	for i := range codePages {
		page := &codePages[i]
		words, odd := page.judge(text)
		if 5*odd > words || odd > fewest {
			continue
		}
		if odd < fewest {
			best, fewest = nil, odd
		}
		best = append(best, page)
	}
	return best
}

// suits reports whether a line can be read in a page that other lines have shown to be the file's.
// It allows a word that mixes alphabets, unless the line is plainly in another page.
func (p *codePage) suits(line []byte) bool {
	if _, odd := p.judge(line); odd == 0 {
		return true
	}
	foreign := func(r rune) bool { return r >= utf8.RuneSelf && !strings.ContainsRune(p.letters+punctuation, r) }
	return !bytes.ContainsFunc(p.decode(line), foreign) && len(bestPages(line)) == 0
}

// judge counts the words that have a byte beyond ASCII, and those of them that nobody would write.
func (p *codePage) judge(text []byte) (words, odd int) {
	between := func(r rune) bool {
		return r < utf8.RuneSelf && !unicode.IsLetter(r) || strings.ContainsRune(punctuation, r)
	}
	for word := range bytes.FieldsFuncSeq(p.decode(text), between) {
		if utf8.RuneCount(word) < len(word) {
			words++
			if !p.writes(string(word)) {
				odd++
			}
		}
	}
	return words, odd
}

func (p *codePage) writes(word string) bool {
	var previous rune
	ascii, length := 0, 0
	for _, letter := range word {
		switch {
		case letter < utf8.RuneSelf:
			ascii++
		case !strings.ContainsRune(p.letters, letter):
			return false
		case length == 1 && unicode.IsLower(previous) && unicode.IsUpper(letter):
			return false // KOI8-R reads as Windows-1251 with the cases swapped
		}
		previous = letter
		length++
	}
	if p.latin {
		return ascii > 0 || length <= 3
	}
	return ascii == 0
}

func (p *codePage) decode(line []byte) []byte {
	text := make([]byte, 0, 2*len(line))
	for _, b := range line {
		text = utf8.AppendRune(text, p.table.DecodeByte(b))
	}
	return text
}
