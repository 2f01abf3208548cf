//go:build unix

package command

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWordsAreSplitAsTheShellSplitsThem(t *testing.T) {
	for _, command := range []string{
		`a "a\.b" "x\ny" x\ny`, `a '' "" b`, `a 'it'\''s' "say \"\$5\" \\"`, `a '\' b\ c"d e"'f g'`, "a\\\nb \"c\\\nd\" 'e\\\nf'", "  ş\t'(;)' \\& x#y",
	} {
		printed, err := exec.Command("sh", "-c", `printf '%s\0' `+command).Output()
		if err != nil {
			t.Fatal(err)
		}
		got, err := Split(command)
		if diff := cmp.Diff(strings.Split(strings.TrimSuffix(string(printed), "\x00"), "\x00"), got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", command, err, diff)
		}
	}
}
