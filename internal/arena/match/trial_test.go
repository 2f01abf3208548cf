package match_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestAPlayerThatCannotStartStopsTheMatch(t *testing.T) {
	d := newDesk(t)
	d.mentions(d.refuse(1, "hrad", "easy"), "hrad failed to start", "built-in strategies are", "hard")
	d.mentions(d.refuse(1, "./missing", "easy"), "there is no file")
	d.mentions(d.refuse(1, "python3 bot.py,folder=missing", "easy"), "there is no folder")
	d.mentions(d.refuse(1, d.bot("stillborn"), "easy"), "exited with status 1 before it sent ugiok", "SyntaxError")
	d.mentions(d.refuse(1, d.bot("mute"), "easy", "--startup=50ms"), "sent no ugiok within 50ms", "flush")
	d.equal("a record was made", d.exists("games.pgn"), false)
}

func (d desk) roster(rows ...[2]string) string {
	text := "name,command\n"
	for _, row := range rows {
		text += fmt.Sprintf("%s,\"%s\"\n", row[0], strings.ReplaceAll(row[1], `"`, `""`))
	}
	return d.write("class.csv", text)
}

func TestAClassPlaysOnAroundBrokenSubmissions(t *testing.T) {
	d := newDesk(t)
	roster := d.roster([2]string{"Ayşe", botCommand("none")}, [2]string{"../Иван", botCommand("stillborn")}, [2]string{"Can", "./missing"})
	r := d.play("medium", "--roster", roster, "--no-sandbox")
	d.equal("endings", r.Endings, map[string]int{"normal": 2, "failed to start": 10})
	// Where both are broken, neither scores.
	d.equal("the broken", r.Players[2:], []standing{{"../Иван", 0, 0, 6, 6}, {"Can", 0, 0, 6, 6}})
	d.mentions(r.Notices, "class.csv line 3) failed to start", "class.csv line 4) failed to start")
	d.mentions(d.read("games-logs/03-Иван/forfeits.txt"), "SyntaxError")
	d.equal("launches", d.launches(), 2)
}

func TestAClassInWhichNobodyStartsIsAMistake(t *testing.T) {
	d := newDesk(t)
	roster := d.roster([2]string{"Ayşe", "./missing"}, [2]string{"Can", "./missing"})
	d.mentions(d.refuse(1, "medium", "--roster", roster, "--no-sandbox"), "Ayşe failed to start", "Can failed to start")
}

func TestABadRowStopsAllGames(t *testing.T) {
	d := newDesk(t)
	roster := d.roster([2]string{"Ayşe", botCommand("none")}, [2]string{"Can", ""})
	d.mentions(d.refuse(1, "medium", "--roster", roster), "class.csv: line 3: Can needs a command")
	d.mentions(d.refuse(1, d.bot("none"), "easy", "--openings", d.write("o.txt", "a5 f2\na5 a4")), "o.txt: line 2: a4 is illegal")
	d.equal("a bot was started", d.exists("pids.log"), false)
}

func TestWrongUsage(t *testing.T) {
	d := newDesk(t)
	d.mentions(d.refuse(2, "easy"), "two players")
	for args, message := range map[string]string{
		"--games=0":                      "--games",
		"--games=2000000":                "--games",
		"--size=9":                       "--size",
		"--tc=40/0+1":                    "10+0.1",
		"--movetime=0":                   "at least 1 ms",
		"--depth=-1":                     "above 0",
		"--grace=NaN":                    "--grace",
		"--startup=0":                    "--startup",
		"--concurrency=-1":               "--concurrency",
		"--memory=-1":                    "--memory",
		"--shard=0/2":                    "I/N",
		"--shard=3/2":                    "I/N",
		"--shard=1/2":                    "cannot fill 2 shards",
		"--shard=1/1 --tournament=swiss": "Swiss",
		"--shard=1/1 --sprt=0,5":         "SPRT",
		"--sprt=5,0":                     "--sprt",
		"--sprt=0,x":                     "not a number",
		"--sprt=0,5 hard":                "exactly two",
		"--rounds=2":                     "--tournament swiss",
		"--hosts=1":                      "--tournament gauntlet",
		"--resume --overwrite":           "do not go together",
		"--pgn=-":                        "needs a file",
		"--anchor=nobody":                "easy, medium",
		"--wrap=no-such-sandbox":         "no-such-sandbox",
		"--option=Size=5":                "--size",
		"--size=4 --plies=40":            "--plies",
		"hard,name=x best,name=x":        "two players are named",
		"best,Skill=3":                   "Skill",
		"hard,depth=x":                   "depth",
	} {
		d.mentions(d.refuse(2, append(strings.Fields(args), "easy", "medium")...), message)
	}
}

func TestACellThatASettingReplacesIsNamed(t *testing.T) {
	d := newDesk(t)
	roster := d.write("class.csv", "name;command;folder\nCan;hard,name=Cem,folder=.;can\nAli;easy,folder=.;\n")
	notices := d.play("--roster", roster).Notices
	d.mentions(notices, `line 2: its name= setting replaces the name "Can"`, "line 2: its folder= setting replaces")
	d.equal("line 3 is named", strings.Contains(notices, "line 3"), false)
}
