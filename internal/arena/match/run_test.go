package match_test

import (
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/foothold/internal/arena/match"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

func TestTwoNamesAreEnough(t *testing.T) {
	d := newDesk(t)
	status, stdout, stderr := run("match", "medium", "hard")
	d.equal("status and notices", []any{status, stderr}, []any{0, ""})
	d.mentions(stdout, "100 games", "for medium against hard", "Mean margin", "Pairs", "normal 100")
}

func TestPairsShareAnOpeningWithColoursSwapped(t *testing.T) {
	d := newDesk(t)
	r := d.play("medium", "--games=79", "medium", "--concurrency=3")
	d.mentions(r.Notices, "each pairing plays 80")
	d.equal("names", []string{r.Players[0].Name, r.Players[1].Name}, []string{"medium", "medium #2"})
	openings := map[string]bool{}
	for pair := range slices.Chunk(d.games("games.pgn"), 2) {
		var plies int
		_, err := fmt.Sscan(pair[0].Tag("OpeningPlies"), &plies)
		d.must(err)
		d.equal("opening", pair[1].Moves[:plies], pair[0].Moves[:plies])
		d.equal("pair", pair[1].Slot.Pair, pair[0].Slot.Pair)
		d.equal("players", pair[1].Players, [2]string{pair[0].Players[1], pair[0].Players[0]})
		openings[position.JoinMoves(pair[0].Moves[:plies])] = true
	}
	d.equal("distinct openings", len(openings), 40)
}

func TestTooFewOpeningsAreAWarning(t *testing.T) {
	d := newDesk(t)
	d.mentions(d.play("easy", "medium", "--games=6", "--openings", d.write("o.txt", "a5\nb6")).Notices, "3 pairs share 2 openings")
}

func TestCrowdedCoresAreAWarning(t *testing.T) {
	d := newDesk(t)
	d.mentions(d.play(d.bot("none"), "easy", "--concurrency=1024").Notices, "losses on time")
}

func TestTheSeedFixesTheGames(t *testing.T) {
	d := newDesk(t)
	moves := func(args ...string) (moves [][]position.Move) {
		d.play(append(args, "easy", "classic", "--game=towers", "--games=8", "--overwrite")...)
		for _, g := range d.games("games.pgn") {
			moves = append(moves, g.Moves)
		}
		return moves
	}
	first := moves("--seed=7")
	d.equal("at another concurrency", moves("--seed=7", "--concurrency=4"), first)
	if slices.Equal(moves("--seed=8")[0], first[0]) {
		t.Error("another seed played the same game")
	}
}

// field is so many players who use chance, named p0 and on.
func field(count int, args ...string) []string {
	for i := range count {
		args = append(args, fmt.Sprint("easy,name=p", i))
	}
	return args
}

// meetings counts games by their players, Red first.
func (d desk) meetings() map[string]int {
	meetings := map[string]int{}
	for _, g := range d.games("games.pgn") {
		meetings[g.Players[0]+" "+g.Players[1]]++
	}
	return meetings
}

func TestGauntlet(t *testing.T) {
	d := newDesk(t)
	d.play(field(3, "--tournament=gauntlet", "--games=4")...)
	d.equal("meetings", d.meetings(), map[string]int{"p0 p1": 2, "p1 p0": 2, "p0 p2": 2, "p2 p0": 2})
	d.play(field(3, "--tournament=gauntlet", "--hosts=2", "--overwrite")...)
	d.equal("meetings of two hosts", d.meetings(), map[string]int{"p0 p2": 1, "p2 p0": 1, "p1 p2": 1, "p2 p1": 1})
}

func TestARoundRobinLargerThanThePool(t *testing.T) {
	d := newDesk(t)
	d.equal("games", d.play(field(30, "--concurrency=2", "--size=4")...).Games, 30*29)
	d.equal("distinct meetings", len(d.meetings()), 30*29)
}

func TestSwiss(t *testing.T) {
	d := newDesk(t)
	r := d.play(field(9, "--tournament=swiss", "--rounds=4", "--concurrency=3")...)
	d.equal("games, and distinct meetings", []int{r.Games, len(d.meetings())}, []int{32, 32})
	for _, p := range r.Players {
		if games := p.Wins + p.Draws + p.Losses; games != 6 && games != 8 {
			t.Errorf("%s played %d games, so had more than one bye", p.Name, games)
		}
	}
	d.equal("the last round", d.games("games.pgn")[31].Tag("Round"), "4")
}

func TestSPRTStopsAtItsVerdict(t *testing.T) {
	for players, verdict := range map[string]string{"medium hard": "H0", "hard medium": "H1"} {
		t.Run(verdict, func(t *testing.T) {
			d := newDesk(t)
			args := append(strings.Fields(players), "--sprt=0,100", "--games=2000", "--concurrency=2")
			r := d.play(args...)
			d.equal("verdict", r.SPRT.Verdict, verdict)
			if r.Games > 100 || r.Games != len(d.games("games.pgn")) {
				t.Errorf("it counted %d games and recorded %d", r.Games, len(d.games("games.pgn")))
			}
			d.equal("resumed", d.play(append(args, "--resume")...), r)
		})
	}
}

func TestSPRTOnMarginsStopsAtItsVerdict(t *testing.T) {
	for players, verdict := range map[string]string{"medium hard": "H0", "hard medium": "H1"} {
		t.Run(verdict, func(t *testing.T) {
			d := newDesk(t)
			args := append(strings.Fields(players), "--sprt=0,2", "--sprt-model=margin", "--games=200")
			r := d.play(args...)
			d.equal("the verdict, and an early end", []any{r.SPRT.Verdict, r.Games < 200}, []any{verdict, true})
			d.equal("resumed", d.play(append(args, "--resume")...), r)
		})
	}
}

func TestSPRTEndsUndecidedAtItsMostGames(t *testing.T) {
	d := newDesk(t)
	r := d.play("easy", "easy", "--sprt=0,1", "--games=10")
	d.equal("games and verdict", []any{r.Games, r.SPRT.Verdict}, []any{10, "undecided"})
}

func TestShardsAddUpToTheWhole(t *testing.T) {
	d := newDesk(t)
	args := field(4, "--games=4")
	whole := d.play(args...)
	var names, paths []string
	for shard := 1; shard <= 5; shard++ {
		name := fmt.Sprint(shard, ".pgn")
		names, paths = append(names, name), append(paths, d.path(name))
		d.play(append(args, fmt.Sprintf("--shard=%d/5", shard), "--pgn", d.path(name))...)
	}
	d.equal("games", d.plays(names...), d.plays("games.pgn"))
	d.equal("the report", d.succeed(append([]string{"report", "--strict"}, paths...)...).Players, whole.Players)
	status, _, _ := run(append([]string{"report", "--strict"}, paths[1:]...)...)
	d.equal("the status of a report that lacks a shard", status, 1)
	d.mentions(d.refuse(1, append(args, "--shard=2/5", "--resume", "--pgn", paths[0])...), "another shard")
}

func TestExtraPliesContinueEachOpening(t *testing.T) {
	d := newDesk(t)
	file := d.write("o.txt", "r6r/8/8/8/8/8/8/g6g r\nr6g/8/8/8/8/8/8/g6r r moves d5\n")
	d.mentions(d.play("medium", "medium", "--size=8", "--games=12", "--openings", file).Notices, "--extra-plies")
	d.equal("notices", d.play("medium", "medium", "--games=12", "--openings", file, "--extra-plies=2", "--overwrite").Notices, "")
	distinct := map[string]bool{}
	for i, g := range d.games("games.pgn") {
		d.equal("its plies", g.Tag("OpeningPlies"), fmt.Sprint(2+i/2%2))
		d.equal("its round", g.Tag("Round"), fmt.Sprint(1+i/2))
		distinct[g.Start.FEN()+position.JoinMoves(g.Moves[:2+i/2%2])] = true
	}
	d.equal("distinct openings", len(distinct), 6)
}

type deaf struct{}

func (deaf) Notice(string)             {}
func (deaf) Progress(int, int, string) {}

// oneGame is a store that gives a pairing a single game.
type oneGame struct{ game *pgn.Game }

func (*oneGame) Fixtures(_ int, pairings []match.Pairing) iter.Seq[match.Fixture] {
	return slices.Values([]match.Fixture{{Players: pairings[0], Opening: 3, Seed: 9}})
}

func (*oneGame) Recall(match.Fixture) match.Score { return match.Score{} }

func (s *oneGame) Keep(o match.Outcome) error {
	s.game = o.Game
	return nil
}

func TestAStoresGameDoesNotDependOnTheField(t *testing.T) {
	d := newDesk(t)
	play := func(players match.Pairing, names ...string) *pgn.Game {
		config := match.Config{Start: position.New(position.Towers), OpeningPlies: 4, Allowances: player.Allowances{Startup: time.Minute, Deadline: time.Minute}}
		for _, name := range names {
			config.Players = append(config.Players, player.Player{Command: name})
		}
		m, err := match.New(config, deaf{})
		d.must(err)
		var store oneGame
		d.must(m.Play(t.Context(), match.Tournament{Fixed: []match.Pairing{players}}, &store))
		return store.game
	}
	d.equal("moves", play([2]int{2, 1}, "./missing", "medium", "easy").Moves, play([2]int{0, 1}, "easy", "medium").Moves)
	d.equal("half points of two that cannot start", match.ScoreOf(play([2]int{0, 1}, "./missing", "./absent")).HalfPoints, [2]uint8{})
}

func BenchmarkDepthOneGames(b *testing.B) {
	args := []string{"match", "hard,depth=1", "medium,depth=1", "--games=2000", "--overwrite", "--pgn", filepath.Join(b.TempDir(), "games.pgn")}
	for b.Loop() {
		if status, _, stderr := run(args...); status != 0 {
			b.Fatal(stderr)
		}
	}
}
