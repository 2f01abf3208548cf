package pgn

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Book is the comment on a move of the opening, which no player chose.
const Book = "book"

// longestComment is how much is kept of the comments on one move, in bytes.
const longestComment = 4 << 10

// Comment is the comment on Moves[ply], or "".
func (g *Game) Comment(ply int) string {
	if ply < 0 || ply >= len(g.Comments) {
		return ""
	}
	return g.Comments[ply]
}

// SetComment sets the comment on Moves[ply].
func (g *Game) SetComment(ply int, text string) {
	if missing := ply + 1 - len(g.Comments); missing > 0 {
		g.Comments = append(g.Comments, make([]string, missing)...)
	}
	g.Comments[ply] = text
}

// Thought is what a player last said of its search, and how long its move took.
type Thought struct {
	// Score is the mover's, in hundredths as in "info score cp". With Mate it is
	// the plies to the end instead, and negative for a loss.
	Score          int
	HasScore, Mate bool
	// Depth is 0 if the player gave none.
	Depth int
	Time  time.Duration
}

// String is the comment that Cute Chess and fastchess write, such as "+0.35/12 0.104s".
// A player that said nothing gets only the time.
func (t Thought) String() string {
	text := make([]byte, 0, 32)
	if t.HasScore {
		size := uint64(t.Score)
		if t.Score < 0 {
			text, size = append(text, '-'), -size
		} else if t.Score > 0 {
			text = append(text, '+')
		}
		if t.Mate {
			text = strconv.AppendUint(append(text, 'M'), size, 10)
		} else {
			text = appendDecimal(text, size, 100)
		}
	}
	if t.HasScore || t.Depth > 0 {
		text = append(strconv.AppendInt(append(text, '/'), int64(max(0, t.Depth)), 10), ' ')
	}
	milliseconds := max(0, t.Time+time.Millisecond/2).Milliseconds()
	return string(append(appendDecimal(text, uint64(milliseconds), 1000), 's'))
}

// appendDecimal writes count/scale, for a power of ten. Formatting a float would show in a fast match's time.
func appendDecimal(text []byte, count, scale uint64) []byte {
	text = append(strconv.AppendUint(text, count/scale, 10), '.')
	for place := scale / 10; place > 0; place /= 10 {
		text = append(text, '0'+byte(count/place%10))
	}
	return text
}

// ParseThought reads a comment that begins as [Thought.String] writes it. Other runners
// put a comma before the time, and more after it.
func ParseThought(comment string) (t Thought, ok bool) {
	word, rest := cutCommentWord(comment)
	if score, depth, searched := strings.Cut(word, "/"); searched {
		var err error
		if t.Depth, err = strconv.Atoi(depth); err != nil || t.Depth < 0 || t.Depth > math.MaxInt16 || !t.parseScore(score) {
			return Thought{}, false
		}
		word, _ = cutCommentWord(rest)
	}
	if !strings.HasSuffix(word, "s") {
		return Thought{}, false
	}
	var err error
	if t.Time, err = time.ParseDuration(word); err != nil || t.Time < 0 {
		return Thought{}, false
	}
	return t, true
}

func cutCommentWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(text, " ")
	return strings.TrimSuffix(word, ","), rest
}

func (t *Thought) parseScore(text string) bool {
	if text == "" {
		return true
	}
	scale := 100.0
	if t.Mate = strings.Contains(text, "M"); t.Mate {
		text, scale = strings.Replace(text, "M", "", 1), 1
	}
	score, err := strconv.ParseFloat(text, 64)
	t.Score, t.HasScore = int(math.Round(score*scale)), true
	return err == nil && !math.IsNaN(score) && !math.IsInf(score, 0)
}
