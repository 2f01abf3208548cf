package roster

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/foothold/internal/format/textfile"
)

// column is what a roster's column holds.
type column int

const (
	commandColumn column = iota
	folderColumn
	settingsColumn
	fullNameColumn
	// plainNameColumn is headed "name", which is a given name if a surname stands beside it.
	plainNameColumn
	givenNameColumn
	surnameColumn
	teamColumn
	// playerColumn is headed by who is listed, such as "student".
	playerColumn
	loginColumn
	idColumn
	groupColumn
	submissionColumn
)

// headings are what each column may be called, the likeliest first, as foldHeading writes them.
var headings = [...][]string{
	// Команда is also a team, so the longer heading comes first.
	commandColumn: {"command", "commandline", "runcommand", "botcommand", "cmd", "komut", "командазапуска", "команда"},
	folderColumn: {"folder", "submissionfolder", "directory", "workingdirectory", "dir", "path",
		"klasör", "dizin", "папка", "каталог", "путь"},
	settingsColumn: {"settings", "options", "ayarlar", "настройки"},
	fullNameColumn: {"fullname", "studentname", "playername", "firstnamelastname", "firstnamesurname", "namesurname",
		"adsoyad", "adisoyadi", "tamad", "tamadi", "фио", "фамилияимя", "имяфамилия", "полноеимя"},
	plainNameColumn: {"name"},
	givenNameColumn: {"firstname", "givenname", "forename", "first", "ad", "adi", "isim", "имя",
		"studentfirstname", "preferredname", "öğrenciadi"},
	surnameColumn: {"surname", "lastname", "familyname", "last", "soyad", "soyadi", "soyisim", "фамилия",
		"studentlastname", "studentsurname", "öğrencisoyadi"},
	teamColumn:   {"teamname"},
	playerColumn: {"student", "player", "team", "öğrenci", "студент", "ученик", "участник", "название", "botname"},
	loginColumn: {"rosteridentifier", "identifier", "githubusername", "username", "login",
		"githublogin", "github", "loginid", "sisloginid", "netid", "kullaniciadi", "логин"},
	idColumn: {"id", "idnumber", "studentid", "studentnumber", "sid", "öğrencino", "emailaddress", "email",
		"studentno", "studentemail", "userid", "sisuserid", "öğrencinumarasi", "kimliknumarasi", "eposta",
		"epostaadresi", "индивидуальныйномер", "почта", "адресэлектроннойпочты"},
	groupColumn:      {"group", "grup", "группа"},
	submissionColumn: {"submission"},
}

// keywords find a column whose heading is not listed, such as "Folder name". A space stands for the end of a word.
var keywords = [len(headings)][]string{
	commandColumn: {"command", "komut", "команд", " cmd "},
	folderColumn: {"folder", "directory", "directories", " dir ", " path ",
		"klasör", "klasor", "dizin", "папк", "каталог"},
	settingsColumn: {"settings", "setting", " option ", " options ", "ayar", "настройк"},
	playerColumn:   {" name ", " names ", " students ", " players ", " teams ", " adi ", "имя"},
}

// HoldsMarks tells an assignment's column in an export from Canvas or Moodle, such as "Shortest path (4711)".
func HoldsMarks(heading string) bool {
	remark, closed := strings.CutSuffix(strings.ToLower(heading[strings.LastIndexByte(heading, '(')+1:]), ")")
	isNumber := remark != "" && strings.Trim(remark, "0123456789") == ""
	return closed && (isNumber || slices.Contains([]string{"real", "percentage", "letter", "feedback"}, remark))
}

// layout is each column's place in a row, or -1.
type layout struct {
	places [len(headings)]int
	// nameParts are the places whose cells make a name.
	nameParts []int
	// doubt is why the headings cannot be relied on.
	doubt error
}

// layoutOf goes by the listed headings alone, unless it is to search by keywords too.
func layoutOf(header []string, byKeywords bool) (l layout) {
	words, joined := make([]string, len(header)), make([]string, len(header))
	for i, cell := range header {
		if !HoldsMarks(cell) {
			words[i] = foldHeading(cell)
		}
		joined[i] = strings.ReplaceAll(words[i], " ", "")
	}
	for c, names := range headings {
		for _, name := range names {
			l.places[c] = slices.Index(joined, name)
			if l.has(column(c)) {
				break
			}
		}
	}
	for _, c := range []column{commandColumn, folderColumn, settingsColumn, playerColumn} {
		if byKeywords && !l.has(c) && (c != playerColumn || l.chooseName() == nil) {
			l.search(c, header, words)
		}
	}
	l.nameParts = l.chooseName()
	return l
}

func (l *layout) search(c column, header, words []string) {
	for i := range header {
		holds := func(keyword string) bool { return strings.Contains(" "+words[i]+" ", keyword) }
		switch {
		case slices.Contains(l.places[:], i) || !slices.ContainsFunc(keywords[c], holds):
		case l.has(c):
			l.doubt = fmt.Errorf("the columns %.60q and %.60q could both be meant: call one of them %q",
				header[l.places[c]], header[i], strings.TrimSpace(keywords[c][0]))
		default:
			l.places[c] = i
		}
	}
}

func (l *layout) has(c column) bool { return l.places[c] >= 0 }

// chooseName takes one kind of name, whole: a surname goes only with a given name.
func (l *layout) chooseName() []int {
	kinds := [][]column{
		{plainNameColumn, surnameColumn}, {plainNameColumn}, {fullNameColumn}, {givenNameColumn, surnameColumn},
		{teamColumn}, {givenNameColumn}, {playerColumn}, {surnameColumn}, {loginColumn},
	}
	if l.has(givenNameColumn) {
		kinds = kinds[1:]
	}
	for _, kind := range kinds {
		var places []int
		for _, c := range kind {
			places = append(places, l.places[c])
		}
		if !slices.Contains(places, -1) {
			return places
		}
	}
	return nil
}

func cellAt(cells []string, place int) string {
	if place < 0 || place >= len(cells) {
		return ""
	}
	return strings.ReplaceAll(cells[place], "\u00a0", " ")
}

func (l *layout) cell(cells []string, c column) string { return cellAt(cells, l.places[c]) }

// name adds a surname from a column of its own, unless the name has it already.
// A given name may be the same as the surname, as in Ali Ali.
func (l *layout) name(cells []string) (name string) {
	for _, place := range l.nameParts {
		part := textfile.OneLine(cellAt(cells, place))
		hasPart := strings.Contains(" "+strings.ReplaceAll(name, ",", " ")+" ", " "+part+" ")
		if !hasPart || name == part && l.has(givenNameColumn) {
			name = strings.TrimSpace(name + " " + part)
		}
	}
	return name
}

// foldHeading drops a remark in brackets, and keeps only words, in lower case. Turkish's dotless i becomes plain.
func foldHeading(cell string) string {
	const longest = 200
	cell, _, _ = strings.Cut(textfile.OneLine(cell[:min(len(cell), longest)]), "(")
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return ' '
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, cell)
}
