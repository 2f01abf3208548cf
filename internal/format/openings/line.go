package openings

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

type patterns struct{ fen, field, brace, tag *regexp.Regexp }

var pattern = sync.OnceValue(func() patterns {
	return patterns{
		// The rows and the mover. It takes a FEN with faults too, so that they are named, but not a date.
		fen: regexp.MustCompile(`(?i)\b([rbg\d]+(?:/\w+){3,}|\d*[rbg][rbg\d]*(?:/\w+){2})(?:[\s,;|"]+([a-z])\b)?`),
		// The first field of an .epd line: a usual name, a perft count, or any name with a quoted value.
		field: regexp.MustCompile(`(?i)[\s;](?:(?:id|[abps]m|pv|ce|dm|ac[dns]|eco|hmvc|fmvn` +
			`|margin|best|solve|perft)\s|d\d+\s+\d+\s*(?:;|$)|\w+\s+")`),
		brace: regexp.MustCompile(`\{[^{}]*\}`),
		tag:   regexp.MustCompile(`^(?:\{[^}]*\}\s*)*\[\s*\w+\s*"`),
	}
})

// line is the text of an opening, cut at its separators. A cell is wholly a part of the opening, or wholly a remark.
type line struct {
	// fen has been taken out of its cell, where the word startpos stands for it.
	fen   string
	cells []cell
	// fields are those of an .epd line.
	fields string
}

// cell is words, without the numbers and signs that may stand around a move.
type cell []string

func split(text string) (l line) {
	if strings.Contains(text, "{") {
		text = pattern().brace.ReplaceAllString(text, " ")
	}
	if strings.Contains(text, "/") {
		text = l.cutFEN(text)
	}
	if strings.Count(text, `"`)%2 == 1 {
		text = strings.ReplaceAll(text, `"`, "") // It is half of a cell with a line break.
	}
	for written := range textfile.Fields(text, ",;:|\t") {
		if words := wordsOf(written); len(words) > 0 {
			l.cells = append(l.cells, words)
		}
	}
	return l
}

func (l *line) cutFEN(text string) (rest string) {
	at := pattern().fen.FindStringSubmatchIndex(text)
	if at == nil {
		return text
	}
	l.fen, rest = string(pattern().fen.ExpandString(nil, "$1 $2", text, at)), text[at[1]:]
	if field := pattern().field.FindStringIndex(rest); field != nil {
		rest, l.fields = rest[:field[0]], strings.Trim(rest[field[0]:], " \t;")
	}
	return text[:at[0]] + " startpos " + rest
}

func wordsOf(text string) (words cell) {
	isSpace := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;"'|“”‘’`, r) }
	for word := range strings.FieldsFuncSeq(text, isSpace) {
		afterDigits := strings.TrimLeft(word, "0123456789")
		afterDots := strings.TrimLeft(afterDigits, ".…)")
		if afterDots != afterDigits && (afterDots == "" || !isNumber(afterDots)) {
			word = afterDots
		}
		word = strings.TrimRight(word, "!?")
		if word == "--" || strings.EqualFold(word, "Z0") {
			word = position.Pass.String()
		}
		if strings.Trim(word, "-=*•–—") != "" {
			words = append(words, word)
		}
	}
	return words
}

func isMove(word string) bool {
	_, err := position.ParseMove(word)
	return err == nil
}

func isNumber(word string) bool { return word != "0000" && strings.TrimFunc(word, isNumeric) == "" }

func isNumeric(r rune) bool { return unicode.IsDigit(r) || strings.ContainsRune(".+-", r) }

// isKeyword tells the words of the protocol's command "position".
func isKeyword(word string) bool {
	return slices.Contains([]string{"position", "startpos", "fen", "moves"}, strings.ToLower(word))
}

// couldBeSlip tells a word that is as short as a mistyped move, such as a44 or bb.
func couldBeSlip(word string) bool {
	return word != "" && utf8.RuneCountInString(word) <= 3 && !isNumber(word) && !isKeyword(word)
}

// holdsMove tells a move, and also one that has run into its neighbour, as in a5f2, a5-f2 or (a5.
// A capital begins a label, such as B12.
func holdsMove(word string) bool {
	bare := strings.TrimLeftFunc(word, unicode.IsPunct)
	return isMove(word) || len(bare) >= 2 && unicode.IsLower(rune(bare[0])) && isMove(bare[:2])
}

func (c cell) inOpening() bool {
	return slices.ContainsFunc(c, func(word string) bool { return holdsMove(word) || strings.EqualFold(word, "startpos") })
}

// isTitle is asked of the lines before the first opening.
func (l line) isTitle() bool {
	return !slices.ContainsFunc(l.cells, cell.inOpening) &&
		slices.ContainsFunc(slices.Concat(l.cells...), func(word string) bool { return !couldBeSlip(word) })
}

// opening also returns the text before and after the opening.
func (l line) opening(start position.Position) (o Opening, unused string, err error) {
	first, last := l.bounds()
	if first < 0 {
		text := strings.Join(slices.Concat(l.cells...), " ")
		return o, "", cmp.Or(textfile.Check(text), fmt.Errorf("%.80q is not a FEN, startpos or moves", text))
	}
	o.Moves, err = movesOf(slices.Concat(l.cells[first : last+1]...))
	if err != nil {
		return o, "", err
	}
	o.Start, err = l.start(start, o.Moves)
	if err != nil {
		return o, "", err
	}
	end, err := o.play()
	if err == nil && end.Over() {
		err = errors.New("the game is already over")
	}
	remarks := append(slices.Concat(slices.Concat(l.cells[:first], l.cells[last+1:])...), l.fields)
	return o, strings.TrimSpace(strings.Join(remarks, " ")), err
}

// bounds are the first and last cells of the opening. They take in a neighbour that could be a slip, so that it is
// refused and does not cut the opening short: a short word beside a lone move, or one with a digit after any.
func (l line) bounds() (first, last int) {
	first = slices.IndexFunc(l.cells, cell.inOpening)
	if first < 0 {
		return -1, -1
	}
	for last = len(l.cells) - 1; !l.cells[last].inOpening(); {
		last--
	}
	if couldBeSlip(l.loneWord(first-1)) && isMove(l.loneWord(first)) {
		first--
	}
	after := l.loneWord(last + 1)
	if couldBeSlip(after) && (isMove(l.loneWord(last)) || strings.ContainsFunc(after, unicode.IsDigit)) {
		last++
	}
	return first, last
}

// loneWord is empty unless there is such a cell, and it has one word.
func (l line) loneWord(i int) string {
	if i < 0 || i >= len(l.cells) || len(l.cells[i]) > 1 {
		return ""
	}
	return l.cells[i][0]
}

// movesOf passes over a FEN's counters, and the numbers of moves.
func movesOf(words cell) (moves []position.Move, err error) {
	for i, word := range words {
		followsLastMove := i == len(words)-1 && len(moves) > 0
		if isKeyword(word) || isNumber(word) && !followsLastMove {
			continue
		}
		move, err := position.ParseMove(word)
		if err != nil {
			const cure = "a label goes before a colon, and a remark goes after a #"
			return nil, cmp.Or(textfile.Check(word), fmt.Errorf("%w; %s", err, cure))
		}
		moves = append(moves, move)
	}
	return moves, nil
}

// start is the line's FEN, unless it has none or that is where the moves lead.
func (l line) start(usual position.Position, moves []position.Move) (position.Position, error) {
	if l.fen == "" {
		return usual, nil
	}
	given, err := position.ParseFEN(usual.Game(), l.fen)
	if err != nil {
		return given, err
	}
	if given.Size() != usual.Size() {
		return given, fmt.Errorf("the board has %d rows, but the match's has %d", given.Size(), usual.Size())
	}
	reached, err := Opening{usual, moves}.play()
	if err == nil && reached == given {
		return usual, nil
	}
	return given, nil
}
