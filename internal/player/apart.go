package player

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"example.com/foothold/internal/format/folders"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/internal/player/command"
	"example.com/foothold/internal/player/sandbox"
)

// privateEndings are those of archives, sheets and records, which may hold a whole class's code or marks.
const privateEndings = ".zip .7z .rar .tar .gz .tgz .bz2 .xz .csv .tsv .xls .xlsx .ods .pgn"

// KeepApart narrows the sandbox of each roster's bot whose folder holds another bot, or one of the teacher's paths.
// There it sees what its command names, what is named after its program, and the loose files that are nobody's.
// Notice is told what else a bot might miss.
func KeepApart(players []Player, notice func(string), teachers ...string) {
	n := neighbourhood{places: map[string][]string{}, namesakes: map[string][]string{}, missed: map[string]bool{}}
	for _, path := range teachers {
		if path != "" {
			n.places[sandbox.RealPath(path)] = []string{""}
		}
	}
	for _, p := range players {
		if p.IsProgram() {
			n.add(p.Spec())
		}
	}
	for i, p := range players {
		if p.Sandbox != nil && p.Row != "" {
			players[i].Sandbox = p.Sandbox.Without(n.withheldFrom(p))
		}
	}
	var missed textfile.Mentions
	for _, name := range slices.Sorted(maps.Keys(n.missed)) {
		missed.Addf("%s", name)
	}
	missed.Tell(notice, "bots with no folder of their own cannot read these, unless you add --share PATH")
}

// neighbourhood says whose the files are. A bot is known by [identify], and the teacher by "".
type neighbourhood struct {
	// places has the owners of real paths, and namesakes those of the names in [command.Line.Names].
	places, namesakes map[string][]string
	missed            map[string]bool
}

// identify is the same for players that differ only in their arguments or settings.
func identify(line command.Line) string {
	return line.Dir() + "\x00" + line.Program() + "\x00" + strings.Join(line.Names(), "\x00")
}

func (n neighbourhood) add(line command.Line) {
	bot := identify(line)
	for _, place := range line.Places() {
		place = sandbox.RealPath(place)
		n.places[place] = append(n.places[place], bot)
	}
	for _, name := range line.Names() {
		n.namesakes[name] = append(n.namesakes[name], bot)
	}
}

// holdsAnothers reports whether a path is, or holds, a place of anyone but a bot.
func (n neighbourhood) holdsAnothers(path, bot string) bool {
	for place, owners := range n.places {
		if sandbox.Contains(path, place) && slices.ContainsFunc(owners, func(owner string) bool { return owner != bot }) {
			return true
		}
	}
	return false
}

// namedAfter is the bots with the longest name that a file's begins with: ada_search.py is ada's, and adam.py is not.
func (n neighbourhood) namedAfter(file string) (bots []string) {
	file = strings.ToLower(file)
	for end, next := range file + "." {
		if owners := n.namesakes[file[:end]]; owners != nil && !unicode.IsLetter(next) && !unicode.IsDigit(next) {
			bots = owners
		}
	}
	return bots
}

func (n neighbourhood) withheldFrom(p Player) (withheld []string) {
	line := p.Spec()
	bot, named := identify(line), line.Paths()
	var look func(folder string)
	look = func(folder string) {
		if !n.holdsAnothers(folder, bot) {
			return
		}
		entries, _ := os.ReadDir(folder) // What cannot be read is hidden already.
		for _, entry := range entries {
			path, owners := filepath.Join(folder, entry.Name()), n.namedAfter(entry.Name())
			switch {
			case entry.Type()&fs.ModeSymlink != 0: // It is judged where it leads.
			case slices.ContainsFunc(named, func(own string) bool { return sandbox.Contains(path, own) }):
				look(path)
			case slices.Contains(owners, bot), owners == nil && isCommon(entry), p.Sandbox.Shows(path):
			default:
				withheld = append(withheld, path)
				if owners == nil && n.mayBeMissed(path) {
					n.missed[entry.Name()] = true
				}
			}
		}
	}
	folder := sandbox.RealPath(line.Dir())
	look(folder)
	beside := sandbox.RealPath(filepath.Dir(cmp.Or(line.Program(), folder)))
	if !sandbox.Contains(folder, beside) && !sandbox.Contains(beside, folder) && !sandbox.IsInstalled(line.Program()) {
		look(beside)
	}
	return withheld
}

// isCommon tells a file that may be a library or data for every bot.
func isCommon(entry fs.DirEntry) bool {
	ending := strings.ToLower(filepath.Ext(entry.Name()))
	return !entry.IsDir() && entry.Name()[0] != '.' && !slices.Contains(strings.Fields(privateEndings), ending)
}

// mayBeMissed leaves out what is plainly the teacher's, the system's or another bot's.
func (n neighbourhood) mayBeMissed(path string) bool {
	name := filepath.Base(path)
	isResult := strings.HasSuffix(name, ".pgn") || strings.HasSuffix(name, "-logs")
	return name[0] != '.' && !isResult && !folders.IsClutter(name) && n.places[path] == nil && !n.holdsAnothers(path, "")
}
