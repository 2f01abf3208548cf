//go:build unix

package endtoend_test

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, path))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// code is the text of a page's code blocks in one language.
func code(t *testing.T, page, language string) string {
	t.Helper()
	var text string
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(read(t, page), -1) {
		text += block[1]
	}
	if text == "" {
		t.Fatalf("%s has no %s code", page, language)
	}
	return text
}

func TestTheREADMEsCommandsWork(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(filepath.Join(root, "examples"))); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(code(t, "README.md", "sh")) {
		t.Run(line, func(t *testing.T) { tryCommand(t, folder, strings.TrimSpace(line)) })
	}
}

func tryCommand(t *testing.T, folder, line string) {
	if _, err := exec.LookPath("python3"); err != nil && strings.Contains(line, "python3") {
		t.Skip(err)
	}
	want := `\S`
	switch {
	case line == "go test ./...":
		return // It is running now.
	case line == "foothold serve":
		tryServer(t, line+" --addr 127.0.0.1:0")
		return
	case strings.HasSuffix(line, "go run ."):
		folder, want = root, `(?s)^info depth .*\nbestmove [a-h][1-8]\n$`
	case line == "go run ./internal/dev/install":
		folder, want = root, `^$`
	case strings.HasPrefix(line, "gogui -program "):
		line, want = `gogui() { echo gogui-rules_game_id | $2; }; `+line, `^= Towers\n`
	case strings.HasPrefix(line, "foothold check "):
		line += " --grace 30s" // A busy machine is no fault of the bot's.
	}
	if got := run(t, folder, line); !regexp.MustCompile(want).MatchString(got) {
		t.Errorf("want %s, got:\n%s", want, got)
	}
}

func tryServer(t *testing.T, line string) {
	server := start(t, line, "")
	defer server.end(t, os.Interrupt)
	page, err := http.Get(regexp.MustCompile(`http://\S+`).FindString(server.firstLine))
	if err != nil {
		t.Fatal(err)
	}
	if err := page.Body.Close(); err != nil || page.StatusCode != http.StatusOK {
		t.Errorf("the page: %s, %v", page.Status, err)
	}
}

func TestTheProtocolPagesExampleIsTrue(t *testing.T) {
	line, want, _ := strings.Cut(strings.TrimPrefix(code(t, "docs/engine-authors/protocol.md", "console"), "$ "), "\n")
	if diff := cmp.Diff(want, run(t, t.TempDir(), line)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTheLibrarysSetUpStepsWorkAsWritten(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles a program")
	}
	clone, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(read(t, "docs/install.md"), "\n## As a Go library\n")
	folder, output := t.TempDir(), ""
	// The blocks are taken in the page's order, as a reader takes them.
	for _, block := range regexp.MustCompile("(?s)```(go|sh)\n(.*?)```").FindAllStringSubmatch(section, -1) {
		script := strings.ReplaceAll(block[2], "/path/to/foothold", strconv.Quote(clone))
		if block[1] == "go" {
			script = "cat >main.go <<'EOF'\n" + block[2] + "EOF"
		}
		// Building these tests has put every module that is needed into Go's cache.
		output = run(t, folder, "export GOPROXY=off GOSUMDB=off\n"+script)
	}
	if !regexp.MustCompile(`(?m)^(p1win|p2win|draw) [rg1-8/]+ [rg]\n\z`).MatchString(output) {
		t.Errorf("got %q", output)
	}
}

func TestTheCertificatePagesExamplesAreTrue(t *testing.T) {
	const page = "docs/engine-authors/certificates.md"
	folder := t.TempDir()
	tryConsole(t, folder, page)
	proofs := strings.SplitAfter(code(t, page, "text"), "\nend\n")
	for i, want := range []string{"exactly 8\n", "at least 0\n"} {
		if got := run(t, folder, "foothold verify - <<EOF\n"+proofs[i]+"EOF"); !strings.HasSuffix(got, want) {
			t.Errorf("proof %d on the page gives:\n%s", i+1, got)
		}
	}
}
