package calls

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// source is what a pasted record says beyond its moves.
type source struct {
	Names [2]string `json:"names"`
	// Result, Termination and Reason are set for a game that was decided off the board.
	Result      string `json:"result"`
	Termination string `json:"termination"`
	Reason      string `json:"reason,omitempty"`
	// Opening is how many first moves a referee chose.
	Opening int       `json:"opening,omitempty"`
	Tags    []pgn.Tag `json:"tags,omitempty"`
	// Line is the record's own moves. It is nil for as long as they have not been changed.
	Line *line `json:"moves,omitempty"`
}

const (
	// bothLost is the result of a double forfeit, for which PGN has none.
	bothLost = "0-0"
	// mostTags travel with every call.
	mostTags = 20
)

// clip keeps pasted text short enough to travel with every call.
func clip(text string) string { return fmt.Sprintf("%.200s", text) }

// sourceOf leaves out an ending that the line itself has.
func sourceOf(r *pgn.Game, moves line) *source {
	s := &source{Opening: r.OpeningPlies()}
	for side, name := range r.Players {
		if name != "?" {
			s.Names[side] = clip(name)
		}
	}
	for _, tag := range r.Tags[:min(len(r.Tags), mostTags)] {
		s.Tags = append(s.Tags, pgn.Tag{Name: clip(tag.Name), Value: clip(tag.Value)})
	}
	if r.Ended() && r.Termination != pgn.Normal && !moves.Resigned {
		s.Result, s.Termination, s.Reason = pgn.ResultText(r.Result), clip(string(r.Termination)), clip(r.Reason)
	}
	if r.BothForfeited() {
		s.Result = bothLost
	}
	return s
}

// of is the source of a game that is about to change from these moves.
func (s *source) of(moves line) *source {
	if s == nil || s.Line != nil {
		return s
	}
	remembering := *s
	remembering.Line = &moves
	return &remembering
}

// tellsOf reports whether moves are the record's game. An unfinished one can be carried on, or changed at will if it
// names no one. realLine in page/script/tree.js has the same rule.
func (s *source) tellsOf(moves line) bool {
	if s.Line == nil {
		return true
	}
	own, all := s.Line.words(), moves.words()
	if s.Result != "" {
		return slices.Equal(own, all)
	}
	return s.Names == [2]string{} || slices.Equal(own, all[:min(len(own), len(all))])
}

// restore puts back into a record what was pasted. Other moves than those are called a side line.
func (s *source) restore(r *pgn.Game, moves line) {
	r.Players, r.Tags = s.Names, slices.Clone(s.Tags)
	if !s.tellsOf(moves) {
		r.Tags = []pgn.Tag{{Name: "Event", Value: "Side line"}}
		return
	}
	if s.Opening > 0 {
		r.SetTag("OpeningPlies", strconv.Itoa(s.Opening))
	}
	how := pgn.Termination(s.Termination)
	switch s.Result {
	case pgn.ResultText(position.Player1Wins):
		r.Forfeit(position.Player2, how, s.Reason)
	case pgn.ResultText(position.Player2Wins):
		r.Forfeit(position.Player1, how, s.Reason)
	case pgn.ResultText(position.Draw):
		r.Result, r.Margin, r.Termination, r.Reason = position.Draw, 0, how, s.Reason
	case bothLost:
		r.ForfeitBoth(how, s.Reason)
	}
}
