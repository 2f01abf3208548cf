package check

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/foothold/internal/dev/golden"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

// findPython looks behind any shim, which would be slow to start.
var findPython = sync.OnceValues(exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output)

// editedStarter is the Python starter with edits, made to play its first legal move at once.
func editedStarter(t *testing.T, edits ...string) Config {
	if testing.Short() {
		t.Skip("it runs Python")
	}
	python, err := findPython()
	if err != nil {
		t.Skipf("python3 is needed to run the buggy bots: %v", err)
	}
	data, err := os.ReadFile("../../../examples/python/bot.py")
	if err != nil {
		t.Fatal(err)
	}
	source := string(data)
	edits = append([]string{"MAX_DEPTH = 2", "MAX_DEPTH = 0", "import random", "", "random.shuffle(moves)", "pass"}, edits...)
	for i := 0; i < len(edits); i += 2 {
		if n := strings.Count(source, edits[i]); n != 1 {
			t.Fatalf("the starter has %q %d times, want once", edits[i], n)
		}
		source = strings.Replace(source, edits[i], edits[i+1], 1)
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "bot.py"), []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	return patient(player.Player{Command: `"` + string(python) + `" -S bot.py`, Folder: folder})
}

func patient(engine player.Player) Config {
	waits := player.Allowances{Startup: time.Minute, Deadline: time.Minute, Grace: time.Minute}
	return Config{Config: player.Config{Player: engine, Start: position.New(position.Cotanak), Allowances: waits}}
}

func only(c Config, name string) Config {
	for _, step := range steps()[1:] {
		if step.name != name {
			c.Skip = append(c.Skip, step.name)
		}
	}
	return c
}

func run(t *testing.T, c Config) (*Result, map[string]Finding) {
	findings := map[string]Finding{}
	result, err := Run(t.Context(), c, func(f Finding) { findings[f.Step] = f })
	if err != nil {
		t.Fatal(err)
	}
	return result, findings
}

var measured = regexp.MustCompile(`took \d+ ms`)

func TestEachBugIsFoundAndExplained(t *testing.T) {
	// The cases that wait out a time only sleep, so they all run at once, and before the busy ones.
	var sleepers sync.WaitGroup
	for _, b := range bugs {
		config := only(editedStarter(t, b.edits...), b.step)
		if b.adjust != nil {
			b.adjust(&config)
		}
		if min(config.Startup, config.Deadline, config.Grace) < time.Minute {
			sleepers.Go(func() { t.Run(b.name, func(t *testing.T) { b.test(t, config) }) })
			continue
		}
		t.Run(b.name, func(t *testing.T) {
			t.Parallel()
			b.test(t, config)
		})
	}
	sleepers.Wait()
}

func (b bug) test(t *testing.T, config Config) {
	result, findings := run(t, config)
	found := findings[b.step]
	if found.Status != b.status || result.Passed != (b.status != Fault) {
		t.Errorf("the status is %s and passed is %v, want %s", found.Status, result.Passed, b.status)
	}
	golden.Check(t, filepath.Join("testdata", b.name+".txt"), measured.ReplaceAllString(found.Text(), "took N ms"))
}

func TestAFaultSkipsOnlyTheStepsThatWouldRepeatIt(t *testing.T) {
	t.Parallel()
	result, findings := run(t, editedStarter(t, playListed, "pass"))
	if diff := cmp.Diff([]string{"play", "perft"}, result.With(Fault)); diff != "" {
		t.Errorf("faults (-want +got):\n%s", diff)
	}
	if got := findings["clocks"].Message; got != "Mend play first." || findings["quit"].Status != OK {
		t.Errorf("clocks says %q and quit is %s", got, findings["quit"].Status)
	}
}

func TestAMinimalEngineThatReadsOnlyFENsPassesWithThem(t *testing.T) {
	t.Parallel()
	config := editedStarter(t, noPerft, "if False:", "    return position\n\n\ndef go", "    assert len(words) == 4\n    return position\n\n\ndef go")
	config.BareFEN = true
	if result, _ := run(t, config); !result.Passed || result.Warnings > 0 {
		t.Errorf("it did not pass: %+v", result)
	}
}

func TestAnEngineThatIsAlwaysALittleSlowLosesOnTime(t *testing.T) {
	t.Parallel()
	config := editedStarter(t, sayMove, "time.sleep(0.1)"+thenMove)
	config.Grace = 0
	s := &session{Config: config, ctx: t.Context(), answered: map[string]bool{}}
	defer s.end()
	if trouble := s.launch(); trouble != nil {
		t.Fatal(trouble.Message)
	}
	if trouble := s.playOnTheClock(250*time.Millisecond, time.Millisecond); trouble == nil || !strings.Contains(trouble.Message, "ran out of time") {
		t.Errorf("got %+v, want a loss on time", trouble)
	}
}

func TestAMissingProgramFailsTheHandshake(t *testing.T) {
	result, findings := run(t, patient(player.Player{Command: "./no-such-bot"}))
	if result.Faults != 1 || !strings.Contains(findings["handshake"].Message, "no-such-bot") || findings["stop"].Message != "Mend handshake first." {
		t.Errorf("got %+v", result)
	}
}

func TestAnInterruptedCheckGivesNoVerdict(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	config := editedStarter(t, sayMove, "time.sleep(600)"+thenMove)
	result, err := Run(ctx, config, func(f Finding) {
		if f.Status != OK {
			t.Errorf("the interruption was blamed on the engine: %+v", f)
		}
		time.AfterFunc(50*time.Millisecond, interrupt)
	})
	if result != nil || err == nil {
		t.Errorf("got %v and %v, want only an error", result, err)
	}
}

func TestTheSampleGamesHaveTheRareTurnsOfTheRules(t *testing.T) {
	for _, game := range position.Games() {
		for size := position.MinSize; size <= position.MaxSize; size++ {
			start, _ := position.Start(game, size)
			games := newSampleGames(start)
			passers, chooses := map[position.Side]bool{}, game != position.Cotanak
			for _, l := range games.positions(mustPass) {
				passers[l.end().Turn()] = true
			}
			for _, l := range games {
				chooses = chooses || l.has(choosesCapture)
			}
			if len(passers) != 2 || !chooses {
				t.Errorf("%v %d: passes by %v, a choice of captures: %v", game, size, passers, chooses)
			}
		}
	}
}
