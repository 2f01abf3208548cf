package position_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/foothold/internal/format/epd"
	"example.com/foothold/position"
)

func knownAnswers(t *testing.T, kind string) []epd.Entry {
	var all []epd.Entry
	for _, game := range position.Games() {
		entries, err := epd.ReadFile(fmt.Sprintf("../testdata/vectors/%v-%s.epd", game, kind), &game)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, entries...)
	}
	return all
}

func TestKnownRules(t *testing.T) {
	for _, entry := range knownAnswers(t, "rules") {
		for _, field := range entry.Fields {
			if got, want := answer(entry.Position, field), strings.Join(field.Words, " "); got != want {
				t.Errorf("%v has the %s %q, want %q", entry.Position, field.Name, got, want)
			}
		}
	}
}

// answer is what a field should hold.
func answer(p position.Position, field epd.Field) string {
	switch field.Name {
	case "result":
		return p.Result().String()
	case "moves":
		return position.JoinMoves(p.Moves())
	case "after":
		after, err := p.PlayText(field.Words[0])
		if err != nil {
			return err.Error()
		}
		return field.Words[0] + " " + after.FEN()
	default:
		own, enemy := p.Influence()
		var cells []string
		for cell := range p.Empty().Cells() {
			cells = append(cells, fmt.Sprintf("%v=%d/%d", cell, own.At(cell), enemy.At(cell)))
		}
		return strings.Join(cells, " ")
	}
}

func TestKnownPerftCounts(t *testing.T) {
	const most = 50_000_000 // foothold perft --suite checks the rest.
	counts, err := epd.Counts(knownAnswers(t, "perft"))
	counts = slices.DeleteFunc(counts, func(known epd.Count) bool { return known.Count > most })
	if err != nil || len(counts) == 0 {
		t.Fatalf("%d counts, %v", len(counts), err)
	}
	for _, known := range counts {
		var sum uint64
		total, err := known.Position.Divide(t.Context(), known.Depth, func(_ position.Move, count uint64) { sum += count })
		if err != nil || total != known.Count || sum != total {
			t.Errorf("%v at depth %d counts %d (%d by move), %v; want %d", known.Position, known.Depth, total, sum, err, known.Count)
		}
	}
}
