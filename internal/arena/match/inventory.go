package match

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/foothold/internal/format/safefile"
	"example.com/foothold/internal/player/fingerprint"
	"example.com/foothold/internal/player/process"
)

const (
	inventoryName    = "files.json"
	inventoryVersion = 1
)

// inventory is the bots' files as a run found them. It is kept among the logs, since only a run
// can see which files a bot writes, and so which of its data files someone else has changed.
type inventory struct {
	Version int    `json:"version"`
	Run     string `json:"run"`
	// Running is still set after a run that was killed.
	Running bool                 `json:"running"`
	Players map[string]*botFiles `json:"players"`
}

type botFiles struct {
	fingerprint.Files
	Written []string `json:"written,omitempty"`
	// sum is its fingerprint, and edited the data files that have changed since the run before.
	sum    string
	edited []string
}

// takeInventory reads the bots' files, and compares them with what an earlier run has left.
func (c *Config) takeInventory(run string, earlier inventory) (inventory, error) {
	now := inventory{Version: inventoryVersion, Run: run, Players: map[string]*botFiles{}}
	var finder fingerprint.Finder
	own := c.ownFolders()
	for i, p := range c.Players {
		if !p.IsProgram() {
			continue
		}
		files, err := finder.Find(p.Spec(), own[i])
		if err != nil {
			return now, fmt.Errorf("the files of %s cannot be read: %w", p.Name, err)
		}
		b := &botFiles{Files: files}
		if before := earlier.Players[p.Name]; before != nil && earlier.Run == run {
			if b.Written = before.Written; earlier.Running {
				b.Written = slices.Compact(slices.Sorted(slices.Values(slices.Concat(b.Written, files.Written(before.Files)))))
			}
			b.edited = slices.DeleteFunc(files.Changed(before.Files), func(name string) bool { return slices.Contains(b.Written, name) })
		}
		b.sum, now.Players[p.Name] = files.Fingerprint(b.Written), b
	}
	return now, nil
}

// ownFolders says of each player whether its folder holds only its bot: no other bot, and not the record.
func (c *Config) ownFolders() []bool {
	absolute := func(path string) string {
		path, _ = filepath.Abs(process.ExpandHome(path))
		return strings.TrimSuffix(path, string(filepath.Separator)) + string(filepath.Separator)
	}
	folders := make([]string, len(c.Players))
	for i, p := range c.Players {
		folders[i] = absolute(p.Folder)
	}
	own := make([]bool, len(c.Players))
	for i, p := range c.Players {
		own[i] = p.Folder != "" && !slices.ContainsFunc([]string{".", c.PGN, c.Logs, p.Row}, func(path string) bool {
			return strings.HasPrefix(absolute(path), folders[i])
		})
		for j, other := range c.Players {
			twin := folders[j] == folders[i] && other.Command == p.Command
			if !twin && strings.HasPrefix(folders[j], folders[i]) && other.IsProgram() {
				own[i] = false
			}
		}
	}
	return own
}

func (i inventory) fingerprintOf(name string) string {
	if b := i.Players[name]; b != nil {
		return b.sum
	}
	return ""
}

// loadInventory is empty if there is none that can be read. Then only the bots' code is compared.
func loadInventory(folder string) (saved inventory) {
	text, err := os.ReadFile(filepath.Join(folder, inventoryName))
	if err != nil || json.Unmarshal(text, &saved) != nil || saved.Version != inventoryVersion {
		return inventory{}
	}
	return saved
}

// save writes nothing if the fingerprints say all that there is to say.
func (i inventory) save(folder string) error {
	path := filepath.Join(folder, inventoryName)
	needed := hasContent(path)
	for _, b := range i.Players {
		needed = needed || len(b.Data)+len(b.Written) > 0
	}
	if folder == "" || !needed {
		return nil
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(i) })
}

// watchFiles notes that the bots are running, and returns what to call once they have all ended.
func (m *Match) watchFiles() (done func()) {
	m.inventory.Running = true
	m.logs.noteError(m.inventory.save(m.config.Logs))
	return func() {
		after, err := m.config.takeInventory(m.run, m.inventory)
		if err == nil {
			err = after.save(m.config.Logs)
		}
		m.logs.noteError(err)
		for _, p := range m.config.Players {
			if now := after.fingerprintOf(p.Name); now != "" && now != m.inventory.fingerprintOf(p.Name) {
				m.notify("%s changed while the match was running, so its games may be by two programs: --resume --changed replay plays them again", p.Name)
			}
		}
	}
}
