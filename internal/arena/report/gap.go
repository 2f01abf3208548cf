package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

func (r *run) gap(name string) Gap {
	gap := Gap{Run: name, Total: r.total, Numbers: absent(r.numbers, r.total), Shards: absent(r.shards, r.shardCount), ShardCount: r.shardCount}
	for _, span := range gap.Numbers {
		gap.Games += span[1] - span[0] + 1
	}
	return gap
}

// absent is the numbers from 1 to last that are not in the set.
func absent(set map[int]struct{}, last int) []Span {
	spans, next := []Span{}, 1
	for _, present := range append(slices.Sorted(maps.Keys(set)), last+1) {
		if end := min(present-1, last); end >= next {
			spans = append(spans, Span{next, end})
		}
		next = max(next, present+1)
	}
	return spans
}

// String names the missing shards and games in a sentence.
func (g Gap) String() string {
	text := fmt.Sprintf("Run %s lacks %d of its %s (%s).", g.Run, g.Games, Count(g.Total, "game"), spansText(g.Numbers, listed))
	switch {
	case len(g.Shards) == 1 && g.Shards[0][0] == g.Shards[0][1]:
		text += fmt.Sprintf(" Shard %d/%d is missing.", g.Shards[0][0], g.ShardCount)
	case len(g.Shards) > 0:
		text += fmt.Sprintf(" Shards %s of %d are missing.", spansText(g.Shards, len(g.Shards)), g.ShardCount)
	}
	return text
}

func spansText(spans []Span, most int) string {
	var parts []string
	for i, span := range spans {
		switch {
		case i == most:
			return strings.Join(parts, ", ") + " and more"
		case span[0] == span[1]:
			parts = append(parts, strconv.Itoa(span[0]))
		default:
			parts = append(parts, fmt.Sprintf("%d-%d", span[0], span[1]))
		}
	}
	return strings.Join(parts, ", ")
}
