// Package submission reads what students handed in: it splits a platform's download
// by student, and unpacks each part within limits.
package submission

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"example.com/foothold/internal/format/textfile"
)

// Submission is what one student or team handed in.
type Submission struct {
	// Key tells it from the others, and stays the same when the student resubmits.
	Key string
	// Name is what the download calls the student. Two may have the same.
	Name     string
	Platform Platform
	// ID is Moodle's number for the participant or the group, or Canvas's for the user.
	ID   string
	Late bool
	// Parts are the names of its files or folders in the download.
	Parts []string

	entries []entry
	// earlierNames are what some files may have been called before Canvas renamed them.
	earlierNames map[string]string
	notes        []string
	encoding     textfile.Encoding
}

// Download is the submissions in an archive or a folder, in the order of their keys.
// Close it when they have been unpacked.
type Download struct {
	Submissions []*Submission
	// Single is set if it is one student's own work, and not a class's.
	Single bool
	// Unused names what belongs to no student.
	Unused []string

	file *os.File
}

// Options may all be left out.
type Options struct {
	// Results is a folder that is no part of the download, wherever it lies.
	Results string
	// Encoding is for names that are not UTF-8, as in a zip that Windows made.
	Encoding textfile.Encoding
	// One says that the download is one student's.
	One bool
	// OnRoster tells a file or folder that is known to be a student's, and so lies in a class.
	OnRoster func(*Submission) bool
	// Patterns each make one submission of some loose files, and are its key. They differ, and end in a star.
	Patterns []string
}

// Open lists a download, and unpacks no submission yet.
func Open(source string, options Options) (*Download, error) {
	full, err := filepath.Abs(source)
	if err != nil {
		return nil, err
	}
	d := &Download{}
	entries, err := d.list(full, options.Results)
	if err == nil {
		err = d.split(filepath.Base(full), entries, options)
	}
	if err != nil {
		d.Close()
		if !errors.As(err, new(*os.PathError)) {
			err = fmt.Errorf("%s %w", source, err)
		}
		return nil, err
	}
	for _, s := range d.Submissions {
		s.encoding = options.Encoding
	}
	slices.SortFunc(d.Submissions, func(a, b *Submission) int { return cmp.Compare(a.Key, b.Key) })
	return d, nil
}

// Close lets go of the download's file, if it is one.
func (d *Download) Close() {
	if d.file != nil {
		_ = d.file.Close() // only read
	}
}

func (d *Download) list(source, results string) ([]entry, error) {
	info, err := os.Stat(source)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		root, err := filepath.EvalSymlinks(source)
		if err != nil {
			return nil, err
		}
		resultsInfo, _ := os.Stat(results) // It may not exist yet.
		return listFolder(root, resultsInfo)
	}
	d.file, err = os.Open(source)
	if err != nil {
		return nil, err
	}
	a, ok := identify(source, io.NewSectionReader(d.file, 0, info.Size()))
	switch {
	case !ok && isProgram(source):
		return []entry{{info.Name(), info.Mode(), func() (io.ReadCloser, error) { return os.Open(source) }}}, nil
	case !ok:
		return nil, errors.New("is not a folder, an archive or a program")
	}
	entries, err := a.list(MaxBytes)
	switch {
	case errors.Is(err, errTooLarge):
		return nil, fmt.Errorf("holds more than %d MiB, and is not a zip: unpack it, and give its folder", MaxBytes>>20)
	case err != nil:
		return nil, fmt.Errorf("is not a whole zip or other archive: %w", err)
	}
	return entries, nil
}
