package match

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/internal/player/fingerprint"
)

const (
	inventoryName    = "files.json"
	inventoryVersion = 2
)

// inventory is the bots' files as a run found them. It is kept among the logs, to name those that change.
type inventory struct {
	Version int    `json:"version"`
	Run     string `json:"run"`
	// Running is set in version 1 by a run that was killed, before it could note which files its bots wrote.
	Running bool                `json:"running,omitempty"`
	Players map[string]botFiles `json:"players"`
}

type botFiles struct {
	Files map[string]string `json:"files,omitempty"`
	// Version1 stays for as long as a bot plays under the fingerprint that it gave.
	fingerprint.Version1

	bot *fingerprint.Bot
	// sum is its fingerprint, and edited the files that have changed since the run before, if that is known.
	sum    string
	edited []string
}

// takeInventory reads the bots' files, and compares them with what an earlier run has left.
func (m *Match) takeInventory(earlier inventory) (inventory, error) {
	now := inventory{Version: inventoryVersion, Run: m.run, Players: map[string]botFiles{}}
	bots, err := m.config.findBots()
	for name, bot := range bots {
		var before botFiles
		if earlier.Run == m.run {
			before = earlier.Players[name]
		}
		if earlier.Running {
			before.Data = nil
		}
		b := botFiles{Files: bot.Files, bot: bot, sum: bot.Fingerprint(), edited: bot.Edited(before.Version1)}
		if recorded := m.histories[name].fingerprint; bot.IsStill(recorded, before.Version1) {
			b.Files, b.Version1, b.sum = nil, before.Version1, recorded
		} else if before.Files != nil {
			b.edited = bot.Changed(before.Files)
		}
		now.Players[name] = b
	}
	return now, err
}

// findBots is by name. To each bot, the teacher's files and the other bots are foreign.
func (c *Config) findBots() (map[string]*fingerprint.Bot, error) {
	var teachers []string
	for _, path := range []string{".", c.PGN, c.Logs} {
		path, _ = filepath.Abs(path) // With no current folder, no bot is found.
		teachers = append(teachers, path)
	}
	places := map[[2]string][]string{} // Players that differ only in their settings are one bot.
	for _, p := range c.Players {
		if p.IsProgram() {
			places[[2]string{p.Folder, p.Command}] = p.Spec().Places()
		}
	}
	bots, finder := map[string]*fingerprint.Bot{}, fingerprint.Finder{}
	for _, p := range c.Players {
		if !p.IsProgram() {
			continue
		}
		row, _ := filepath.Abs(p.Row) // It lies where its roster does.
		foreign := append([]string{row}, teachers...)
		for other, paths := range places {
			if other != [2]string{p.Folder, p.Command} {
				foreign = append(foreign, paths...)
			}
		}
		bot, err := finder.Find(p.Spec(), foreign)
		if err != nil {
			return nil, fmt.Errorf("the files of %s cannot be read: %w", p.Name, err)
		}
		bots[p.Name] = bot
	}
	return bots, nil
}

func (i inventory) fingerprintOf(name string) string { return i.Players[name].sum }

// loadInventory is empty if there is none that can be read. Then only the fingerprints are compared.
func loadInventory(folder string) (saved inventory) {
	text, err := os.ReadFile(filepath.Join(folder, inventoryName))
	if err != nil || json.Unmarshal(text, &saved) != nil || saved.Version > inventoryVersion {
		return inventory{}
	}
	return saved
}

// save writes nothing if the fingerprints say all that there is to say.
func (i inventory) save(folder string) error {
	path := filepath.Join(folder, inventoryName)
	needed := hasContent(path)
	for _, b := range i.Players {
		needed = needed || len(b.Files) > 1
	}
	if folder == "" || !needed {
		return nil
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(i) })
}

// watchFiles keeps the inventory, and returns what to call once the bots have all ended.
func (m *Match) watchFiles() (done func()) {
	m.lostLog(m.inventory.save(m.config.Logs))
	return func() {
		bots, err := m.config.findBots()
		m.lostLog(err)
		for _, p := range m.config.Players {
			if bots[p.Name] == nil {
				continue
			}
			if edited := bots[p.Name].Changed(m.inventory.Players[p.Name].bot.Files); len(edited) > 0 {
				m.notify("%s changed while the match was running (%.200s): if it wrote that itself, run it with --sandbox; "+
					"if not, --resume --changed replay plays its games again", p.Name, strings.Join(edited, ", "))
			}
		}
	}
}
