package match

import (
	"errors"
	"fmt"
	"path/filepath"

	"example.com/foothold/internal/bot/process"
	"example.com/foothold/internal/format/roster"
)

// ReadRoster reads the players of a roster file.
func ReadRoster(path string) ([]Player, error) {
	entries, err := roster.Read(path, roster.Options{
		Check: func(e roster.Entry) error {
			_, err := playerOf(e, path)
			return err
		},
		Runnable: func(e roster.Entry) bool {
			p, err := playerOf(e, path)
			_, _, missing := process.Spec{Command: p.Command, Folder: p.Folder}.Resolve()
			return err == nil && (!p.isBot() || missing == nil)
		},
	})
	players := make([]Player, len(entries))
	for i, e := range entries {
		players[i], _ = playerOf(e, path) // Check has passed it.
	}
	return players, err
}

func playerOf(e roster.Entry, path string) (Player, error) {
	p, err := ParsePlayer(e.Command)
	err = errors.Join(err, p.apply(e.Settings))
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
