package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	folder, full := t.TempDir(), errors.New("no space left")
	path := filepath.Join(folder, "grades.csv")
	for _, step := range []struct {
		text    string
		failure error
		want    string
	}{{"first", nil, "first"}, {"sec", full, "first"}, {"third", nil, "third"}} {
		err := Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, step.text)
			return errors.Join(err, step.failure)
		})
		got, _ := os.ReadFile(path)
		files, _ := os.ReadDir(folder)
		if !errors.Is(err, step.failure) || string(got) != step.want || len(files) != 1 {
			t.Errorf("after %q: got %q among %d files, and %v", step.text, got, len(files), err)
		}
	}
}

func TestALinkStaysALink(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(target, []byte("old"), 0o600), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	err := Write(link, func(w io.Writer) error {
		_, err := io.WriteString(w, "new")
		return err
	})
	if got, _ := os.ReadFile(target); err != nil || string(got) != "new" {
		t.Errorf("the target holds %q, after %v", got, err)
	}
}

func TestTheFilesBesideItAreUntouched(t *testing.T) {
	path := filepath.Join(t.TempDir(), "g.csv")
	neighbours := []string{path + ".part", path + ".lock"}
	for _, name := range neighbours {
		if err := os.WriteFile(name, []byte("mine"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	release, err := TryLock(path)
	if err = errors.Join(err, Write(path, func(io.Writer) error { return nil })); err != nil {
		t.Fatal(err)
	}
	release()
	for _, name := range neighbours {
		if got, err := os.ReadFile(name); string(got) != "mine" {
			t.Errorf("%s holds %q, %v", name, got, err)
		}
	}
}

func TestALockHasOneHolderAndLeavesNothingBehind(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "games.pgn")
	for range 2 {
		release, err := TryLock(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Lock(path, 0); !errors.Is(err, ErrLocked) {
			t.Errorf("a second holder got %v", err)
		}
		release()
	}
	if files, _ := os.ReadDir(folder); len(files) > 0 {
		t.Errorf("it left %v", files)
	}
}
