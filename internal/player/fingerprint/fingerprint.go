// Package fingerprint finds the files that make up a bot, and sums them up so that a change can be seen.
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
	// digits is the length of a fingerprint, and of a file's digest.
	digits = 12
	// maxBytes is how much of a file is read. Beyond it only the size counts.
	maxBytes = 256 << 20
)

// Files maps each of a bot's files, by its path from the bot's folder, to a digest of its content.
type Files struct {
	// Code is its program and its sources. Data is the rest, which may include files that it writes.
	Code map[string]string `json:"code"`
	Data map[string]string `json:"data"`
	// arguments are the words of its command, without any interpreter or folders.
	arguments []string
}

// Fingerprint sums up the command's arguments and the code, leaving out files that the bot is known to write.
// It does not depend on where the folder is.
func (f Files) Fingerprint(written []string) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q\n", f.arguments)
	for _, name := range slices.Sorted(maps.Keys(f.Code)) {
		if !slices.Contains(written, name) {
			fmt.Fprintf(hash, "%q %s\n", name, f.Code[name])
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))[:digits]
}

// Changed lists the data files that are no longer as they were.
func (f Files) Changed(before Files) (names []string) {
	for name, digest := range before.Data {
		if f.Data[name] != digest {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Written lists the files that a bot must have written, if it has been running since before: new ones, and changed data.
func (f Files) Written(before Files) []string {
	names := f.Changed(before)
	for _, files := range []map[string]string{f.Code, f.Data} {
		for name := range files {
			if before.Code[name] == "" && before.Data[name] == "" {
				names = append(names, name)
			}
		}
	}
	return names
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
	return fmt.Sprintf("%x", hash.Sum(nil))[:digits], err
}
