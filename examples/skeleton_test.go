package examples_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/foothold/internal/cli"
	"example.com/foothold/internal/course/check"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/course/skeleton"
	"example.com/foothold/internal/player"
	"example.com/foothold/position"
)

type skeletonTest func(t *testing.T, language, method string, bot skeleton.Skeleton)

func eachSkeleton(t *testing.T, languages []string, test skeletonTest) {
	if testing.Short() {
		t.Skip("it compiles and runs bots")
	}
	t.Parallel()
	for _, language := range languages {
		for _, method := range []string{"alphabeta", "mcts"} {
			t.Run(language+"-"+method, func(t *testing.T) {
				bot, err := skeleton.New(language, method)
				if err != nil {
					t.Fatal(err)
				}
				test(t, language, method, bot)
			})
		}
	}
}

// built is a folder in which a skeleton's own commands have built it.
func built(t *testing.T, bot skeleton.Skeleton) string {
	folder := t.TempDir()
	if _, err := bot.Write(folder); err != nil {
		t.Fatal(err)
	}
	if bot.Build == "" {
		need(t, strings.Fields(bot.Run)[0])
		return folder
	}
	need(t, strings.Fields(bot.Build)[0])
	build(t, "sh", "-c", `cd "$0" && `+bot.Build, folder)
	return folder
}

func TestEverySkeletonPassesTheCheck(t *testing.T) {
	eachSkeleton(t, []string{"python", "java", "cpp"}, func(t *testing.T, _, method string, bot skeleton.Skeleton) {
		stale := `starter|two moves|MAX_DEPTH = 2\b`
		if method == "mcts" {
			stale += `|MAX_DEPTH|["']depth|a depth`
		}
		if found := regexp.MustCompile(stale).FindString(bot.Source); found != "" {
			t.Errorf("it still has the starter's %q", found)
		}
		// A language's two skeletons have the same rules, so each is tried at one game.
		game := map[string]string{"alphabeta": "cotanak", "mcts": "towers"}[method]
		var result check.Result
		runJSON(t, &result, "check", bot.Run, "--folder", built(t, bot), "--game", game, "--size", "5")
		if passed := result.With(check.OK); len(passed) != len(result.Steps) {
			t.Errorf("%s: only %v went well: %+v", game, passed, result)
		}
	})
}

// Each file in testdata/filled has a part for each TODO, in order, which takes the place of its line.
// The test of the lessons' assignments grades the two in Python.
func TestEverySkeletonPassesTheGraderOnceFilledIn(t *testing.T) {
	exams := map[string]*grade.Exam{} // Setting one takes longer than sitting it.
	eachSkeleton(t, []string{"java", "cpp"}, func(t *testing.T, language, method string, bot skeleton.Skeleton) {
		filled, err := os.ReadFile(filepath.Join("testdata", "filled", language+"-"+method+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		parts, todo := strings.Split(string(filled), "---\n"), regexp.MustCompile(`.* TODO \d\n`)
		gaps := todo.FindAllString(bot.Source, -1)
		if len(gaps) != len(parts) {
			t.Fatalf("%d parts for the gaps %q", len(parts), gaps)
		}
		for i, gap := range gaps {
			bot.Source = strings.Replace(bot.Source, gap, parts[i], 1)
		}
		start, _ := position.Start(position.Cotanak, 4)
		config := grade.DefaultConfig(start)
		config.Method, config.Positions, config.Skip = grade.Method(method), 40, []string{"accuracy"}
		launch := player.Config{
			Player: player.Player{Command: bot.Run, Folder: built(t, bot)}, Start: config.Start,
			Allowances: player.Allowances{Startup: time.Minute, Grace: time.Minute, Deadline: time.Minute},
		}
		if exams[method] == nil {
			if exams[method], err = grade.NewExam(t.Context(), config); err != nil {
				t.Fatal(err)
			}
		}
		result, err := exams[method].Grade(t.Context(), launch, nil)
		if err != nil {
			t.Fatal(err)
		}
		if len(result.With(check.OK)) < 2 || len(result.With(check.Warning)) > 0 || result.Score != result.MaxScore {
			t.Errorf("got %s", result.Text())
		}
	})
}

func TestNewReplacesNothing(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "my course", "bot")
	run := func(flags ...string) (int, string) {
		var output bytes.Buffer
		return cli.Run(append([]string{"new", folder}, flags...), nil, &output, &output), output.String()
	}
	if status, output := run("--language", "python"); status != 0 || !strings.Contains(output, `foothold check "python3 bot.py"`) {
		t.Fatalf("status %d: %s", status, output)
	}
	first, _ := os.ReadFile(filepath.Join(folder, "bot.py"))
	status, output := run("--language", "python", "--method", "mcts")
	second, _ := os.ReadFile(filepath.Join(folder, "bot.py"))
	if status != 1 || !strings.Contains(output, "bot.py is already there") || len(first) == 0 || !bytes.Equal(first, second) {
		t.Errorf("status %d: %s", status, output)
	}
	for _, flags := range [][]string{nil, {"--language", "cobol"}} {
		if status, output := run(flags...); status != 2 || !strings.Contains(output, "--language") {
			t.Errorf("%q: status %d: %s", flags, status, output)
		}
	}
}
