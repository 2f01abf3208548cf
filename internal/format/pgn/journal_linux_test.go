package pgn

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestADiskThatFillsMidRecordIsLeftWithWholeOnes(t *testing.T) {
	path := fileWith(t, "")
	writer := exec.Command("sh", "-c", `ulimit -f 40 && exec "$0"`, os.Args[0])
	writer.Env = append(os.Environ(), writerPath+"="+path)
	if output, err := writer.CombinedOutput(); err == nil || !strings.Contains(string(output), "the game was not saved") {
		t.Errorf("got %v\n%.300s", err, output)
	}
	if games, errs := readAll(contents(t, path), Options{}); len(games) == 0 || len(errs) > 0 {
		t.Errorf("%d games and %v", len(games), errs)
	}
}
