package check

import (
	"time"

	"example.com/foothold/position"
)

// bug is a mistake that a student could make, as an edit to the Python starter.
type bug struct {
	name string
	// step finds it, with the given status.
	step   string
	status Status
	// edits are old and new text, in pairs.
	edits  []string
	adjust func(*Config)
}

func towers(c *Config)  { c.Start = position.New(position.Towers) }
func bareFEN(c *Config) { c.BareFEN = true }

// Only a test whose engine never answers waits out these.
func shortStartup(c *Config)  { c.Startup = 6 * time.Second }
func shortDeadline(c *Config) { c.Deadline = 4 * time.Second }
func shortExit(c *Config)     { c.Deadline = 8 * time.Second }
func usualGrace(c *Config)    { c.Grace = 300 * time.Millisecond }

const (
	sayUGIOK   = `print("id name Python starter\nugiok")`
	sayMove    = `yield f"bestmove {choose(`
	thenMove   = "\n    " + sayMove
	pickMove   = "best = moves[0]"
	onQuit     = `elif command == "quit":`
	playListed = "position = position.play(position.parse(name))"
	takeFirst  = "break\n        return Position"
	orPass     = "return [PASS] if self.placements(-self.mover) else []"
	noPerft    = `if "perft" in words:`
	sayCount   = `yield f"{position.name(move)}: {count}"`
)

// thinkFor spends seconds of processor time, which a bot is charged for however busy the machine. A sleep may be excused.
func thinkFor(seconds string) string {
	return "until = time.process_time() + " + seconds + "\n    while time.process_time() < until: pass"
}

var bugs = []bug{
	{"crashes-at-launch", "handshake", Fault, []string{"def main() -> None:", "def main() -> None:\n    sys.exit('no such file: \\x1b[2Jweights')"}, nil},
	{"speaks-uci", "handshake", Fault, []string{`\nugiok`, `\nuciok`}, shortStartup},
	{"prompts", "handshake", Fault, []string{sayUGIOK, `print("> ugiok")`}, shortStartup},
	{"no-newline", "handshake", Fault, []string{sayUGIOK, `print("ugiok", end="")`}, shortStartup},
	{"replies-on-stderr", "handshake", Fault, []string{sayUGIOK, `print("ugiok", file=sys.stderr)`}, shortStartup},
	{"never-flushes", "handshake", Fault, []string{"sys.stdout.flush()", "pass", "MAX_DEPTH =", "sys.stdout = open(1, 'w')\nMAX_DEPTH ="}, shortStartup},
	{"silent", "handshake", Fault, []string{sayUGIOK, "pass"}, shortStartup},
	{"rejects-setoption", "handshake", Fault, []string{"game = words[-1]", "sys.exit('unknown command')"}, nil},
	{"lists-seed-and-crashes-on-it", "handshake", Fault, []string{sayUGIOK, `print("option name Seed type spin\nugiok")`, onQuit, "elif 'seed' in words:\n            sys.exit('no seed')\n        " + onQuit}, nil},
	{"complains-of-game", "handshake", Warning, []string{"game = words[-1]", "print('info string error: only towers')"}, nil},

	{"ranks-upside-down", "play", Fault, []string{"{self.size - move[0]}", "{move[0] + 1}"}, nil},
	{"always-red", "play", Fault, []string{"own := self.placements(self.mover)", "own := self.placements(RED)"}, nil},
	{"ignores-moves", "play", Fault, []string{playListed, "pass"}, nil},
	{"ignores-pass", "play", Fault, []string{playListed, "position = position if name == 'pass' else position.play(position.parse(name))"}, nil},
	{"reads-only-fens", "play", Fault, []string{"position = read_position(", "'fen' in words or sys.exit('a FEN, please')\n            position = read_position("}, nil},
	{"plays-the-other-game", "play", Fault, []string{"game = words[-1]", "game = 'towers'"}, nil},
	{"numbers-for-a-move", "play", Fault, []string{"return position.name(best)", "return f'{best[0]},{best[1]}'"}, nil},
	{"no-move", "play", Fault, []string{"return position.name(best)", "return ''"}, nil},
	{"needless-pass", "play", Fault, []string{pickMove, "best = PASS"}, nil},
	{"answers-twice", "play", Fault, []string{`print("\n".join(go(position, words)))`, `print("\n".join([*go(position, words)] * 2))`}, nil},
	{"exits-after-a-move", "play", Fault, []string{`print("\n".join(go(position, words)))`, `print("\n".join(go(position, words))); return`}, nil},
	{"hangs", "play", Fault, []string{sayMove, "time.sleep(600)" + thenMove}, shortDeadline},
	{"floods", "play", Fault, []string{sayMove, "print('thinking\\n' * 50_000, end=''); time.sleep(600)" + thenMove}, shortDeadline},
	{"fen-mover-ignored", "fen", Fault, []string{`RED if mover == "r" else OTHER`, "RED"}, nil},
	{"never-passes", "passes", Fault, []string{orPass, "return []"}, nil},
	{"moves-when-finished", "finished", Fault, []string{`return "(none)"`, `return "a1"`}, nil},
	{"passes-when-finished", "finished", Warning, []string{`return "(none)"`, `return "pass"`}, nil},

	{"overruns-movetime", "limits", Fault, []string{sayMove, thinkFor("1.2") + thenMove}, usualGrace},
	{"needs-a-time", "limits", Fault, []string{sayMove, "'movetime' in words or sys.exit('no movetime')" + thenMove}, nil},
	{"reads-the-other-clock", "clocks", Fault, []string{sayMove, thinkFor("number('p2time', 0) / 25_000") + thenMove}, usualGrace},
	{"rejects-movestogo", "clocks", Fault, []string{sayMove, "'movestogo' in words and sys.exit('unknown word')" + thenMove}, nil},
	{"spends-the-increment", "clocks", Warning, []string{sayMove, thinkFor("1.2 * (number('p1inc', 0) > clock)") + thenMove}, usualGrace},
	{"ignores-stop", "stop", Fault, []string{sayMove, "'infinite' in words and time.sleep(600)" + thenMove}, shortDeadline},
	{"answers-an-idle-stop", "stop", Fault, []string{onQuit, "elif command == 'stop':\n            print('bestmove a5')\n        " + onQuit}, nil},
	{"ignores-quit", "quit", Warning, []string{onQuit, "elif False:"}, shortDeadline},
	{"outlives-its-input", "quit", Warning, []string{"            break\n        sys", "            sys.exit()\n        sys", "\n    main()", "\n    main()\n    time.sleep(600)"}, shortExit},

	{"has-no-perft", "perft", Skipped, []string{noPerft, "if False:"}, nil},
	{"dies-of-perft", "perft", Skipped, []string{"total = 0\n        for move", "sys.exit(1)\n        for move"}, nil},
	{"corners-touch", "perft", Fault, []string{"for down, right in EDGES]", "for down, right in LINES]"}, nil},
	{"ties-are-legal", "perft", Fault, []string{"self.influence(cell) > 0", "self.influence(cell) >= 0"}, towers},
	{"misses-a-line", "perft", Fault, []string{", (1, 1)]", "]"}, towers},
	{"omits-pass", "perft", Fault, []string{orPass, "return []"}, nil},
	{"passes-for-ever", "perft", Fault, []string{orPass, "return [PASS]"}, nil},
	{"lists-a-move-twice", "perft", Fault, []string{"            return own", "            return own + own[:1]"}, nil},
	{"never-captures", "perft", Fault, []string{">= 2:", ">= 9:"}, nil},
	{"never-captures-given-fens", "perft", Fault, []string{">= 2:", ">= 9:"}, bareFEN},
	{"captures-both", "perft", Fault, []string{takeFirst, "pass\n        return Position"}, nil},
	{"captures-the-last", "perft", Fault, []string{"in self.touching(move, enemy):", "in self.touching(move, enemy)[::-1]:"}, nil},
	{"counts-finished-games", "perft", Fault, []string{"if depth <= 0:", "if depth <= 0 or not position.moves():"}, nil},
	{"totals-only", "perft", Fault, []string{sayCount, "pass", orPass, "return []"}, nil},
	{"wrong-total", "perft", Fault, []string{"total += count", "total = count"}, nil},
	{"no-total", "perft", Fault, []string{`yield f"Nodes searched: {total}"`, `yield "Nodes searched: many"`}, nil},
	{"wrong-start", "perft", Fault, []string{`f"g{size - 2}r"`, `f"r{size - 2}g"`}, towers},
}
