package class

import (
	"bytes"
	"context"
	"encoding/csv"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// upgrade finds in a folder of version 1 what that did not note down: its seed, its students and its pages.
func (s *store) upgrade(seed *uint64) error {
	s.Upgraded, s.Seed = true, 1
	if seed != nil {
		s.Seed = *seed
	}
	grades, err := os.ReadDir(s.path(gradesKind, ""))
	if err != nil {
		return err
	}
	var latest time.Time
	for _, file := range grades {
		graded := load[struct{ Seed uint64 }](s, gradesKind, strings.TrimSuffix(file.Name(), ".json"))
		if info, err := file.Info(); err == nil && graded != nil && info.ModTime().After(latest) {
			s.Seed, latest = graded.Seed, info.ModTime()
		}
	}

	const name, submission, page = 0, 1, 6
	m := manifest{Files: map[string]string{}}
	// If it has been lost, or saved in another form, its pages are left alone.
	overview, _ := os.ReadFile(filepath.Join(s.folder, "..", overviewFile))
	rows, _ := csv.NewReader(bytes.NewReader(overview)).ReadAll()
	for _, row := range rows {
		if len(row) <= page || path.Dir(row[page]) != pagesFolder {
			continue
		}
		m.Files[row[page]] = ""
		if row[submission] != "" {
			m.Students = append(m.Students, row[name], row[submission])
		}
	}
	return s.saveManifest(m)
}

// formerVersion is what version 1 called a submission, whose files have just been written to a folder.
// It is empty unless that built the very same files. The name cannot be worked out, since it covers the old commands.
func (s *store) formerVersion(e entry, folder string) string {
	records, _ := os.ReadDir(s.path(formerBuildsKind, "")) // Without them, its games are played again.
	for _, record := range records {
		version := strings.TrimSuffix(record.Name(), ".json")
		if strings.HasPrefix(version, e.identity()+"-") && wasBuiltFrom(s.path(botsKind, version), folder) {
			return version
		}
	}
	return ""
}

func wasBuiltFrom(built, source string) bool {
	sources, products := filesIn(source), filesIn(built)
	for _, name := range sources {
		was, err := os.ReadFile(filepath.Join(built, name))
		is, _ := os.ReadFile(filepath.Join(source, name))
		if err != nil || !bytes.Equal(asSaved(name, was), asSaved(name, is)) {
			return false
		}
	}
	scripted := slices.ContainsFunc(sources, func(name string) bool { return path.Base(name) == "build.sh" })
	isExtra := func(name string) bool {
		compiled := slices.Contains([]string{".built", ".class", ".pyc"}, path.Ext(name))
		return !compiled && !slices.Contains(sources, name)
	}
	return len(products) > 0 && (scripted || !slices.ContainsFunc(products, isExtra))
}

// asSaved leaves out of a script what version 1 did.
func asSaved(name string, data []byte) []byte {
	if !strings.EqualFold(path.Ext(name), ".sh") {
		return data
	}
	return bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
}

// ranBefore reports whether version 1 would have chosen the same program. It went by name, before anything else.
func ranBefore(program string, files []string) bool {
	chosenByName := func(name string) bool {
		stem, extension, _ := strings.Cut(strings.ToLower(path.Base(name)), ".")
		source := slices.Contains(strings.Fields("py js mjs cjs java c cc cpp cxx go"), extension)
		return path.Base(name) == "run.sh" || source && (stem == "bot" || stem == "main")
	}
	return chosenByName(program) || !slices.ContainsFunc(files, chosenByName)
}

// inherit is the name under which a bot's games are kept. Those of version 1 go
// to the first version that claims them, so that they are never another bot's too.
func (s *store) inherit(ctx context.Context, former, version string) (string, error) {
	if former == "" {
		return version, nil
	}
	heir := load[string](s, heirsKind, former)
	if heir == nil {
		return former, s.save(ctx, heirsKind, former, version)
	}
	if *heir == version {
		return former, nil
	}
	return version, nil
}

func filesIn(folder string) (names []string) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, file fs.DirEntry, err error) error {
		if err == nil && !file.IsDir() {
			names = append(names, name)
		}
		return nil // What cannot be listed is not there to be used.
	})
	return names
}
