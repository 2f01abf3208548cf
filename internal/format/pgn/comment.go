package pgn

import (
	"cmp"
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
	seconds := strconv.FormatFloat(max(0, t.Time.Round(time.Millisecond)).Seconds(), 'f', 3, 64) + "s"
	score := ""
	switch {
	case !t.HasScore && t.Depth <= 0:
		return seconds
	case t.HasScore && t.Mate:
		score = "M" + strconv.Itoa(max(t.Score, -t.Score))
	case t.HasScore:
		score = strconv.FormatFloat(math.Abs(float64(t.Score))/100, 'f', 2, 64)
	}
	if t.HasScore {
		score = [...]string{"-", "", "+"}[1+cmp.Compare(t.Score, 0)] + score
	}
	return score + "/" + strconv.Itoa(max(0, t.Depth)) + " " + seconds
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
