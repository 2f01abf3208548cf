package protocol

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/protocol/internal/wire"
	"example.com/foothold/search"
)

const noCount = "Nodes searched: none"

func (s *session) startGo(r request) {
	words := strings.Fields(strings.ToLower(r.args))
	if i := slices.Index(words, "perft"); i >= 0 {
		s.startPerft(r, words[:i], words[i+1:])
		return
	}
	if !s.hasPosition() {
		s.reply("bestmove %v", position.NoMove)
		return
	}
	p, namesReply := s.position, s.settings.Ponder
	args := parseGo(p, words)
	for _, fault := range args.faults {
		s.complain(fault)
	}
	limits := args.limits(p.Turn())
	if args.ponder {
		limits.PonderHit = r.ponderHit
	}
	if s.debug {
		s.reply("info string searching %v by %v with %s", p, s.settings.Search.Strategy, describeLimits(limits))
	}
	s.startJob(r, hold{limits.Infinite, limits.PonderHit}, func(ctx context.Context) string {
		result := s.engine.Search(ctx, p, limits, s.showProgress)
		if namesReply && len(result.Lines) > 0 && len(result.Lines[0].Moves) > 1 {
			return fmt.Sprintf("bestmove %v ponder %v", result.Move, result.Lines[0].Moves[1])
		}
		return fmt.Sprintf("bestmove %v", result.Move)
	})
}

func (s *session) showProgress(result search.Result) {
	for i, line := range result.Lines {
		proven := ""
		if line.Proven {
			proven = " proven"
		}
		s.out.Printf("info depth %d seldepth %d multipv %d score cp %d%s nodes %d nps %d hashfull %d time %d pv %s",
			result.Depth, result.SelDepth, i+1, line.Score, proven, result.Nodes, rate(result.Nodes, result.Elapsed),
			result.HashFull, result.Elapsed.Milliseconds(), position.JoinMoves(line.Moves))
	}
}

func rate(nodes uint64, elapsed time.Duration) uint64 {
	return uint64(float64(nodes) / max(elapsed, time.Microsecond).Seconds())
}

// startPerft takes the words before and after perft.
func (s *session) startPerft(r request, before, after []string) {
	value, rest := wire.CutWord(strings.Join(after, " "))
	depth, err := wire.Integer("perft", value)
	if err == nil && depth < 0 {
		err = fmt.Errorf("perft needs a depth of 0 or more, not %.80s", value)
	}
	s.complain(err)
	if err != nil || !s.hasPosition() {
		s.reply(noCount)
		return
	}
	if extra, _ := wire.CutWord(cmp.Or(strings.Join(before, " "), rest)); extra != "" {
		s.complain(fmt.Errorf("go perft takes only a depth, not %.80q", extra))
	}
	p := s.position
	s.startJob(r, hold{}, func(ctx context.Context) string {
		total, err := p.Divide(ctx, int(min(depth, maxPlies)), func(move position.Move, count uint64) {
			s.out.Printf("%v: %d", move, count)
		})
		if err != nil {
			return noCount
		}
		return fmt.Sprintf("Nodes searched: %d", total)
	})
}
