package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// reportFolder makes a folder of records the current one.
func reportFolder(t *testing.T) (class string) {
	read := func(path string) string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	class, cute := read("../arena/report/testdata/class.pgn"), read("../../testdata/vectors/written-by-cutegames.pgn")
	half := strings.Index(class[len(class)/2:], "[Event") + len(class)/2
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"part-1.pgn": class[:half], "part-2.pgn": class[half:], "cute.pgn": cute, "old.csv": "kept", "empty.pgn": ""} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return class
}

func TestReportAndCheckStatusesAndMessages(t *testing.T) {
	class := reportFolder(t)
	for _, c := range []struct {
		args           string
		status         int
		stdout, stderr string
	}{
		{"report part-1.pgn part-2.pgn --strict", exitSuccess, "12 games", ""},
		{"report part-*.pgn --strict", exitSuccess, "12 games", ""},
		{"report - --strict", exitSuccess, "12 games", ""},
		{"report part-1.pgn", exitSuccess, "of its 12 games", ""},
		{"report part-1.pgn --strict", exitFailure, "of its 12 games", "missing games"},
		{"report part-1.pgn --csv -", exitSuccess, "name,rank", "of its 12 games"},
		{"report - --csv - --semicolons", exitSuccess, "name;rank", ""},
		{"report cute.pgn ./cute.pgn --game cotanak", exitSuccess, ": 2 games", ""},
		{"report cute.pgn", exitUsage, "", "add --game"},
		{"report cute.pgn --game towers", exitFailure, "", "cute.pgn, line 13, game 1: move 1: b6 is illegal"},
		{"report empty.pgn", exitFailure, "", "no finished game"},
		{"report part-1.pgn gone.pgn", exitFailure, "", "gone.pgn"},
		{"report - --anchor nobody", exitUsage, "", "nobody"},
		{"report - --csv old.csv", exitUsage, "", "--overwrite"},
		{"report --overwrite --html part-1.pgn part-2.pgn", exitUsage, "", "holds game records"},
		{"report - --csv a --html ./a", exitUsage, "", "cannot both"},
		{"report - --json --html -", exitUsage, "", "need a file"},
		{"report - --html no/folder.html", exitFailure, "12 games", "folder.html"},
		{"check ./no-such-bot", exitFailure, "FAULT    handshake", "failed the check: handshake"},
		{"check ./no-such-bot --json", exitFailure, `"passed": false`, "failed the check"},
		{"check python3 bot.py", exitUsage, "", `foothold check "python3 bot.py"`},
		{"check bot --skip stop,handshake", exitUsage, "", `"handshake" is not one of play, fen`},
		{"check bot --deadline soon", exitUsage, "", "--deadline"},
		{"check bot --option Game=towers", exitUsage, "", "--game"},
		{"check bot --size 9", exitUsage, "", "--size"},
	} {
		var stdout, stderr bytes.Buffer
		status := Run(strings.Fields(c.args), strings.NewReader(class), &stdout, &stderr)
		has := func(got *bytes.Buffer, want string) bool {
			return strings.Contains(got.String(), want) && (want != "" || got.Len() == 0)
		}
		if status != c.status || !has(&stdout, c.stdout) || !has(&stderr, c.stderr) {
			t.Errorf("%s: status %d, want %d\nstdout: %s\nstderr: %s", c.args, status, c.status, &stdout, &stderr)
		}
	}
	if kept, _ := os.ReadFile("old.csv"); string(kept) != "kept" {
		t.Errorf("old.csv became %q", kept)
	}
}

func TestReportWritesEveryFormatAtOnce(t *testing.T) {
	reportFolder(t)
	var stdout, stderr bytes.Buffer
	status := Run(strings.Fields("report part-1.pgn part-2.pgn part-1.pgn --json --csv old.csv --html page.html --overwrite"), nil, &stdout, &stderr)
	var result struct{ Games int }
	if err := json.Unmarshal(stdout.Bytes(), &result); err != nil || status != exitSuccess || result.Games != 12 {
		t.Errorf("status %d, %d games, %v\n%s", status, result.Games, err, &stderr)
	}
	for _, name := range []string{"old.csv", "page.html"} {
		if data, err := os.ReadFile(name); !bytes.Contains(data, []byte("Ayşe Yılmaz")) {
			t.Errorf("%s lacks the players: %v", name, err)
		}
	}
}
