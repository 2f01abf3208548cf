package fingerprint

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
)

// Version1 is what version 1 of a match's list of files says of a bot. Its fingerprints summed up only the code.
type Version1 struct {
	Code    map[string]string `json:"code,omitempty"`
	Data    map[string]string `json:"data,omitempty"`
	Written []string          `json:"written,omitempty"`
}

// IsStill reports whether a bot is the one that has a fingerprint of version 1. The list may be empty.
func (b *Bot) IsStill(fingerprint string, list Version1) bool {
	if len(fingerprint) != fileDigits {
		return false
	}
	if list.Code == nil && list.Data == nil {
		return b.hasCodeOf(fingerprint)
	}
	code := maps.Clone(list.Code)
	maps.DeleteFunc(code, func(name, _ string) bool { return slices.Contains(list.Written, name) })
	return b.sumAsVersion1(code) == fingerprint && len(b.Edited(list)) == 0
}

// Edited lists the files that differ from the list's, except those that the bot was known to write.
func (b *Bot) Edited(list Version1) (names []string) {
	for _, files := range []map[string]string{list.Code, list.Data} {
		for name, before := range files {
			now, found := b.Files[name]
			if !found {
				now, _ = digest(filepath.Join(b.folder, filepath.FromSlash(name))) // One that is gone differs.
			}
			if now != before && !slices.Contains(list.Written, name) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names
}

// hasCodeOf needs no list: the code was all of the files, or the program and some of the others.
func (b *Bot) hasCodeOf(fingerprint string) bool {
	const mostTried = 12
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(b.Files)), func(name string) bool { return name == b.program })
	for chosen := range 1 << min(len(others), mostTried) {
		code := map[string]string{}
		if b.program != "" {
			code[b.program] = b.Files[b.program]
		}
		for i, name := range others[:min(len(others), mostTried)] {
			if chosen>>i&1 == 1 {
				code[name] = b.Files[name]
			}
		}
		if b.sumAsVersion1(code) == fingerprint {
			return true
		}
	}
	return b.sumAsVersion1(b.Files) == fingerprint
}

func (b *Bot) sumAsVersion1(code map[string]string) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q\n", b.words)
	for _, name := range slices.Sorted(maps.Keys(code)) {
		fmt.Fprintf(hash, "%q %s\n", name, code[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil))[:fileDigits]
}
