package gtp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/eval"
	"example.com/foothold/position"
	"example.com/foothold/protocol"
	"example.com/foothold/protocol/internal/wire"
	"example.com/foothold/search"
)

const analysisCommands = `gfx/Influence/foothold-influence
gfx/Score of each move/foothold-scores
string/Board and FEN/showboard
param/Options/foothold-option`

// scoreMoves searches every move with the chosen strategy, unweakened by Level.
func (s *session) scoreMoves(r request) (string, error) {
	p := s.position()
	if p.Placements() == 0 {
		return "TEXT " + standing(p) + ": no cell to score", nil
	}
	options := s.Settings.Search
	options.MultiPV, options.Level = search.MaxMultiPV, search.MaxLevel
	if err := s.engine.SetOptions(options); err != nil {
		return "", err
	}
	result := s.engine.Search(r.ctx, p, s.Limits, nil)

	var labels []string
	var best position.Bitboard
	for _, line := range result.Lines {
		labels = append(labels, vertex(line.Moves[0])+" "+scoreLabel(options.Strategy, line))
		if line.Score == result.Lines[0].Score {
			best |= line.Moves[0].Bit()
		}
	}
	slices.Sort(labels)
	var d drawing
	d.add("LABEL", labels...)
	d.add("COLOR "+bestTint, cellList(best))
	d.add("TEXT", fmt.Sprintf("for %s, by %v at depth %d", p.Game().Colour(p.Turn()), options.Strategy, result.Depth))
	return d.String(), s.engine.SetOptions(s.Settings.Search)
}

// scoreLabel is in cells for best, where only an estimate has a decimal point.
func scoreLabel(strategy search.Strategy, line search.Line) string {
	switch {
	case strategy != search.Best:
		return strconv.Itoa(line.Score)
	case line.Proven:
		return fmt.Sprintf("%+d", line.Score/eval.Cell)
	default:
		return fmt.Sprintf("%+.1f", float64(line.Score)/eval.Cell)
	}
}

// option lists the options for GoGui's dialog, or sets one.
func (s *session) option(r request) (string, error) {
	if len(r.args) == 0 {
		return listOptions(s.Settings), nil
	}
	name, value := wire.CutWord(r.rest)
	newBoard, err := s.Settings.Apply(s.engine, name, value)
	if newBoard {
		return "", s.newGame()
	}
	return "", err
}

func listOptions(settings protocol.Settings) string {
	var lines []string
	for _, option := range protocol.Options() {
		kind, value := "string", option.Value(settings)
		switch {
		case option.Name == "Game" || option.Name == "Size":
			continue // GoGui would not tell the other process, which it asks about the rules.
		case option.Name == "MultiPV" || option.Name == "Ponder":
			continue // They change only what UGI prints.
		case option.Kind == "combo":
			kind = "list/" + strings.Join(option.Choices, "/")
		case option.Kind == "check":
			kind, value = "bool", map[string]string{"false": "0", "true": "1"}[value]
		}
		lines = append(lines, fmt.Sprintf("[%s] %s %s", kind, option.Name, value))
	}
	return strings.Join(lines, "\n")
}
