package build

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"
)

const cmakeLists = "CMakeLists.txt"

func isProject(name string) bool {
	return slices.Contains([]string{cmakeLists, "GNUmakefile", "Makefile", "makefile"}, path.Base(name))
}

// programsAndProjects gives C and C++ to the topmost Makefile or CMakeLists.txt above them, if there is one.
func (j *job) programsAndProjects() (candidates []candidate) {
	projects := j.files.names(isProject)
	slices.SortStableFunc(projects, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	members := map[string][]candidate{}
	for _, name := range j.files.names(j.files.isProgram) {
		above := slices.IndexFunc(projects, func(project string) bool {
			_, below := relative(path.Dir(project), name)
			return below && isCSource(name)
		})
		if c := j.program(name, languageOf(name)); above < 0 {
			candidates = append(candidates, c)
		} else {
			members[projects[above]] = append(members[projects[above]], c)
		}
	}
	for _, project := range slices.Sorted(maps.Keys(members)) {
		try := func(ctx context.Context) ([]trial, error) {
			answering, err := j.tryProject(ctx, project, languageOf(members[project][0].path).name)
			if err != nil || len(answering) > 0 {
				return answering, err
			}
			return j.choose(ctx, members[project]) // It may need a compiler or a library that only its author has.
		}
		candidates = append(candidates, candidate{project, try})
	}
	return candidates
}

// tryProject builds all that it can, afresh, and chooses among the programs that this has made.
func (j *job) tryProject(ctx context.Context, project, language string) ([]trial, error) {
	tool, commands := "make", [][]string{{"env", "CFLAGS=-O2", "CXXFLAGS=-O2", "make", "-B", "-k"}}
	if path.Base(project) == cmakeLists {
		out := built + "-cmake"
		tool, commands = "cmake", [][]string{
			{"cmake", "-G", "Unix Makefiles", "-S", ".", "-B", out, "-DCMAKE_BUILD_TYPE=Release"},
			{"make", "-k", "-C", out},
		}
	}
	if err := j.lacks(ctx, tool, "make"); err != nil {
		j.unmade = err
		return nil, nil
	}
	bot, before := Bot{Program: project, Language: language, Folder: path.Dir(project)}, j.filesNow()
	for _, command := range commands {
		if _, err := j.build(ctx, &bot, command); err != nil {
			return nil, err
		} else if bot.Fault != nil {
			j.record(trial{Bot: bot, name: project})
			break
		}
	}
	var products []candidate
	after := j.filesNow()
	for _, name := range slices.Sorted(maps.Keys(after)) {
		runs := after[name].mode&0o100 != 0 && slices.Contains([]string{"", ".out", ".bin"}, extension(name))
		isNew := after[name] != before[name] && !strings.Contains(name, "CMakeFiles/")
		if !isNew || !runs && extension(name) != ".exe" {
			continue
		}
		products = append(products, candidate{path: name, try: func(ctx context.Context) ([]trial, error) {
			t := trial{Bot: bot, name: name}
			t.Run, t.Fault = arguments(bot.Folder, name), nil
			t.Notes = []string{fmt.Sprintf("The bot is %.200q, which %s made.", name, tool)}
			err := j.ask(ctx, &t)
			return j.record(t), err
		}})
	}
	return j.choose(ctx, products)
}

// stamp changes when a file is written.
type stamp struct {
	modified time.Time
	size     int64
	mode     fs.FileMode
}

// filesNow has the plain files that can be seen, by their paths within the submission. It follows no link.
func (j *job) filesNow() map[string]stamp {
	stamps := map[string]stamp{}
	_ = fs.WalkDir(os.DirFS(j.root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				stamps[name] = stamp{info.ModTime(), info.Size(), info.Mode()}
			}
		}
		return nil
	})
	return stamps
}
