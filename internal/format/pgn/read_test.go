package pgn

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/charmap"

	"example.com/foothold/internal/dev/golden"
	"example.com/foothold/position"
)

var sameGames = cmp.Options{cmpopts.EquateComparable(position.Position{}), cmpopts.EquateEmpty()}

func randomGame(game position.Game, size int, seed uint64) *Game {
	random := rand.New(rand.NewPCG(seed, seed))
	p, _ := position.Start(game, size)
	g := &Game{Players: [2]string{"Ayşe", "Дмитрий"}, Start: p}
	for moves := p.Moves(); len(moves) > 0; moves = p.Moves() {
		move := moves[random.IntN(len(moves))]
		p, g.Moves = p.Play(move), append(g.Moves, move)
	}
	g.Finish()
	return g
}

func readAll(text string, options Options) (games []*Game, errs []error) {
	for g, err := range Read(strings.NewReader(text), "", options) {
		if err != nil {
			errs = append(errs, err)
		} else {
			games = append(games, g)
		}
	}
	return games, errs
}

func readOne(t *testing.T, text string, options Options) *Game {
	t.Helper()
	games, errs := readAll(text, options)
	if len(games) != 1 || len(errs) > 0 {
		t.Fatalf("got %d games and %v from:\n%s", len(games), errs, text)
	}
	return games[0]
}

func sampleGames() []*Game {
	scheduled := randomGame(position.Cotanak, 0, 1)
	scheduled.Slot = Slot{Run: "3fa9", Pair: 2, Number: 3, Total: 40, Shard: 1, Shards: 4}
	scheduled.Tags = []Tag{{"Event", "Final"}, {"OpeningPlies", "4"}}
	forfeited := randomGame(position.Towers, 5, 2)
	forfeited.Start, forfeited.Moves = forfeited.Start.Play(forfeited.Moves[0]), forfeited.Moves[1:4]
	forfeited.Players = [2]string{`"] [Result "0-1"] {`, `C:\bots\`}
	forfeited.Forfeit(position.Player1, IllegalMove, `sent bestmove "z9"`)
	unfinished := randomGame(position.Towers, 0, 3)
	unfinished.Moves = unfinished.Moves[:3]
	unfinished.Finish()
	unfinished.Comments = []string{Book, "", Thought{Score: -35, HasScore: true, Depth: 12, Time: 104 * time.Millisecond}.String()}
	unplayed := &Game{Players: [2]string{"A", "B"}, Start: position.New(position.Towers)}
	unplayed.ForfeitBoth(NoStart, "neither has a program")
	return []*Game{scheduled, forfeited, unfinished, unplayed}
}

func TestWrittenGamesAreReadBack(t *testing.T) {
	text, standard := "", ""
	for _, g := range sampleGames() {
		text, standard = text+g.PGN(), standard+g.StandardPGN()
	}
	golden.Check(t, "testdata/written.pgn", text)
	golden.Check(t, "testdata/standard.pgn", standard)
	games := sampleGames()
	for seed := range uint64(200) {
		games = append(games, randomGame(position.Game(seed%2), position.MinSize+int(seed%5), seed))
	}
	for _, g := range games {
		for _, text := range []string{g.PGN(), g.StandardPGN()} {
			got := readOne(t, text, Options{})
			if diff := cmp.Diff(g, got, sameGames); diff != "" {
				t.Fatalf("%s\n%s", text, diff)
			}
		}
	}
}

func TestANameCannotBreakOutOfItsTag(t *testing.T) {
	g := randomGame(position.Cotanak, 4, 1)
	g.Players[0], g.Reason = "a\"]\r\n\n[Event \"b\x00\xff", strings.Repeat("long ", 1<<20)
	g.SetTag("bad name]", "x")
	got := readOne(t, g.PGN(), Options{})
	if want := "a\"] [Event \"b \uFFFD"; got.Players[0] != want || got.Tag("BAD_NAME_") != "x" {
		t.Errorf("got %q and %v, want %q", got.Players[0], got.Tags, want)
	}
}

func TestRecordsAsPeopleWriteThem(t *testing.T) {
	const tags = "[White \"Ayşe\"]\n[Black \"B\"]\n[Variant \"cotanak\"]\n"
	for name, text := range map[string]string{
		"plain":                tags + "\n1. a5 f2 2. b6 *",
		"Windows":              "\uFEFF" + strings.ReplaceAll(tags, "\n", "\r\n") + "\r\n1. a5 f2\r\n2. b6 *\r\n",
		"bad bytes in remarks": "[Site \"\xfe\"]\n" + tags + "a5 {\xfe} f2 b6 *",
		"a tag twice":          "[White \"Ayşe\"]\n" + tags + "[Black \"B\"]\n[Site \"a\"]\n[Site \"b\"]\na5 f2 b6 *",
		"double-spaced":        strings.ReplaceAll(tags+"[Black \"B\"]\n", "\n", "\n\n") + "a5 f2 b6 *",
		"the result twice":     tags + "a5 f2 b6 * *\n\n*",
		"judged":               tags + "a5+- f2 -/+ b6 = ± *",
		"macOS accents":        strings.Replace(tags, "Ayşe", " Ays\u0327e\u200b ", 1) + "a5 f2 b6 *",
		"one line":             `[ red  "Ayşe" ][BLUE "B"] [variant "Çotanak"] 1.A5 1...F2 2.B6 *`,
		"annotated":            "% header\n" + tags + "{a [note]\n over lines} 1. a5! $1 (1. b6 (1. a5) 1-0) f2?! ; e1\n2. b6 *",
		"from a page":          tags + "1.\u00a0a5\u00a0f2\t2.\u00a0b6\u00a0*",
		"with commas":          tags + "a5, f2, b6 *",
		"game from FEN":        "[White \"Ayşe\"]\n[Black \"B\"]\n[FEN \"R5/6/6/6/6/5B R 0 1\"]\na5 f2 b6 *",
		"unknown result":       tags + "[Result \"?\"]\na5 f2 b6 *",
	} {
		t.Run(name, func(t *testing.T) {
			g := readOne(t, text, Options{})
			if got := fmt.Sprintf("%v %s %v", g.Players, position.JoinMoves(g.Moves), g.Start); got != "[Ayşe B] a5 f2 b6 r5/6/6/6/6/5b r" {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestHalfARecordIsNeverCounted(t *testing.T) {
	games, errs := readAll(`[Event "x"][White "A"][Event "x"][Black "B"][Variant "towers"] 1-0`, Options{})
	if len(games) > 0 || len(errs) != 2 || !strings.Contains(errs[1].Error(), "give Event only once") {
		t.Errorf("got %v and %v", games, errs)
	}
}

func TestUnescapedQuotesAndBackslashesStayInAName(t *testing.T) {
	for _, name := range []string{`Ali "Fast" Can`, `C:\bots\new`, `C:\bots\`} {
		if got := readOne(t, "[White \""+name+"\"]\n[Variant \"towers\"]\n*", Options{}).Players[0]; got != name {
			t.Errorf("got %q, want %q", got, name)
		}
	}
}

func TestPassesInEveryForm(t *testing.T) {
	g := randomGame(position.Towers, 0, 1)
	if !strings.Contains(g.PGN(), "pass") {
		t.Fatal("the sample has no pass")
	}
	for _, pass := range []string{"", "--", "Z0", "0000"} {
		if diff := cmp.Diff(g, readOne(t, strings.ReplaceAll(g.PGN(), "pass", pass), Options{}), sameGames); diff != "" {
			t.Errorf("%q: %s", pass, diff)
		}
	}
	if text := g.StandardPGN(); strings.Contains(text, "pass") || !strings.Contains(text, " --") {
		t.Errorf("the standard form is\n%s", text)
	}
}

func TestTheBoardDecidesAGameThatWasPlayedOut(t *testing.T) {
	g := randomGame(position.Cotanak, 4, 1)
	for _, how := range []string{"adjudication", "Abandoned", "A won by 2"} {
		if diff := cmp.Diff(g, readOne(t, strings.Replace(g.PGN(), "normal", how, 1), Options{}), sameGames); diff != "" {
			t.Errorf("%q: %s", how, diff)
		}
	}
}

func TestARecordInACodePage(t *testing.T) {
	g := readOne(t, "[White \"Novotn\xfd\"][Variant \"towers\"] *", Options{Encoding: charmap.Windows1250})
	if g.Players[0] != "Novotný" {
		t.Errorf("got %q", g.Players[0])
	}
}

func TestOtherTextIsRefusedBeforeItsEnd(t *testing.T) {
	text := strings.NewReader(strings.Repeat("x\n", 1<<20))
	var last error
	for _, err := range Read(text, "", Options{}) {
		last = err
	}
	if !errors.Is(last, errNotPGN) || text.Len() < 1<<20 {
		t.Errorf("got %v with %d bytes left", last, text.Len())
	}
}

func TestPastedMovesAreAGameInProgress(t *testing.T) {
	g := readOne(t, "d5 b2", Options{Game: new(position.Towers), OpenEnded: true})
	if g.Result != position.Unfinished || len(g.Moves) != 2 || g.Players[0] != "?" {
		t.Errorf("got %+v", g)
	}
}

func TestCuteGamesRecords(t *testing.T) {
	data, err := os.ReadFile("../../../testdata/vectors/written-by-cutegames.pgn")
	if err != nil {
		t.Fatal(err)
	}
	if games, errs := readAll(string(data), Options{}); len(games) > 0 || !errors.Is(errs[0], ErrNoVariant) {
		t.Errorf("with no game given: %d games, %v", len(games), errs)
	}
	options := Options{Game: new(position.Cotanak)}
	// Its settings may call the first mover Black.
	for _, tags := range []*strings.Replacer{strings.NewReplacer(), strings.NewReplacer("[Red", "[Black", "[Blue", "[White")} {
		games, errs := readAll(tags.Replace(string(data)), options)
		if len(games) != 2 || len(errs) > 0 || games[0].Players != [2]string{"A", "B"} || games[1].Players != [2]string{"B", "A"} || games[0].Margin != 6 {
			t.Fatalf("got %+v, %v", games, errs)
		}
	}
	g := readOne(t, "[Result \"0-1\"]\n[FEN \"startpos\"]\n[Adjudicated \"Out of time\"]\n\n1. b6 f2 0-1", options)
	if loser, ok := g.Forfeited(); !ok || loser != position.Player1 || g.Termination != TimeForfeit || g.Margin != -36 {
		t.Errorf("got %+v", g)
	}
}

func TestABadRecordIsNamedAndCostsOnlyItself(t *testing.T) {
	const head = "[Event \"x\"]\n[Variant \"cotanak\"]\n"
	const won = "[Event \"x\"]\n[FEN \"rrrr/rrrr/rrr1/bbbb r\"]\n"
	good, report := randomGame(position.Cotanak, 4, 1), ""
	for _, bad := range []string{
		head + "1. a5 f2\n2. d4 *",
		head + "1. a5 Nf3 *",
		head + "1. a5 f2",
		head + "1. a5 {never closed",
		head + "[Result \"2-0\"]\n*",
		head + "[Result \"1-0\"]\n0-1",
		head + "[Termination \"normal\"]\n1. a5 1-0",
		head + "[Schedule \"5/4\"]\n*",
		head + "[FEN \"r6g/8/8/8/8/8/8/g6r r\"]\n*",
		head + "[White A]\n*",
		head + strings.Repeat("pass ", 200) + "*",
		head + "[Note \"" + strings.Repeat("x", 2<<20) + "\"]\n*",
		"[Event \"x\"]\n[Variant \"chess\"]\n*",
		won + "1. d2 0-1",
		won + "1. d2 1-0 0-1",
		head + "1. a5 [good] f2\n2. a4 *",
		head + "1. a5 1-0 f2 1-0",
		head + "[White \"A\"]\n[White \"C\"]\n[Black \"B\"]\n1. a5 1-0",
		head + "[White \"Ay\xfee\"]\n[Black \"B\"]\n[FEN \"r3/4/4/3b r\"]\n1. a3 1-0",
		head + "[White \"Ada\nQuill\"]\n[Black \"B\"]\n[FEN \"r3/4/4/3b r\"]\n1. a3 1-0",
		head + "1. a5\n[FEN \"r3/4/4/3b r\"]\n1-0",
		won + "[Margin \"3\"]\n1. d2 1-0",
		"Results of class 7B (spring",
	} {
		games, errs := readAll(bad+"\n\n"+good.PGN(), Options{})
		if len(errs) != 1 || !cmp.Equal([]*Game{good}, games, sameGames) {
			t.Errorf("%.100q: got %d games and %v", bad, len(games), errs)
		}
		report += fmt.Sprintf("%.100q\n\t%v\n", bad, errors.Join(errs...))
	}
	golden.Check(t, "testdata/errors.txt", report)
}

func TestARecordTornAtAnyByteCostsOnlyItself(t *testing.T) {
	whole, next := sampleGames()[0], randomGame(position.Cotanak, 4, 2)
	whole.Players[0] = "A \"quoted\" Ayşe"
	text := whole.PGN()
	for cut := 1; cut < len(strings.TrimSpace(text)); cut++ {
		// A journal puts a blank line after the damage. Joining files with cat puts nothing.
		for _, gap := range []string{"\n\n", ""} {
			games, errs := readAll(text+text[:cut]+gap+next.PGN(), Options{})
			if len(errs) == 0 || !cmp.Equal([]*Game{whole, next}, games, sameGames) {
				t.Errorf("cut after %q, gap %q: got %d games and %v", text[max(0, cut-20):cut], gap, len(games), errs)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, g := range sampleGames() {
		f.Add(g.PGN())
	}
	f.Add("[Site \"CuteGames\"][Round \"1\"][A \"a\"][B \"b\"][Adjudicated \"Crashed\"] 1. a5 {x} (b6) $1 0-1")
	f.Fuzz(func(t *testing.T, text string) {
		games, _ := readAll(text, Options{Game: new(position.Cotanak), OpenEnded: len(text)%2 == 0})
		for _, g := range games {
			again := readOne(t, g.PGN(), Options{})
			if again.Start != g.Start || again.Final() != g.Final() || again.Result != g.Result || again.Margin != g.Margin {
				t.Errorf("%+v was read back as %+v", g, again)
			}
		}
	})
}

func TestWhatIsNotTextCostsNoRecordBesideIt(t *testing.T) {
	const record = "[Event \"x\"]\n[Variant \"cotanak\"]\n\n1. a5 f2 *"
	for text, want := range map[string]string{
		record + "\x1a":                              "game Ctrl-Z",
		record + "\n\x1a" + record:                   "game Ctrl-Z game",
		record + "\n\x00\x00\x00" + record:           "game NUL game",
		record[:len(record)-3] + "\x00\x00" + record: "error game",
		record[:len(record)-2] + " {a\x00b} *":       "NUL",
	} {
		var got []string
		for _, err := range Read(strings.NewReader(text), "", Options{}) {
			switch {
			case err == nil:
				got = append(got, "game")
			case strings.Contains(err.Error(), "NUL bytes, which a crash can leave: delete them"):
				got = append(got, "NUL")
			case strings.Contains(err.Error(), "Ctrl-Z"):
				got = append(got, "Ctrl-Z")
			default:
				got = append(got, "error")
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %s", text, got, want)
		}
	}
}
