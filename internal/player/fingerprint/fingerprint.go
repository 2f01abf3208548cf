// Package fingerprint tells whether a bot has changed. A bot is its files, by their names and contents.
package fingerprint

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
)

const (
	// digits is the length of a fingerprint, and fileDigits that of a file's digest.
	digits, fileDigits = 16, 12
	// maxBytes is how much of a file is read. Beyond it only the size counts.
	maxBytes = 256 << 20
)

// Sum sums up files, or what stands for them, by their paths within a bot. Stored work is named by it.
func Sum[Content string | []byte](files map[string]Content) string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(hash, "%q %d\n", name, len(files[name]))
		hash.Write([]byte(files[name]))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// Bot is a bot as it lies on the disk.
type Bot struct {
	// Files has a digest of each file, by its path from the bot's folder.
	Files map[string]string
	// Loose is set if it is sources or classes with no folder to themselves, which may use other files than these.
	Loose bool

	folder string
	// program is one of Files, or empty, and words are its command's, without any interpreter or folders.
	program string
	words   []string
}

// Fingerprint does not depend on where the bot's folder is.
func (b *Bot) Fingerprint() string {
	parts := maps.Clone(b.Files)
	parts[""] = fmt.Sprintf("%q", b.words)
	return Sum(parts)[:digits]
}

// Changed lists the files that are new, gone or different.
func (b *Bot) Changed(before map[string]string) []string {
	names := slices.Concat(slices.Collect(maps.Keys(b.Files)), slices.Collect(maps.Keys(before)))
	names = slices.DeleteFunc(names, func(name string) bool { return b.Files[name] == before[name] })
	slices.Sort(names)
	return slices.Compact(names)
}

func digest(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // only read
	hash := sha256.New()
	if _, err := io.Copy(hash, io.LimitReader(file, maxBytes)); err != nil {
		return "", err
	}
	size, err := file.Seek(0, io.SeekEnd)
	fmt.Fprint(hash, size)
	return fmt.Sprintf("%x", hash.Sum(nil))[:fileDigits], err
}
