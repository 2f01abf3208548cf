package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

const (
	totalPrefix = "Nodes searched"
	perftFormat = `Answer go perft N with a line "MOVE: COUNT" for each legal move, then "Nodes searched: TOTAL".`
	// The most that one count may come to, so that an engine in a slow language is not kept long.
	startNodes, laterNodes = 5000, 300
	deepestPerft           = 6
	// maxListed is more moves than any board has, even twice over.
	maxListed = 200
)

// tally is an answer to go perft. An engine may give the total alone.
type tally struct {
	total  uint64
	listed []moveCount
	// itemised is set if the engine lists its moves, so that an empty list means none.
	itemised bool
	// searched is set if the engine took the command for a plain go.
	searched bool
}

type moveCount struct {
	name  string
	count uint64
}

// askPerft has the engine count the move sequences after a line.
func (s *session) askPerft(l line, depth int) (t tally, trouble *problem) {
	request, total := []string{s.positionCommand(l), "go perft " + strconv.Itoa(depth)}, ""
	read := func(line string) (done bool) {
		name, value, _ := strings.Cut(line, ":")
		name, value = strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)
		if count, err := strconv.ParseUint(value, 10, 64); err == nil && len(t.listed) < maxListed && namesMove(name) {
			t.listed = append(t.listed, moveCount{strings.Replace(name, "0000", position.Pass.String(), 1), count})
		}
		total, t.searched = value, player.FirstWord(line) == "bestmove"
		return t.searched || strings.EqualFold(name, totalPrefix)
	}
	_, _, trouble = s.ask(player.Request{Lines: request, Reply: totalPrefix, Done: read}, nil)
	if trouble != nil {
		return t, trouble
	}
	s.itemises = s.itemises || len(t.listed) > 0
	t.itemised = s.itemises
	var err error
	if t.total, err = strconv.ParseUint(total, 10, 64); err != nil || t.searched {
		return t, faultf("It gave no total for go perft %d.", depth).hint(perftFormat)
	}
	return t, nil
}

// namesMove also takes a cell that is off every board, as a0 is, since that is a mistake to show.
func namesMove(name string) bool {
	_, err := position.ParseMove(name)
	return err == nil || len(name) == 2 && name[1]-'0' < 10
}

func (s *session) truePerft(p position.Position, depth int) uint64 {
	count, _ := p.Perft(s.ctx, depth) // If the context has ended, so has the check.
	return count
}

// agrees reports whether a tally is right in its total and in every move that it lists.
func (s *session) agrees(t tally, p position.Position, depth int) bool {
	missing, extra := t.differences(p)
	return t.total == s.truePerft(p, depth) && len(missing)+len(extra) == 0 && s.miscounted(t, p, depth) == position.NoMove
}

// differences compares the listed moves with the legal ones. A move listed twice is extra the second time.
func (t tally) differences(p position.Position) (missing, extra []string) {
	if !t.itemised {
		return nil, nil
	}
	missing = strings.Fields(position.JoinMoves(p.Moves()))
	for _, entry := range t.listed {
		if i := slices.Index(missing, entry.name); i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		} else {
			extra = append(extra, entry.name)
		}
	}
	return missing, extra
}

// miscounted is the first legal move that is listed with a wrong count, if there is one.
func (s *session) miscounted(t tally, p position.Position, depth int) position.Move {
	for _, entry := range t.listed {
		if move, err := p.ParseMove(entry.name); err == nil && entry.count != s.truePerft(p.Play(move), depth-1) {
			return move
		}
	}
	return position.NoMove
}

func (s *session) checkPerft() (string, *problem) {
	start := line{start: s.Start}
	if trouble := s.probePerft(start); trouble != nil {
		return "", trouble
	}
	// Single plies go first, since they point straight at a mistake.
	everywhere := s.games.positions(func(position.Position) bool { return true })
	compared := 0
	for ; compared < len(everywhere) && !s.hurried(); compared++ {
		if trouble := s.comparePerft(everywhere[compared], 1); trouble != nil {
			return "", trouble
		}
	}
	s.spent = 0 // The deeper counts get as long again.
	if trouble := s.compareDeeper(start, startNodes); trouble != nil {
		return "", trouble
	}
	later := sample(everywhere, 20)
	for _, game := range s.games {
		later = append(later, game.upTo(len(game.moves)-2))
	}
	for _, l := range later {
		if trouble := s.compareDeeper(l, laterNodes); trouble != nil {
			return "", trouble
		}
	}
	return fmt.Sprintf("Its counts agree with the rules in %d positions.", compared), nil
}

// probePerft learns whether the engine has go perft, which it need not.
func (s *session) probePerft(start line) *problem {
	const benefit = "That is optional, but with it this check finds the very position where its rules go wrong."
	t, trouble := s.askPerft(start, 1)
	switch {
	case trouble == nil || len(t.listed) > 0:
		return trouble.hint(perftFormat)
	case trouble.cause != nil && trouble.cause.Exit != nil:
		return faultf("It %s on go perft, so it is taken to have none. %s", trouble.cause.Exit, benefit).as(Skipped)
	}
	return faultf("It has no go perft. %s", benefit).as(Skipped)
}

// compareDeeper compares ever deeper counts, until they pass a number of nodes or the games end.
func (s *session) compareDeeper(l line, nodes uint64) (trouble *problem) {
	for depth := 2; trouble == nil && depth <= deepestPerft && !s.hurried(); depth++ {
		if s.truePerft(l.end(), depth-1) == 0 || s.truePerft(l.end(), depth) > nodes {
			break
		}
		trouble = s.comparePerft(l, depth)
	}
	return trouble
}
