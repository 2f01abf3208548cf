package match_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"example.com/foothold/position"
)

// fakeBot plays the first legal move, but for its one vice. In its folder it
// adds what it is sent to heard.log, and its process id to pids.log.
type fakeBot struct {
	vice  string
	game  position.Game
	now   position.Position
	moves int
}

// systemVices are those that only some systems allow, by the command at which each acts: "" is the launch.
var systemVices = map[[2]string]func(){}

func runFakeBot(vice string) {
	appendLine("pids.log", strconv.Itoa(os.Getpid()))
	b := fakeBot{vice: vice}
	b.launch()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		appendLine("heard.log", lines.Text())
		b.obey(strings.Fields(lines.Text()))
	}
	if vice == "stubborn" {
		hang()
	}
}

func (b *fakeBot) launch() {
	b.act("")
	switch b.vice {
	case "mute":
		hang()
	case "stillborn":
		fmt.Fprintln(os.Stderr, "SyntaxError: invalid syntax")
		os.Exit(1)
	case "sleepy":
		time.Sleep(400 * time.Millisecond)
	case "parent", "crashing-parent":
		child := exec.Command(os.Args[0], "bot", "mute")
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		if child.Start() == nil {
			appendLine("pids.log", strconv.Itoa(child.Process.Pid))
		}
	}
}

func (b *fakeBot) act(command string) {
	if act := systemVices[[2]string{b.vice, command}]; act != nil {
		act()
	}
}

func (b *fakeBot) obey(words []string) {
	b.act(words[0])
	switch words[0] {
	case "ugi":
		if b.vice == "seeded" {
			fmt.Println("option name Seed type spin default 0 min 0 max 2147483647")
			fmt.Println("option name Mood type combo default calm var calm var very wild")
		}
		fmt.Println("ugiok")
	case "setoption":
		if words[2] == "Game" {
			b.game, _ = position.ParseGame(words[4])
		}
	case "uginewgame":
		if b.vice == "unready" {
			hang()
		}
		if b.vice == "one-game" && b.moves > 0 {
			os.Exit(0)
		}
	case "isready":
		fmt.Println("readyok")
	case "position":
		fen, moves, _ := strings.Cut(strings.Join(words[1:], " "), " moves ")
		if b.now = position.New(b.game); fen != "startpos" {
			b.now, _ = position.ParseFEN(b.game, strings.TrimPrefix(fen, "fen "))
		}
		b.now, _ = b.now.PlayText(strings.Fields(moves)...)
	case "go":
		b.moves++
		fmt.Println(b.think(b.now.Moves()[0].String()))
	}
}

func (b *fakeBot) think(move string) (reply string) {
	switch b.vice {
	case "illegal":
		return "bestmove " + b.now.Own().First().String()
	case "gibberish":
		return "bestmove \x1b[2J(3,4)"
	case "speechless":
		return "bestmove"
	case "passer":
		return "bestmove pass"
	case "thoughtful":
		fmt.Fprint(os.Stderr, "thinking about ", move)
		return "info depth 1 score cp 5\ninfo depth 3 score cp -135 pv " + move + "\ninfo depth 3 multipv 2 score cp -900\ninfo string depth 9\nbestmove " + move
	case "twice":
		fmt.Println("bestmove " + move)
	case "untidy":
		return "thinking...\n\n  bestmove   " + strings.ToUpper(move) + " ponder a1\r"
	case "crash", "crashing-parent":
		fmt.Fprintln(os.Stderr, "IndexError: list index out of range\n\tat onError\nGoodbye")
		os.Exit(3)
	case "terminated":
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Signal(syscall.SIGTERM)
		hang()
	case "hang":
		hang()
	case "slow":
		time.Sleep(30 * time.Millisecond)
	case "late-once":
		if os.Mkdir("was-late", 0o777) == nil {
			hang()
		}
	case "gated":
		// It stalls in its third game or so, for as long as the gate is there.
		if _, err := os.Stat("gate"); err == nil && b.moves > 40 {
			appendLine("stalled.txt", strconv.Itoa(os.Getpid()))
			hang()
		}
	case "flood", "endless-line":
		for text := strings.Repeat(map[string]string{"flood": "info x\n", "endless-line": "x"}[b.vice], 4096); ; {
			fmt.Print(text)
		}
	case "chatty":
		fmt.Fprint(os.Stderr, strings.Repeat("debug\n", 20_000))
	case "greedy":
		hoard := make([]byte, 256<<20)
		for range 3600 {
			for i := 0; i < len(hoard); i += 4096 {
				hoard[i]++
			}
			time.Sleep(time.Second)
		}
	}
	return "bestmove " + move
}

func hang() { time.Sleep(time.Hour) }

func appendLine(path, line string) {
	// A sandbox may refuse it.
	if file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666); err == nil {
		fmt.Fprintln(file, line)
		_ = file.Close()
	}
}
