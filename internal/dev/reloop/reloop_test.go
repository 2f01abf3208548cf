package reloop

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/foothold/internal/dev/fastgo"
)

func output(t *testing.T, environment []string, words ...string) string {
	t.Helper()
	command := exec.Command(words[0], words[1:]...)
	command.Env = environment
	text, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", words, err, text)
	}
	return strings.TrimSpace(string(text))
}

func TestARewrittenProgramDoesTheSame(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the compiler")
	}
	node, err := exec.LookPath("node")
	if err != nil && os.Getenv("FOOTHOLD_TEST_REQUIRE_TOOLS") == "" {
		t.Skip(err)
	}
	defer func(usual []string) { hot = usual }(hot)
	hot = []string{"main.", "fmt."}
	t.Run("plain", func(t *testing.T) { checkRewriting(t, node, os.Environ()) })
	t.Run("fast", func(t *testing.T) {
		if err := fastgo.Fetch(); err != nil && os.Getenv("FOOTHOLD_TEST_REQUIRE_TOOLS") == "" {
			t.Skip(err)
		}
		checkRewriting(t, node, append(os.Environ(), fastgo.Settings()...))
	})
}

func checkRewriting(t *testing.T, node string, environment []string) {
	path := filepath.Join(t.TempDir(), "flow.wasm")
	output(t, append(environment, "GOOS=js", "GOARCH=wasm"), "go", "build", "-o", path, "./testdata/flow")
	glue := filepath.Join(output(t, environment, "go", "env", "GOROOT"), "lib", "wasm", "wasm_exec_node.js")
	run := func() string { return output(t, []string{}, node, glue, path) }
	want := run()
	before, _ := os.ReadFile(path)
	if err := RewriteFile(path, true); err != nil {
		t.Fatal(err)
	}
	after, _ := os.ReadFile(path)
	if got := run(); got != want || len(after) < len(before)+10_000 {
		t.Errorf("%d bytes became %d, which print\n%s\nwant\n%s", len(before), len(after), got, want)
	}

	nameless, err := rewrite(before, false)
	if err != nil {
		t.Fatal(err)
	}
	for cause, module := range map[string][]byte{"names": nameless, "cut short": before[:9000], "not a": before[1:]} {
		if _, err := rewrite(module, true); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func TestOnlyLoopsWithOneWayInAreStructured(t *testing.T) {
	jumps := func(targets ...int) (s segment) {
		for _, target := range targets {
			s = append(s, piece{target: target})
		}
		return s
	}
	got, ok := structure([]segment{jumps(1), jumps(1, 2), jumps(nowhere)})
	want := encode(nil, build(block, noResult), build(br, 0), build(end),
		build(loop, noResult), build(block, noResult), build(br, 1), build(br, 0), build(end), build(end))
	if !ok || !slices.Equal(got, want) {
		t.Errorf("got % x, want % x", got, want)
	}
	if _, ok := structure([]segment{jumps(1, 2), jumps(2), jumps(1)}); ok {
		t.Error("a loop with two ways in was structured")
	}
}

func TestAnUnknownInstructionIsRefused(t *testing.T) {
	for name, code := range map[string][]byte{
		"else": {0x05}, "try": {0x06, noResult}, "return_call": {0x12, 1}, "select with a type": {0x1c, 1, i32},
		"table.get": {0x25, 0}, "ref.func": {0xd2, 1}, "memory.init": {0xfc, 8, 0, 0},
		"v128.load8_lane": {0xfd, 84, 0, 0, 0}, "i32.atomic.load": {0xfe, 0x10, 2, 0},
	} {
		if _, err := decode(&reader{rest: code}); err == nil || !strings.Contains(err.Error(), "is unknown") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
