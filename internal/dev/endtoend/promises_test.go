//go:build unix

package endtoend_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var release = flag.String("release", "", "a released `program`, whose whole interface is added to "+promisesFile)

const promisesFile = "testdata/released/interface.txt"

// TestTheReleasedInterfaceIsStillThere asks the program what it offers, and looks there for each thing
// that a release offered. It may offer more.
func TestTheReleasedInterfaceIsStillThere(t *testing.T) {
	promised := lines(read(t, promisesFile))
	if *release != "" {
		folder := t.TempDir()
		if err := os.Symlink(*release, filepath.Join(folder, "foothold")); err != nil {
			t.Fatal(err)
		}
		t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
	}
	offered := survey{t, releasedFiles(t), map[string]bool{}}
	offered.commandLine(matches(`(?m)^foothold ([a-z ]+) --help:`, strings.Join(promised, "\n")))
	offered.protocols()
	offered.outputs()
	offered.course()
	if *release != "" {
		promised = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(promised, maps.Keys(offered.facts)))))
		if err := os.WriteFile(filepath.Join(root, promisesFile), []byte(strings.Join(promised, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if len(promised) == 0 {
		t.Fatalf("%s is empty", promisesFile)
	}
	for _, promise := range promised {
		if !offered.facts[promise] {
			t.Errorf("released, and now gone or changed: %s", promise)
		}
	}
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}

// matches is the first group of each match of a pattern.
func matches(pattern, text string) (groups []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

// survey gathers what the program offers, as one line for each fact.
type survey struct {
	t      *testing.T
	folder string
	facts  map[string]bool
}

func (s survey) note(subject string, facts ...string) {
	for _, fact := range facts {
		s.facts[subject+": "+fact] = true
	}
}

// stdout notes a command's exit status, and returns its output.
func (s survey) stdout(line string) string {
	command := shell(s.t, s.folder, line)
	output, _ := command.Output() // The status tells.
	s.note(line, fmt.Sprint("status ", command.ProcessState.ExitCode()))
	return string(output)
}

// commandLine reads the help of the commands that were promised and, for a new release, of those that it lists.
func (s survey) commandLine(commands []string) {
	overview := s.stdout("foothold --help")
	if *release != "" {
		commands = append(commands, matches(`(?m)^  ([a-z]+(?: [a-z]+)?)  +[A-Z]`, overview)...)
	}
	for _, command := range commands {
		help := s.stdout("foothold " + command + " --help")
		for _, name := range matches(`(?m)^ {2,6}(?:-\w, )?(--[][a-z-]+)(?:=|  )`, help) {
			s.note("foothold "+command, strings.Replace(name, "[no-]", "", 1), strings.Replace(name, "[no-]", "no-", 1))
		}
	}
}

func (s survey) protocols() {
	for _, request := range []string{
		"ugi", "uci", "isready", "uginewgame", "ucinewgame", "d", "eval", "help", "stop", "ponderhit", "quit", "debug on", "debug off",
		"setoption name Game value towers", "setoption game towers",
		"position startpos moves b4", "position fen r3/4/4/3b r moves b4", "position fen startpos",
		"query p1turn", "query gameover", "query result", "query moves", "query fen", "query influence",
		"go", "go depth 2", "go nodes 9", "go movetime 9", "go infinite", "go ponder", "go searchmoves b4", "go perft 2",
		"go p1time 99 p2time 99 p1inc 1 p2inc 1 movestogo 9", "go wtime 99 btime 99 winc 1 binc 1", "solve", "solve movetime 60000",
	} {
		// With --strict, a word that the engine does not take makes the status 1.
		s.stdout("foothold --strict --size 4 <<<'" + request + "'")
	}
	for _, option := range matches(`(?m)^(option name .*)`, s.stdout("foothold <<<ugi")) {
		words := strings.Fields(option)
		s.note("option "+words[2], strings.Join(words[3:7], " "))
		s.note("option "+words[2], matches(`(var \S+)`, option)...)
	}
	s.note("words of a search", matches(`\b([a-z]{2,})\b`, s.stdout("foothold --size 4 --ponder <<<'go depth 3'"))...)
	s.note("words of a proof", matches(`\b([a-z]{2,})\b`, strings.Join(matches(`(?m)^(solved .*)`, s.stdout("foothold --size 4 <<<solve")), ""))...)
	s.note("gtp", matches(`(?m)^(?:= )?(\S+)$`, s.stdout("foothold gtp <<<list_commands"))...)
}

func (s survey) outputs() {
	const patient = " --grace 60s --deadline 60s --startup 60s"
	// This engine answers the handshake, and then crashes.
	const crasher = `'sh -c "while read w _; do case $w in ugi) echo ugiok;; isready) echo readyok;; quit) exit;; go) echo oops >&2; exit 1;; esac; done"'`
	for _, line := range []string{
		"foothold match easy hard --size 5 --games 40 --json",
		"foothold match easy hard --size 5 --sprt 0,50 --concurrency 1 --json",
		"foothold match " + crasher + " easy --games 2 --pgn forfeits.pgn --json" + patient,
		"foothold report matches/*.pgn forfeits.pgn --json",
		"foothold review statistics/games.pgn --last --nodes 1000 --json",
		"FOOTHOLD_HOME=statistics foothold stats --json",
		"foothold tree 2 --size 4 --deepening --json",
		"foothold solve --size 4 --all --json",
		"foothold solve --size 5 --shard 1/2 --journal shard.journal --json",
		"foothold check " + crasher + " --size 4 --json" + patient,
	} {
		s.shape("foothold "+matches(`foothold (\w+)`, line)[0]+" --json", s.stdout(line))
	}
	s.columns("foothold report --csv", s.stdout("foothold report forfeits.pgn --csv -"))
	s.stdout("foothold match foothold 'foothold --strategy easy' --size 4 --depth 1 --games 4 --shard 1/2 --pgn shard.pgn" + patient)
	s.note("PGN tag", matches(`(?m)^\[(\w+) `, s.stdout("cat shard.pgn forfeits.pgn"))...)
}

func (s survey) columns(subject, table string) {
	header, _, _ := strings.Cut(table, "\r\n")
	for i, column := range strings.Split(strings.TrimPrefix(header, "\ufeff"), ",") {
		s.note(subject, fmt.Sprintf("column %02d is %s", i+1, column))
	}
}

// course has the engine stand for a student's bot.
func (s survey) course() {
	const quickly = " --size 4 --positions 4 --accuracy-time 5"
	s.shape("foothold grade --json", s.stdout("foothold grade 'foothold --strategy hard' --json"+quickly))
	s.stdout(`mkdir -p hw/ada hw/bo && touch hw/bo/notes.txt && echo "exec foothold --strategy hard" >hw/ada/run.sh`)
	s.shape("foothold class --json", s.stdout("foothold class hw --no-sandbox --depth 1 --json"+quickly))
	s.columns("grades.csv", s.stdout("cat class-results/grades.csv"))
	header, _, _ := strings.Cut(s.stdout("cat class-results/students.csv"), "\r\n")
	s.note("students.csv", strings.Split(strings.TrimPrefix(header, "\ufeff"), ",")...)
}

// shape notes the path of every key in a JSON text, and its type where it has one.
func (s survey) shape(subject, text string) {
	kinds := strings.NewReplacer("float64", "number", "bool", "boolean")
	index, fingerprint := regexp.MustCompile(`\[\d+]`), regexp.MustCompile(`fingerprints\.\w+`)
	for path, value := range leaves(s.t, text) {
		path = fingerprint.ReplaceAllString(index.ReplaceAllString(path, "[]"), "fingerprints.*")
		if value != nil {
			s.note(subject, path+" is a "+kinds.Replace(fmt.Sprintf("%T", value)))
		}
	}
}

// leaves is each number, string, boolean and null in a JSON text, by a path such as .players[0].name.
func leaves(t *testing.T, text string) map[string]any {
	t.Helper()
	var whole any
	if err := json.Unmarshal([]byte(text), &whole); err != nil {
		t.Errorf("%v: %q", err, text)
	}
	found := map[string]any{}
	var visit func(path string, value any)
	visit = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, member := range value {
				visit(path+"."+key, member)
			}
		case []any:
			for i, element := range value {
				visit(fmt.Sprintf("%s[%d]", path, i), element)
			}
		default:
			found[path] = value
		}
	}
	visit("", whole)
	return found
}
