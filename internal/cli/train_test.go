package cli

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"
)

func TestTrainAsAUserWould(t *testing.T) {
	folder := t.TempDir()
	const small = " --games 40 --depth 1 --exact-from 26"
	for _, step := range []struct {
		command string
		status  int
		want    string
	}{
		{"train @ --generations 1 --pairs 2" + small, exitSuccess, "gain on the generation before"},
		{"train @ --generations 1", exitSuccess, "01.weights: already trained"},
		{"train play @/other.games --seed 2 --eval-file @/01.weights" + small, exitSuccess, "holds the 40 games"},
		{"train play @/other.games --seed 3" + small, exitFailure, "repeat its settings"},
		{"train fit @/joined.weights @/01.games @/other.games --eval-file built-in", exitSuccess, "held-out error"},
		{"train fit @/01.games @/other.games", exitUsage, "01.games is already there"},
		{"train fit @/new.weights @/01.weights", exitFailure, "01.weights: it holds NUL bytes, so it is not text"},
		{"train @ --depth 0", exitUsage, "--depth must be from 1 to 12"},
		{"train @ --threads -1", exitUsage, "--threads must be from 1"},
		{"train play @/x --threads 0", exitUsage, "--threads must be from 1"},
		{"train @ --rate NaN", exitUsage, "--rate must be"},
		{"--game towers --eval-file @/joined.weights", exitSuccess, "bestmove"},
		{"train @/c --game cotanak --generations 1 --pairs 2 --games 40 --depth 1", exitSuccess, "gain on the generation"},
		{"--size 7 --eval-file @/c/01.weights", exitSuccess, "bestmove"},
		{"train @/c", exitFailure, "01.weights are for cotanak, not towers: use --game cotanak"},
		{"train play @/x --game cotanak --eval-file @/01.weights", exitFailure, "are for towers, not cotanak"},
		{"train fit @/new.weights @/01.games @/c/01.games", exitFailure, "is one of cotanak, but the weights are for towers"},
		{"train @/c --game cotanak --exact-from 33", exitUsage, "--exact-from must be from 0 to 30"},
		{"train @ --eval-file @/01.games", exitFailure, "01.games: it is not a file of Foothold's weights"},
	} {
		args := strings.Fields(step.command)
		for i, arg := range args {
			if name, inFolder := strings.CutPrefix(arg, "@"); inFolder {
				args[i] = filepath.Join(folder, name)
			}
		}
		var out, errors bytes.Buffer
		status := Run(args, strings.NewReader("go depth 2\n"), &out, &errors)
		if said := out.String() + errors.String(); status != step.status || !strings.Contains(said, step.want) {
			t.Errorf("%s: status %d and %q, want %d and %q", step.command, status, said, step.status, step.want)
		}
	}
}
