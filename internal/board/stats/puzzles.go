package stats

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"time"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
	"example.com/foothold/search"
)

const (
	versionTag, puzzleVersion = "PuzzleVersion", "1"
	attemptTag                = "AttemptId"
	levelTag                  = "Level"
	solvedTag                 = "Solved"

	// firstPuzzleLevel suits someone who has tried none.
	firstPuzzleLevel = 3
	// rest is how many other attempts come before a puzzle that was missed may return.
	rest = 10
)

// Puzzles is the file of attempts at puzzles, beside this one.
func (f File) Puzzles() File {
	if f.lost == nil {
		f.path = filepath.Join(filepath.Dir(f.path), "puzzles.pgn")
	}
	return f
}

// Attempt is a person's first move in a puzzle.
type Attempt struct {
	// ID is new each time a puzzle is set, so that saving twice counts once.
	ID       string
	Position position.Position
	Level    int
	Solved   bool
}

// Record is the attempt as it is saved, dated today.
func (a Attempt) Record() *pgn.Game {
	r := &pgn.Game{Start: a.Position}
	r.SetTag("Event", "Foothold puzzle")
	r.SetTag("Date", time.Now().Format("2006.01.02"))
	r.SetTag(versionTag, puzzleVersion)
	r.SetTag(attemptTag, a.ID)
	r.SetTag(levelTag, strconv.Itoa(a.Level))
	r.SetTag(solvedTag, map[bool]string{true: "yes", false: "no"}[a.Solved])
	return r
}

func attemptIn(r *pgn.Game) (a Attempt, ok bool) {
	level, err := strconv.Atoi(r.Tag(levelTag))
	a = Attempt{r.Tag(attemptTag), r.Start, level, r.Tag(solvedTag) == "yes"}
	return a, err == nil && r.Tag(versionTag) == puzzleVersion
}

// Practice sums up the attempts at puzzles.
type Practice struct {
	Games map[position.Game]*Skill `json:"games"`
	// Resting is the FENs that are not to be set now: those that were solved, and the latest.
	Resting []string `json:"resting"`
	// Skipped counts the records that are damaged, or of another version.
	Skipped int `json:"skipped"`
}

// Skill is the attempts in one game.
type Skill struct {
	Tried  int `json:"tried"`
	Solved int `json:"solved"`
	// Level suits the person next.
	Level int `json:"level"`
	// halves is the level in half steps.
	halves int
}

// add raises the level by a half for a puzzle solved, and lowers it by one for a miss, so that it settles where two
// in three are solved. Solving a much easier puzzle, or missing a much harder one, says nothing.
func (s *Skill) add(a Attempt) {
	s.Tried++
	if a.Solved {
		s.Solved++
	}
	switch {
	case a.Solved && a.Level >= s.Level-1:
		s.halves = min(s.halves+1, 2*search.MaxLevel+1)
	case !a.Solved && a.Level <= s.Level+1:
		s.halves = max(s.halves-2, 2*search.MinLevel)
	}
	s.Level = s.halves / 2
}

// Practised sums up a store of attempts. A bad record costs only itself.
func Practised(store Store) (*Practice, error) {
	p := &Practice{Games: map[position.Game]*Skill{}, Resting: []string{}}
	for _, game := range position.Games() {
		p.Games[game] = &Skill{Level: firstPuzzleLevel, halves: 2 * firstPuzzleLevel}
	}
	var attempts []Attempt
	seen := map[string]bool{}
	for r, err := range store.Records() {
		if errors.As(err, new(*pgn.Error)) {
			p.Skipped++
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the results of puzzles: %w", err)
		}
		a, ok := attemptIn(r)
		if !ok {
			p.Skipped++
		} else if !seen[a.ID] {
			seen[a.ID], attempts = true, append(attempts, a)
		}
	}
	// A link can set a puzzle while it rests. The player then knows the answer, so that attempt is not counted.
	restsUntil := map[position.Position]int{}
	for i, a := range attempts {
		if i >= restsUntil[a.Position] {
			p.Games[a.Position.Game()].add(a)
		}
		until := i + 1 + rest
		if a.Solved {
			until = math.MaxInt
		}
		restsUntil[a.Position] = max(restsUntil[a.Position], until)
		if until > len(attempts) {
			p.Resting = append(p.Resting, a.Position.FEN())
		}
	}
	return p, nil
}
