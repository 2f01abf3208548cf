package roster

import (
	"slices"
	"strings"
	"unicode"

	"example.com/foothold/internal/format/textfile"
)

// column is what a roster's column holds.
type column int

const (
	nameColumn column = iota
	surnameColumn
	commandColumn
	folderColumn
	settingsColumn
)

// headings are what each column may be called, the likeliest first, as foldHeading writes them.
var headings = [...][]string{
	nameColumn: {"name", "fullname", "studentname", "playername", "teamname", "firstname", "givenname",
		"student", "player", "team", "ad", "adi", "adsoyad", "adisoyadi", "isim", "öğrenci",
		"имя", "фио", "фамилияимя", "студент", "ученик", "участник", "название", "botname"},
	surnameColumn: {"surname", "lastname", "familyname", "soyad", "soyadi", "soyisim", "фамилия"},
	commandColumn: {"command", "commandline", "runcommand", "botcommand", "cmd", "komut", "команда", "командазапуска"},
	folderColumn: {"folder", "submissionfolder", "directory", "workingdirectory", "dir", "path",
		"klasör", "dizin", "папка", "каталог", "путь"},
	settingsColumn: {"settings", "options", "ayarlar", "настройки"},
}

// layout is each column's place in a row, or -1.
type layout [len(headings)]int

func layoutOf(header []string) layout {
	folded := make([]string, len(header))
	for i, cell := range header {
		folded[i] = foldHeading(cell)
	}
	var places layout
	for column, names := range headings {
		for _, name := range names {
			if places[column] = slices.Index(folded, name); places[column] >= 0 {
				break
			}
		}
	}
	if places[nameColumn] < 0 {
		places[nameColumn] = places[surnameColumn]
	}
	return places
}

// foldHeading drops a remark in brackets, and keeps only letters, in lower case, with Turkish's dotless i as the plain one.
func foldHeading(cell string) string {
	cell, _, _ = strings.Cut(textfile.OneLine(cell), "(")
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, cell)
}
