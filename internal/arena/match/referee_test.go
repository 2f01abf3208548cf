package match_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

func TestAFaultLosesItsGameAndTheRunGoesOn(t *testing.T) {
	quick := []string{"--movetime=20", "--grace=20"}
	for _, test := range []struct {
		vice, ending, reason string
		flags                []string
	}{
		{"illegal", "illegal move", "is illegal", nil},
		{"gibberish", "illegal move", "(3,4)", nil},
		{"speechless", "illegal move", "no move after it", nil},
		{"passer", "illegal move", "sent bestmove pass", nil},
		{"twice", "illegal move", "answered one go twice", nil},
		{"crash", "crash", "exited with status 3 (stderr: IndexError", []string{"--depth=1", "--deadline=1h"}},
		{"crashing-parent", "crash", "exited with status 3", []string{"--nodes=1", "--deadline=1h"}},
		{"hang", "time forfeit", "flush", quick},
		{"hang", "time forfeit", "within 60ms", []string{"--tc=0.05+9", "--grace=10"}},
		{"slow", "time forfeit", "sent no bestmove", []string{"--tc=0.035", "--grace=5"}},
		{"flood", "time forfeit", "within 40ms", quick},
		{"endless-line", "time forfeit", "within 40ms", quick},
	} {
		t.Run(test.vice, func(t *testing.T) {
			d := newDesk(t)
			r := d.play(append(test.flags, d.bot(test.vice), "medium")...)
			d.equal("standings", r.Players, []standing{{test.vice, 0, 0, 2, 2}, {"medium", 2, 0, 0, 0}})
			d.equal("endings", r.Endings, map[string]int{test.ending: 2})
			evidence := "games-logs/01-" + test.vice + "/forfeits.txt"
			d.mentions(r.Notices, test.vice+" forfeits game 1", d.path(evidence))
			log := d.read(evidence)
			for i, g := range d.games("games.pgn") {
				d.equal("margin", g.MarginOf(position.Side(i)), -36)
				d.mentions(g.Reason, test.reason)
				d.mentions(log, g.Reason, "FEN: "+g.Final().FEN(), "Its last lines", "Run as")
			}
			if len(log) > 64<<10 || strings.Contains(log+r.Notices, "\x1b") {
				t.Errorf("the evidence is too long, at %d bytes, or can drive a terminal", len(log))
			}
		})
	}
}

func TestAHangUnderADepthLimitMeetsTheDeadline(t *testing.T) {
	d := newDesk(t)
	// A deadline binds built-in strategies too, so this one has a movetime, and the long grace.
	r := d.play(d.bot("hang"), "medium,movetime=1", "--depth=3", "--deadline=30ms")
	d.equal("endings", r.Endings, map[string]int{"hang": 2})
	d.equal("the bot's forfeits", r.Players[0].Forfeits, 2)
}

func TestACrashLeavesItsLastWords(t *testing.T) {
	d := newDesk(t)
	d.play(d.bot("crash"), "medium")
	d.mentions(d.read("games-logs/01-crash/forfeits.txt"), "IndexError", "> go movetime 100", "Legal moves:")
	d.mentions(d.read("games-logs/01-crash/stderr.log"), "IndexError")
}

func TestABotStartsAfreshAfterItsFlagFalls(t *testing.T) {
	d := newDesk(t)
	r := d.play(d.bot("late-once"), "medium", "--movetime=1", "--grace=500")
	d.equal("the first ending", string(d.games("games.pgn")[0].Termination), "time forfeit")
	d.equal("illegal moves", r.Endings["illegal move"], 0)
	d.equal("launches", d.launches(), 2)
}

func TestHarmlessHabitsCostNothing(t *testing.T) {
	for vice, launches := range map[string]int{"untidy": 1, "stubborn": 1, "one-game": 4} {
		t.Run(vice, func(t *testing.T) {
			d := newDesk(t)
			d.equal("endings", d.play(d.bot(vice), "medium", "--games=4").Endings, map[string]int{"normal": 4})
			d.equal("launches", d.launches(), launches)
		})
	}
}

func TestStderrIsDrainedIntoACappedLog(t *testing.T) {
	d := newDesk(t)
	d.equal("endings", d.play(d.bot("chatty"), "easy").Endings, map[string]int{"normal": 2})
	log := d.read("games-logs/01-chatty/stderr.log")
	d.mentions(log, "debug\n", "The rest is dropped")
	d.equal("the log's size in units of 64 KiB", len(log)>>16, 16)
}

func TestABotIsSentOnlyWhatItNeeds(t *testing.T) {
	d := newDesk(t)
	openings := d.write("openings.txt", "r3g/5/5/5/g3r r moves b4")
	r := d.play(d.bot("seeded")+",Style=wild card", "easy", "--openings", openings, "--option=Hash=1", "--depth=2", "--nodes=9")
	d.mentions(r.Notices, "does not list the option Style")
	heard := d.heard("")
	seeds := d.heard("setoption name Seed value ")
	d.equal("the first lines", heard[:9], []string{
		"ugi", "setoption name Game value towers", "setoption name Size value 5", "setoption name Hash value 1",
		"setoption name Style value wild card", "isready", seeds[0], "uginewgame", "isready",
	})
	d.mentions(heard[9], "position fen r3g/5/5/5/g3r r moves b4 ")
	d.equal("go lines", slices.Compact(d.heard("go")), []string{"go depth 2 nodes 9"})
	d.equal("the last line", heard[len(heard)-1], "quit")
	d.equal("distinct seeds", len(slices.Compact(seeds)), 2)
	d.equal("queries", len(d.heard("query")), 0)
}

func TestABotsOptionForAllSparesBuiltInStrategies(t *testing.T) {
	d := newDesk(t)
	d.mentions(d.refuse(2, "easy", "medium", "--option=Style=wild"), "Style")
	d.mentions(d.play(d.bot("none"), "easy", "--option=Style=wild").Notices, "Style=wild, so only the bots")
	d.equal("what the bot was told", d.heard("setoption name Style"), []string{"setoption name Style value wild"})
}

func TestTheRefereePlaysForcedPasses(t *testing.T) {
	d := newDesk(t)
	d.play(d.bot("none"), "easy", "--openings", d.write("openings.txt", "rb2/b3/4/4 r"))
	for _, g := range d.games("games.pgn") {
		d.equal("the first move", g.Moves[0], position.Pass)
	}
	d.equal("requests, all as Blue", len(d.heard("go")), 13)
	d.mentions(d.heard("position")[0], "rb2/b3/4/4 r moves pass")
}

func TestBareFENs(t *testing.T) {
	for _, args := range [][2]string{{",fen=true", "--seed=1"}, {"", "--fen"}} {
		t.Run(args[1], func(t *testing.T) {
			d := newDesk(t)
			d.equal("endings", d.play(d.bot("none")+args[0], "easy", args[1]).Endings, map[string]int{"normal": 2})
			for _, line := range d.heard("position") {
				if words := strings.Fields(line); len(words) != 4 || words[1] != "fen" {
					t.Fatalf("it was sent %q", line)
				}
			}
		})
	}
}

func TestTimeOdds(t *testing.T) {
	d := newDesk(t)
	d.play(d.bot("none")+",tc=100+2", d.bot("untidy")+",tc=300+5", "--movetime=7")
	requests := d.heard("go")
	d.equal("the first request", requests[0], "go p1time 100000 p2time 300000 p1inc 2000 p2inc 5000")
	d.mentions(requests[len(requests)-1], "p1inc 5000 p2inc 2000")
	if strings.Contains(requests[1], "p1time 100000 ") {
		t.Errorf("Red's clock did not move: %s", requests[1])
	}
	d.equal("Blue's limit", d.games("games.pgn")[0].Tag("BlackLimit"), "tc=300+5")
}

func TestStartingIsOffTheClock(t *testing.T) {
	d := newDesk(t)
	d.play(d.bot("sleepy"), "easy", "--tc=100")
	d.equal("the first request", d.heard("go")[0], "go p1time 100000 p2time 100000 p1inc 0 p2inc 0")
}

func TestClassicStrategiesKeepTheirOwnDepth(t *testing.T) {
	d := newDesk(t)
	moves := func(args ...string) []position.Move {
		d.play(slices.Concat(args, []string{"medium", "--overwrite"})...)
		games := d.games("games.pgn")
		return slices.Concat(games[0].Moves, games[1].Moves)
	}
	own := moves("hard")
	d.equal("under the match's depth", moves("--depth=1", "hard"), own)
	if slices.Equal(moves("hard,depth=1"), own) {
		t.Error("the player's own depth changed nothing")
	}
	d.equal("its name", d.games("games.pgn")[0].Players[0], "hard depth=1")
}

func TestABotThatNeverGetsReadyForAGameForfeitsIt(t *testing.T) {
	d := newDesk(t)
	// The same allowance is for the launch, so a slow machine needs a longer one.
	for startup := time.Second; startup < time.Minute; startup *= 3 {
		status, _, notices := run(d.flags(d.bot("unready"), "medium", "--startup", startup.String(), "--concurrency=2", "--overwrite")...)
		if strings.Contains(notices, "of its launch") {
			continue
		}
		d.equal("status", status, 0)
		d.equal("forfeits", d.succeed("report", d.path("games.pgn")).Players[0].Forfeits, 2)
		d.mentions(d.read("games-logs/01-unready/forfeits.txt"), "sent no readyok within "+startup.String()+" of uginewgame")
		return
	}
	t.Error("the bot never got through its launch")
}

func TestMovesCarryTheMoversLastThought(t *testing.T) {
	d := newDesk(t)
	d.play(d.bot("thoughtful"), "hard")
	g := d.games("games.pgn")[0]
	d.equal("the opening's comments", g.Comments[:4], []string{"book", "book", "book", "book"})
	d.mentions(g.Comments[4], "-1.35/3 ")
	if thought, ok := pgn.ParseThought(g.Comments[5]); !ok || !thought.HasScore || thought.Depth == 0 {
		t.Errorf("the built-in strategy's comment is %q", g.Comments[5])
	}
	d.mentions(d.read("games-logs/01-thoughtful/stderr.log"),
		fmt.Sprintf("--- Game 1, move 3\nthinking about %v\n--- Game 1, move 4\nthinking about %v\n", g.Moves[4], g.Moves[6]), "--- Game 2, move 3\n")
}

func TestOptionsThatWouldHaveNoEffectAreNamed(t *testing.T) {
	d := newDesk(t)
	r := d.play(d.bot("seeded")+",Seed=-4,Mood=Very wild", d.bot("none"), "--option=Widht=5")
	d.mentions(r.Notices, "seeded (like 1 more) does not list the option Widht", "which -4 does not fit")
	d.equal("a good value is named", strings.Contains(r.Notices, "Mood"), false)
	d.mentions(d.play("hard,Mobility=0", "easy", "--overwrite").Notices, "no use for the option Mobility")
}

func TestWeightsChangeTheGames(t *testing.T) {
	d := newDesk(t)
	d.equal("notices", d.play("weighted,Mobility=0,Territory=0,name=w", "hard", "--games=4").Notices, "")
	d.play("weighted,name=w", "hard", "--games=4", "--pgn", d.path("usual.pgn"))
	if slices.EqualFunc(d.games("games.pgn"), d.games("usual.pgn"), func(a, b *pgn.Game) bool { return slices.Equal(a.Moves, b.Moves) }) {
		t.Error("the weights changed nothing")
	}
}

func TestMovesToGo(t *testing.T) {
	d := newDesk(t)
	d.play(d.bot("none"), "easy", "--tc=2/1:30")
	requests := d.heard("go")
	d.equal("the first request", requests[0], "go p1time 90000 p2time 90000 p1inc 0 p2inc 0 movestogo 2")
	d.mentions(requests[1], "movestogo 1")
	d.mentions(requests[2], "p1time 1", "movestogo 2")
}
