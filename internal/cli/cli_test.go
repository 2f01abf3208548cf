package cli

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// outcome is what a command line did.
type outcome struct {
	Status         int
	Stdout, Stderr string
}

func invoke(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := Run(args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// fileWith writes a temporary file and returns its path.
func fileWith(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.txt")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWrongUsageExitsWithTwoAndNamesTheCause(t *testing.T) {
	for line, cause := range map[string]string{
		"perf":                                `did you mean "perft"`,
		"--colour red":                        "unknown flag --colour",
		"--game towers perft 2":               "Put the command before its flags: foothold perft --game",
		"--game chess":                        `Game cannot be "chess": use cotanak or towers`,
		"--hash 0":                            `Hash cannot be "0"`,
		"--hash -1":                           `Hash cannot be "-1"`,
		"--ponder=maybe":                      `"maybe" is not true or false`,
		"gtp --level 11":                      `Level cannot be "11"`,
		"gtp --depth x":                       `Run "foothold gtp --help"`,
		"bench --depth 0":                     "--depth must be 1 or more",
		"completion tcsh":                     `"bash","zsh","fish"`,
		"perft":                               "perft needs a depth",
		"perft --suite --divide":              "--suite",
		"perft -- -1":                         "0 or more",
		"perft 1 --size 9":                    "size 9 is out of range",
		"perft 1 r3/4/4/4 r":                  "add --game",
		"perft 1 --game towers r3/4/4/3b r":   "use --game cotanak",
		"perft 1 --size 5 r3/4/4/3b r":        "the FEN has 4 rows",
		"perft 1 startpos moves a1":           "a1 is illegal",
		"perft 1 r3/4/4/3b r --suite any.epd": "not both",
	} {
		got := invoke("", strings.Fields(line)...)
		if got.Status != exitUsage || got.Stdout != "" || !strings.Contains(got.Stderr, cause) {
			t.Errorf("foothold %s: want %q, got %+v", line, cause, got)
		}
	}
}

func TestEveryCommandHasHelpWithExamples(t *testing.T) {
	root := newParser(commands()).Model.Node
	for _, name := range commandNames(root) {
		got := invoke("", strings.Fields(name+" --help")...)
		if got.Status != exitSuccess || !strings.Contains(got.Stdout, "Examples:") || got.Stderr != "" {
			t.Errorf("foothold %s --help: %+v", name, got)
		}
		if same := invoke("", strings.Fields("help "+name)...); same != got {
			t.Errorf("foothold help %s: %+v", name, same)
		}
	}
}

func TestVersionNamesTheCommit(t *testing.T) {
	if got := invoke("", "--version"); got.Status != exitSuccess || !regexp.MustCompile(`^foothold \S+ \(commit .+, go`).MatchString(got.Stdout) {
		t.Errorf("got %+v", got)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestFailedOutputIsReported(t *testing.T) {
	for line, stdin := range map[string]string{
		"": "go infinite\n", "gtp": "name\n", "perft 1": "", "bench --depth 1": "", "--help": "", "--version": "", "completion bash": "",
	} {
		var stderr strings.Builder
		status := Run(strings.Fields(line), strings.NewReader(stdin), fullDisk{}, &stderr)
		if status != exitFailure || !strings.HasSuffix(stderr.String(), "foothold: cannot write the output: no space left\n") {
			t.Errorf("foothold %s: status %d, %q", line, status, stderr.String())
		}
	}
}
