//go:build unix

package endtoend_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// patiently keeps a busy machine from being the bot's fault, and the matches short.
const patiently = `foothold() {
	case ${1-} in
	check | grade) command foothold "$@" --grace 30s --deadline 60s --startup 60s ;;
	match) command foothold "$@" --grace 30s --startup 60s --games 2 ;;
	review) command foothold "$@" --nodes 10000 ;;
	*) command foothold "$@" ;;
	esac
}
`

// solution adds the formula, pruning and a report, as old and new text of the Python starter.
var solution = []string{
	"    return position.margin()\n",
	"    return 10 * position.margin() + 3 * (len(position.placements(position.mover)) - len(position.placements(-position.mover)))\n",
	"deadline: float) -> int:", "deadline: float, alpha=-math.inf, beta=math.inf) -> int:\n    global nodes\n    nodes += 1",
	"    return max(-search(position.play(move), depth - 1, deadline) for move in moves)", `    for move in moves:
        alpha = max(alpha, -search(position.play(move), depth - 1, deadline, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha`,
	"    random.shuffle(moves)\n", "    random.shuffle(moves)\n    global nodes\n    nodes = 0\n",
	"    except TimeoutError:", "            print('info depth', depth + 1, 'score cp', max(scores), 'nodes', nodes)\n    except TimeoutError:",
}

// withStarter is a folder with the Python starter in it, after edits.
func withStarter(t *testing.T, edits ...string) string {
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("FOOTHOLD_TEST_REQUIRE_TOOLS") == "" {
		t.Skip(err)
	}
	folder, source := t.TempDir(), read(t, "examples/python/bot.py")
	for i := 0; i < len(edits); i += 2 {
		if n := strings.Count(source, edits[i]); n != 1 {
			t.Fatalf("the starter has %q %d times, want once", edits[i], n)
		}
		source = strings.Replace(source, edits[i], edits[i+1], 1)
	}
	if err := os.WriteFile(filepath.Join(folder, "bot.py"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestTheLessonShowsWhatItsCommandsPrint(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs bots in Python")
	}
	t.Parallel()
	tryConsole(t, withStarter(t), "docs/teachers/lesson.md")
}

// tryConsole runs a page's console examples. Each must print the lines that are shown, in their order.
func tryConsole(t *testing.T, folder, page string) {
	for _, example := range strings.Split("\n"+code(t, page, "console"), "\n$ ")[1:] {
		command, shown, _ := strings.Cut(example, "\n")
		output, err := shell(t, folder, patiently+command).CombinedOutput()
		if (err != nil) != strings.Contains(shown, "FAULT") {
			t.Errorf("%s: %v", command, err)
		}
		rest := string(output)
		for line := range strings.SplitSeq(shown, "\n") {
			var found bool
			if _, rest, found = strings.Cut(rest, line); !found {
				t.Fatalf("%s does not print %q in its place:\n%s", command, line, output)
			}
		}
	}
}

func TestTheFirstBotPagesCommandsWork(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs bots in Python")
	}
	t.Parallel()
	folder, done := withStarter(t, solution...), map[string]bool{}
	for line := range strings.Lines(code(t, "docs/students/first-bot.md", "sh")) {
		// The README's test installs the program, and a match until a result is known can take any time.
		if done[line] || !strings.HasPrefix(line, "foothold ") || strings.Contains(line, "--sprt") {
			continue
		}
		done[line] = true
		output := run(t, folder, patiently+line)
		if strings.HasPrefix(line, "foothold grade ") && !strings.Contains(output, "rules 1, search 1, pruning 1, endgame 1") {
			t.Errorf("the solution does not get full marks:\n%s", output)
		}
	}
}

func TestPythonBotsWithOneBugAreToldWhich(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs bots in Python")
	}
	t.Parallel()
	for _, bug := range []struct{ game, right, wrong, want string }{
		{"towers", "-beta, -alpha", "-alpha, -beta", "a wrong alpha-beta window"},
		{"cotanak", "    if depth == 0:", "    if moves == [PASS]:\n        return finished(position)\n    if depth == 0:", "a pass taken for the end"},
	} {
		// How many of its answers are wrong, and so how strong the evidence is, depends on how its ties fall.
		const seeded = "random.Random(1).shuffle(moves)"
		mute := []string{"print('info depth',", "('info depth',", "random.shuffle(moves)", seeded, bug.right, bug.wrong}
		folder := withStarter(t, append(solution[:len(solution):len(solution)], mute...)...)
		output, err := shell(t, folder, patiently+`foothold grade "python3 bot.py" --skip rules,accuracy,endgame --positions 120 --game `+bug.game).Output()
		_, tree, _ := strings.Cut(string(output), "To see why:\n")
		tree, _, _ = strings.Cut(tree, "\n")
		if err == nil || !strings.Contains(string(output), bug.want) || !strings.Contains(run(t, folder, tree), "Value ") {
			t.Errorf("%v, want %q and a tree in:\n%s", err, bug.want, output)
		}
	}
}
