package report

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"example.com/foothold/internal/format/pgn"
)

// listed is how many bad records, or runs of missing numbers, a note spells out.
const listed = 10

// Records says what became of the records that were read.
type Records struct {
	// Repeats were dropped: each is exactly a scheduled game already read.
	Repeats int `json:"repeats"`
	// Replays were kept: each has the place of an earlier game in its schedule, but differs from it.
	Replays    int   `json:"replays"`
	Unfinished int   `json:"unfinished"`
	Unreadable int   `json:"unreadable"`
	Missing    []Gap `json:"missing"`
}

// Gap is what the records lack of one run's schedule.
type Gap struct {
	Run   string `json:"run"`
	Games int    `json:"games"`
	Total int    `json:"total"`
	// Numbers are the missing places in the schedule.
	Numbers []Span `json:"numbers"`
	// Shards are the slices, of ShardCount, from which no game was read.
	Shards     []Span `json:"shards"`
	ShardCount int    `json:"shard_count"`
}

// Span is the first and the last of some consecutive numbers.
type Span [2]int

// Check is an error unless every record was readable and every scheduled game is there.
func (r *Records) Check() error {
	missing := 0
	for _, gap := range r.Missing {
		missing += gap.Games
	}
	if r.Unreadable+missing == 0 {
		return nil
	}
	return fmt.Errorf("the records are incomplete: %s and %s", Count(r.Unreadable, "bad record"), Count(missing, "missing game"))
}

// Merger joins the records of any number of files into one tally.
type Merger struct {
	// Keep, if set, is given each game that counts.
	Keep func(*pgn.Game)

	tally   *Tally
	seen    map[digest]struct{}
	runs    map[string]*run
	records Records
	faults  []error // the first few
}

type digest [16]byte

// run is what has been seen of one schedule.
type run struct {
	total, shardCount int
	numbers, shards   map[int]struct{}
}

// NewMerger has read nothing yet.
func NewMerger() *Merger {
	return &Merger{tally: NewTally(), seen: map[digest]struct{}{}, runs: map[string]*run{}}
}

// Read takes one file's games. It counts a bad record and goes on; it stops only
// where no record could be read, as for [pgn.ErrNoVariant] or a missing file.
func (m *Merger) Read(games iter.Seq2[*pgn.Game, error]) error {
	for g, err := range games {
		switch {
		case err == nil:
			m.add(g)
		case !errors.As(err, new(*pgn.Error)) || errors.Is(err, pgn.ErrNoVariant):
			return err
		default:
			if m.records.Unreadable++; len(m.faults) < listed {
				m.faults = append(m.faults, err)
			}
		}
	}
	return nil
}

func (m *Merger) add(g *pgn.Game) {
	if !g.Ended() {
		m.records.Unfinished++
		return
	}
	// Only a scheduled game can be known for a repeat: deterministic players really do play one game twice.
	if g.Slot.Run != "" && g.Slot.Number > 0 {
		m.noteShard(g.Slot)
		if !insert(m.seen, digestOf(g)) {
			m.records.Repeats++
			return
		}
		if !insert(m.runs[g.Slot.Run].numbers, g.Slot.Number) {
			m.records.Replays++
		}
	}
	m.tally.Add(g)
	if m.Keep != nil {
		m.Keep(g)
	}
}

func (m *Merger) noteShard(slot pgn.Slot) {
	r := m.runs[slot.Run]
	if r == nil {
		r = &run{numbers: map[int]struct{}{}, shards: map[int]struct{}{}}
		m.runs[slot.Run] = r
	}
	r.total = max(r.total, slot.Total)
	if r.shardCount == 0 {
		r.shardCount = slot.Shards
	}
	if slot.Shards == r.shardCount {
		insert(r.shards, slot.Shard)
	}
}

// insert reports whether the key is new to the set.
func insert[K comparable](set map[K]struct{}, key K) bool {
	before := len(set)
	set[key] = struct{}{}
	return len(set) > before
}

// digestOf covers the game itself, and not when or in which shard it was played.
func digestOf(g *pgn.Game) digest {
	text := make([]byte, 0, 256)
	for _, field := range [...]string{g.Slot.Run, g.Players[0], g.Players[1], string(g.Termination)} {
		text = append(append(text, field...), 0) // No record holds a zero byte.
	}
	for _, field := range [...]uint64{uint64(g.Slot.Number), uint64(g.Start.Board()), uint64(g.Start.Own()), uint64(g.Start.Enemy())} {
		text = binary.LittleEndian.AppendUint64(text, field)
	}
	text = append(text, byte(g.Start.Game()), byte(g.Start.Turn()), byte(g.Result))
	for _, move := range g.Moves {
		text = append(text, byte(move))
	}
	sum := sha256.Sum256(text)
	return digest(sum[:])
}

// Summary is the result of all that was read. It is an error if that is no game at all.
func (m *Merger) Summary(options Options) (*Summary, error) {
	if m.tally.Games() == 0 {
		return nil, errors.Join(append([]error{errors.New("the records hold no finished game")}, m.faults...)...)
	}
	s, err := m.tally.Summary(options)
	if err != nil {
		return nil, err
	}
	s.Records = new(m.records)
	s.Records.Missing = []Gap{}
	for _, name := range slices.Sorted(maps.Keys(m.runs)) {
		if gap := m.runs[name].gap(name); gap.Games > 0 {
			s.Records.Missing = append(s.Records.Missing, gap)
			s.notef("%v", gap)
		}
	}
	for _, fault := range m.faults {
		s.notef("Skipped %v.", fault)
	}
	noteCount := func(n int, format, noun string) {
		if n > 0 {
			s.notef(format, Count(n, noun))
		}
	}
	noteCount(m.records.Unreadable-len(m.faults), "Skipped %s.", "more bad record")
	noteCount(m.records.Unfinished, "Skipped %s.", "unfinished game")
	noteCount(m.records.Repeats, "Dropped %s of scheduled games.", "exact repeat")
	noteCount(m.records.Replays, "Kept %s played again in the same place of a schedule, with other moves or another result.", "game")
	return s, nil
}
