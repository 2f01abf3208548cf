package epd

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/foothold/position"
)

// Count is a known perft result.
type Count struct {
	Line     int
	Position position.Position
	Depth    int
	Count    uint64
}

// Counts gathers the fields written ";D3 12" or ";perft 3 12".
func Counts(entries []Entry) ([]Count, error) {
	var counts []Count
	for _, entry := range entries {
		for _, field := range entry.Fields {
			words, ok := depthAndCount(field)
			if !ok {
				continue
			}
			depthText, countText, _ := strings.Cut(words, " ")
			depth, depthErr := strconv.ParseUint(depthText, 10, 8)
			count, countErr := strconv.ParseUint(countText, 10, 64)
			if depthErr != nil || countErr != nil {
				return nil, fmt.Errorf("line %d: %.80q is not a depth and a count: write them like ;D3 12", entry.Line, words)
			}
			counts = append(counts, Count{entry.Line, entry.Position, int(depth), count})
		}
	}
	return counts, nil
}

// IsCount tells the fields that [Counts] reads.
func IsCount(field Field) bool {
	_, ok := depthAndCount(field)
	return ok
}

// depthAndCount is a field's two numbers, and whether it is a perft field at all.
func depthAndCount(field Field) (string, bool) {
	words := strings.Join(field.Words, " ")
	if depth, ok := strings.CutPrefix(field.Name, "d"); ok && (depth == "" || '0' <= depth[0] && depth[0] <= '9') {
		return strings.TrimSpace(depth + " " + words), true
	}
	return words, field.Name == "perft"
}
