package match_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/foothold/internal/format/pgn"
)

// class writes a roster of bots, each with a folder of its own, which it writes to. A row is a name and a vice.
func (d desk) class(rows ...string) []string {
	text := "name,command,folder\n"
	for _, row := range rows {
		name, vice, _ := strings.Cut(row, " ")
		d.must(os.MkdirAll(d.path(name), 0o777))
		text += name + `,"` + strings.ReplaceAll(botCommand(vice), `"`, `""`) + `",` + name + "\n"
	}
	return []string{"--roster", d.write("class.csv", text), "--size=4", "--resume", "--no-sandbox"}
}

// keepGames cuts the record down to its first games, as an interruption would have.
func (d desk) keepGames(count int, edit func(*pgn.Game)) {
	var text string
	for _, g := range d.games("games.pgn")[:count] {
		edit(g)
		text += g.PGN()
	}
	d.write("games.pgn", text)
}

func asFirstReleased(g *pgn.Game) {
	g.Comments = nil
	g.Tags = slices.DeleteFunc(g.Tags, func(tag pgn.Tag) bool {
		return tag.Name == "Conditions" || tag.Name == "Seeding" || strings.HasSuffix(tag.Name, "Fingerprint")
	})
}

func TestAChangedBotIsNamed(t *testing.T) {
	for _, file := range []string{"Can/helper.py", "Can/weights.txt", "Can/lib/new.py"} {
		t.Run(file, func(t *testing.T) {
			d := newDesk(t)
			args := d.class("Ayşe none", "Can none", "Ali none")
			d.write("Can/helper.py", "one")
			d.write("Can/weights.txt", "one")
			d.write("Can/heard.log", "a log that came with it\n")
			d.play(args...)
			d.keepGames(5, func(*pgn.Game) {})
			d.equal("notices about files that the bots wrote", d.play(args...).Notices, "")

			before := d.read("games.pgn")
			d.write(file, "two")
			message := d.refuse(1, args...)
			d.mentions(message, "Can has changed since its 4 games", strings.TrimPrefix(file, "Can/"), "--changed replay", "--changed keep")
			d.equal("others are named", strings.Contains(message, "Ayşe") || strings.Contains(message, "Ali"), false)
			d.mentions(d.play(append(args, "--changed=keep")...).Notices, "Can has changed")
			d.equal("the record", d.read("games.pgn"), before)

			d.must(os.Remove(d.path("Can/heard.log")))
			d.equal("games", d.play(append(args, "--changed=replay")...).Games, 6)
			d.equal("games played again", strings.Count(d.read("Can/heard.log"), "uginewgame"), 4)
			d.equal("games recorded", len(d.games("games.pgn")), 6)
			d.equal("notices afterwards", d.play(args...).Notices, "")
		})
	}
}

func TestAMendedCommandPlaysItsGamesAgain(t *testing.T) {
	for _, format := range []string{"--tournament=round-robin", "--tournament=swiss"} {
		t.Run(format, func(t *testing.T) {
			d := newDesk(t)
			d.play(append(d.class("Ayşe none", "Can stillborn", "Ali none", "Ece none"), format)...)
			args := append(d.class("Can none", "Ali none", "Ayşe none", "Ece none"), format)
			d.mentions(d.refuse(1, args...), "Can has changed")
			d.equal("endings", d.play(append(args, "--changed=replay")...).Endings, map[string]int{"normal": 12})
			d.equal("distinct meetings", len(d.meetings()), 12)
		})
	}
}

func TestASortedRosterResumes(t *testing.T) {
	rows := []string{"Ece,easy", "Can,medium", "Deniz,easy", "Ali,hard", "Ayşe,easy"}
	for name, test := range map[string]struct {
		kept   int
		format string
	}{
		"barely begun": {1, "round-robin"},
		"a Swiss":      {5, "swiss"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			args := []string{"--roster", d.write("class.csv", "name,command\n"+strings.Join(rows, "\n")), "--resume", "--tournament", test.format}
			d.play(args...)
			want := d.plays("games.pgn")
			d.keepGames(test.kept, func(*pgn.Game) {})
			d.write("class.csv", "name,command\n"+strings.Join(slices.Sorted(slices.Values(rows)), "\n"))
			d.equal("the first listed", d.play(args...).Players[0].Name, "Ali")
			d.equal("games", d.plays("games.pgn"), want)
		})
	}
}

func TestARecordWithNoSeedingResumesInItsOwnOrder(t *testing.T) {
	d := newDesk(t)
	d.play("easy", "medium", "hard")
	d.keepGames(3, asFirstReleased)
	d.mentions(d.refuse(1, "hard", "easy", "medium", "--resume"), "their order")
	d.equal("games", d.play("easy", "medium", "hard", "--resume").Games, 6)
}

func TestAnOrderThatHasAMeaningMustStay(t *testing.T) {
	for _, flag := range []string{"--tournament=gauntlet", "--sprt=0,5"} {
		t.Run(flag, func(t *testing.T) {
			d := newDesk(t)
			d.play("easy", "medium", flag)
			d.mentions(d.refuse(1, "medium", "easy", flag, "--resume"), "another match")
		})
	}
}
