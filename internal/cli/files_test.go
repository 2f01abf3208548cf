package cli

import (
	"strings"
	"testing"
)

func TestEachCommandReadsItsFileAsAsked(t *testing.T) {
	const (
		roster = "name,command,Where\nNovotn\xfd,easy,a\nCan,medium,b\n"
		record = "[White \"Novotn\xfd\"][Black \"Can\"][FEN \"rrrr/rrrr/rrr1/bbbb r\"] 1. d2 1-0"
		own    = `[White "Ayşe"][Black "Can"][FEN "rrrr/rrrr/rrr1/bbbb r"] 1. d2 1-0`
		suite  = `r3/4/4/3b r ;id "Set #2" ;D1 9`
	)
	for _, c := range []struct {
		args, file, variable string
		status               int
		want                 string
	}{
		{"match --games 2 --roster FILE", roster, "", exitFailure, "--encoding windows-1254"},
		{"match --games 2 --roster FILE --encoding windows-1250", roster, "", exitSuccess, "Novotný"},
		{"match --games 2 --roster FILE", roster, "cp1250", exitSuccess, `not used: "Where"`},
		{"match --games 2 --roster FILE --anchor Ays\u0327e", "name,command\nAyşe,easy\nCan,medium", "", exitSuccess, "Ayşe"},
		{"match --games 2 easy medium --openings FILE --encoding windows-1254", "A\xe7\xfdl\xfd\xfe,a5 f2", "", exitSuccess, `"Açılış" (line 1)`},
		{"match --games 2 easy medium --openings FILE", "[Event \"x\"]\n1. a5 *", "", exitFailure, "add --game"},
		{"report FILE", record, "", exitFailure, `"CSV UTF-8"`},
		{"report - --encoding windows-1254", record, "windows-1250", exitSuccess, "Novotnı"},
		{"report FILE", record, "windows-1250", exitFailure, "--encoding windows-1254"},
		{"report FILE", own, "windows-1254", exitSuccess, "Ayşe"},
		{"review FILE", own, "windows-1254", exitSuccess, "Ayşe"},
		{"report - --pgn - --encoding windows-1250", record, "", exitSuccess, "[SetUp \"1\"]\n[Termination \"normal\"]"},
		{"report FILE --pgn FILE --overwrite", record, "", exitUsage, "holds game records"},
		{"report FILE --encoding klingon", record, "", exitUsage, "unknown encoding"},
		{"perft --suite -", suite, "", exitFailure, "counts 2, not 9"},
		{"solve --hash 1 --suite -", suite, "", exitSuccess, `stdin: these fields are not checked: ";id"`},
	} {
		t.Setenv("FOOTHOLD_ENCODING", c.variable)
		args, path := strings.Fields(c.args), fileWith(t, c.file)
		for i := range args {
			args[i] = strings.ReplaceAll(args[i], "FILE", path)
		}
		if got := invoke(c.file, args...); got.Status != c.status || !strings.Contains(got.Stdout+got.Stderr, c.want) {
			t.Errorf("%s: want status %d and %q, got %+v", c.args, c.status, c.want, got)
		}
	}
}
