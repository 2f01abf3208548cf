package report

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/format/pgn"
)

func merge(t *testing.T, files ...string) *Summary {
	t.Helper()
	m := NewMerger()
	for _, text := range files {
		if err := m.Read(pgn.Read(strings.NewReader(text), "games.pgn", pgn.Options{})); err != nil {
			t.Fatal(err)
		}
	}
	s, err := m.Summary(Options{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// shardsOf deals the class's six pairs into files.
func shardsOf(t *testing.T, shards int) []string {
	files := make([]string, shards)
	for _, g := range load(t, "class") {
		i := (g.Slot.Number - 1) / 2 % shards
		g.Slot.Shard, g.Slot.Shards = i+1, shards
		files[i] += g.PGN()
	}
	return files
}

func TestShardsInAnyOrderAndRepeatedAddUpToTheWholeRun(t *testing.T) {
	whole, shards := merge(t, shardsOf(t, 1)...), shardsOf(t, 3)
	joined := merge(t, shards[2], shards[0], shards[1], strings.ReplaceAll(shards[0], `[Date "`, `[Date "1`))
	if diff := cmp.Diff(written(t, whole.WriteText)+"\nNote: Dropped 4 exact repeats of scheduled games.\n", written(t, joined.WriteText)); diff != "" {
		t.Error(diff)
	}
	if err := joined.Records.Check(); err != nil {
		t.Error(err)
	}
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	three, six := shardsOf(t, 3), shardsOf(t, 6)
	for want, files := range map[string][]string{
		"lacks 4 of its 12 games (3-4, 9-10). Shard 2/3 is missing.":           {three[0], three[2]},
		"lacks 8 of its 12 games (1-2, 7-12). Shards 1, 4-6 of 6 are missing.": {six[1], six[2]},
		"lacks 1 of its 12 games (12).":                                        {three[0], three[1], three[2][:len(three[2])-10]},
	} {
		if s := merge(t, files...); !strings.Contains(s.NotesText(), want+"\n") || s.Records.Check() == nil {
			t.Errorf("want %q in:\n%s", want, s.NotesText())
		}
	}
}

func TestOnlyAnExactRepeatOfAScheduledGameIsDropped(t *testing.T) {
	for name, c := range map[string]struct {
		change                  func(first, second *pgn.Game)
		games, repeats, replays int
	}{
		"the same":      {func(_, _ *pgn.Game) {}, 1, 1, 0},
		"another run":   {func(_, g *pgn.Game) { g.Slot.Run = "other" }, 2, 0, 0},
		"another place": {func(_, g *pgn.Game) { g.Slot.Number++ }, 2, 0, 0},
		"played again":  {func(_, g *pgn.Game) { g.Forfeit(0, pgn.Crash, "") }, 2, 0, 1},
		"unscheduled":   {func(a, b *pgn.Game) { a.Slot, b.Slot = pgn.Slot{}, pgn.Slot{} }, 2, 0, 0},
	} {
		first, second := load(t, "duel")[0], load(t, "duel")[0]
		c.change(first, second)
		if s := merge(t, first.PGN(), second.PGN()); s.Games != c.games || s.Records.Repeats != c.repeats || s.Records.Replays != c.replays {
			t.Errorf("%s: %d games, %+v", name, s.Games, s.Records)
		}
	}
}

func TestManyBadRecordsAreCountedAndAFewNamed(t *testing.T) {
	const bad, unfinished = "[Variant \"towers\"]\n1. a1 *\n", "[Variant \"towers\"]\n1. d5 *\n"
	s := merge(t, strings.Repeat(bad, 25)+unfinished, shardsOf(t, 1)[0])
	notes := s.NotesText()
	if s.Games != 12 || strings.Count(notes, "games.pgn, line") != listed || !strings.Contains(notes, "15 more bad records") || !strings.Contains(notes, "1 unfinished game") {
		t.Errorf("%d games, and:\n%s", s.Games, notes)
	}
}

func TestAHugeScheduleCostsNothingToFindWanting(t *testing.T) {
	g := load(t, "duel")[0]
	g.Slot.Total, g.Slot.Shard, g.Slot.Shards = 2_000_000_000, 1, 2_000_000_000
	if gap := merge(t, g.PGN()).Records.Missing[0]; gap.Games != 1_999_999_999 || len(gap.Numbers) != 1 {
		t.Errorf("got %+v", gap)
	}
}

func BenchmarkMerge(b *testing.B) {
	data, err := os.ReadFile("testdata/duel.pgn")
	if err != nil {
		b.Fatal(err)
	}
	data = bytes.Repeat(data, 1000)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if err := NewMerger().Read(pgn.Read(bytes.NewReader(data), "", pgn.Options{})); err != nil {
			b.Fatal(err)
		}
	}
}
