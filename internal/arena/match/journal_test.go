package match_test

import (
	"strings"
	"testing"
)

func TestAFileIsNeverOverwrittenUnasked(t *testing.T) {
	d := newDesk(t)
	d.play("easy", "medium")
	for _, text := range []string{d.read("games.pgn"), "name,command\nAyşe,hard\n", "[Event \"Club night\"]\n"} {
		d.write("games.pgn", text)
		d.mentions(d.refuse(1, "easy", "hard"), "--resume", "--overwrite")
		d.mentions(d.refuse(1, "easy", "hard", "--resume"), "games.pgn")
		d.mentions(d.refuse(1, "easy", "./missing", "--overwrite"), "failed to start")
		d.equal("the file", d.read("games.pgn"), text)
	}
	d.play("easy", "hard", "--overwrite")
	d.equal("meetings", d.meetings(), map[string]int{"easy hard": 1, "hard easy": 1})
}

func TestResumeNeedsTheSameSchedule(t *testing.T) {
	d := newDesk(t)
	d.play("easy", "medium", "--resume")
	for _, change := range []string{"--seed=2", "--games=4", "--game=towers", "--size=5", "--plies=2", "--option=Hash=2", "hard"} {
		d.mentions(d.refuse(1, "--resume", change, "easy", "medium"), "another match")
	}
	d.equal("games", d.play("easy", "medium", "--resume", "--concurrency=2").Games, 2)
}

func TestResumeFromAnyCut(t *testing.T) {
	for _, format := range []string{"round-robin", "swiss"} {
		t.Run(format, func(t *testing.T) {
			d := newDesk(t)
			args := field(4, "--tournament", format, "--size=4", "--resume")
			want, text, plays := d.play(args...), d.read("games.pgn"), d.plays("games.pgn")
			firstEnd := strings.Index(text, "\n[Event ")
			cuts := []int{1, 9, firstEnd - 3, firstEnd - 2, firstEnd - 1, firstEnd, firstEnd + 2, len(text) - 1, len(text)}
			for cut := 30; cut < len(text); cut += 211 {
				cuts = append(cuts, cut)
			}
			for _, cut := range cuts {
				d.write("games.pgn", text[:cut])
				d.equal("standings", d.play(args...).Players, want.Players)
				if d.equal("games", d.plays("games.pgn"), plays); t.Failed() {
					t.Fatalf("the cut was after %q", text[max(0, cut-40):cut])
				}
			}
		})
	}
}

func TestResumeFillsAGap(t *testing.T) {
	d := newDesk(t)
	d.play("easy", "medium", "--games=6")
	plays, games := d.plays("games.pgn"), d.games("games.pgn")
	d.write("games.pgn", games[4].PGN()+games[1].PGN())
	d.play("easy", "medium", "--games=6", "--resume")
	d.equal("games", d.plays("games.pgn"), plays)
}

func TestALogThatCannotBeKeptIsOnlyAWarning(t *testing.T) {
	d := newDesk(t)
	r := d.play(d.bot("crash"), "easy", "--logs", d.write("not-a-folder", ""))
	d.equal("games", r.Games, 2)
	d.mentions(r.Notices, "some logs were not saved")
}
