package match

import (
	"errors"
	"fmt"
	"path/filepath"

	"example.com/foothold/internal/format/roster"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/internal/player"
)

// ReadRoster reads the players of a roster file. Notice, if not nil, is told what in it was not used.
func ReadRoster(path string, encoding textfile.Encoding, notice func(string)) ([]player.Player, error) {
	entries, err := roster.Read(path, roster.Options{
		Encoding: encoding, Notice: notice,
		Check: func(e roster.Entry) error {
			_, err := playerOf(e, path)
			return err
		},
		Runnable: func(e roster.Entry) bool {
			p, err := playerOf(e, path)
			_, missing := p.Spec().Resolve()
			return err == nil && (!p.IsProgram() || missing == nil)
		},
	})
	players := make([]player.Player, len(entries))
	for i, e := range entries {
		players[i], _ = playerOf(e, path) // Check has passed it.
		if p := players[i]; err == nil && notice != nil {
			if p.Name != e.Name {
				notice(fmt.Sprintf("%s: its name= setting replaces the name %q", p.Row, e.Name))
			}
			if !p.IsProgram() && p.Folder != filepath.Dir(path) {
				notice(fmt.Sprintf("%s: %s is a built-in strategy, so the folder %s is not used", p.Row, p.Command, p.Folder))
			} else if p.Folder != e.Folder && e.Folder != filepath.Dir(path) {
				notice(fmt.Sprintf("%s: its folder= setting replaces the folder %s", p.Row, e.Folder))
			}
		}
	}
	return players, err
}

func playerOf(e roster.Entry, path string) (player.Player, error) {
	p, err := player.ParsePlayer(e.Command)
	err = errors.Join(err, p.Apply(e.Settings))
	if p.Name == "" {
		p.Name = e.Name
	}
	if p.Folder == "" {
		p.Folder = e.Folder
	} else {
		p.Folder = roster.Locate(filepath.Dir(path), p.Folder)
	}
	p.Row = fmt.Sprintf("%s line %d", path, e.Line)
	return p, err
}
