package class

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/foothold/internal/format/textfile"
)

// checkApart refuses a folder of results whose files a run would destroy or misread.
func checkApart(submissions, out string) error {
	from, fromErr := os.Stat(submissions)
	if to, err := os.Stat(out); err == nil && fromErr == nil && os.SameFile(from, to) {
		return errors.New("--out must not be the folder of submissions itself")
	}
	if _, err := os.Stat(filepath.Join(out, stateFolder, gamesKind)); err == nil {
		return nil
	}
	for _, name := range []string{gradesFile, importFile, overviewFile, indexFile, gamesFile, pagesFolder} {
		if _, err := os.Lstat(filepath.Join(out, name)); err == nil {
			return fmt.Errorf("%s already has %s, and no state from an earlier run: give --out a new folder", out, name)
		}
	}
	return nil
}

// submitters are the names of those who handed something in.
func submitters(entries []entry) (names []string) {
	for _, e := range entries {
		if e.submission != nil {
			names = append(names, e.names()...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// checkSameClass refuses a download that is more likely a slip of the hand than a new class.
func (w *workshop) checkSameClass(entries []entry) error {
	before, err := w.store.manifest()
	if err != nil || w.Overwrite || len(before.Students) == 0 {
		return err
	}
	for _, name := range submitters(entries) {
		if slices.ContainsFunc(before.Students, func(known string) bool { return strings.EqualFold(name, known) }) {
			return nil
		}
	}
	return fmt.Errorf("%s shares no student with the results in %s: "+
		"give --out a new folder, or add --overwrite to replace them", w.Submissions, w.Out)
}

// forgetRedone drops the stored work of the students whom --redo names.
func (w *workshop) forgetRedone(entries []entry) error {
	var identities []string
	for _, name := range w.Redo {
		found := len(identities)
		for _, e := range entries {
			if slices.Contains(e.names(), textfile.OneLine(name)) {
				identities = append(identities, e.identity())
			}
		}
		if len(identities) == found {
			return fmt.Errorf("--redo: no student is named %q; %s has the names", name, overviewFile)
		}
	}
	for _, identity := range identities {
		if err := w.store.drop(identity); err != nil {
			return err
		}
	}
	return nil
}
