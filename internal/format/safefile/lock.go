package safefile

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// ErrLocked is a file that another program is writing.
var ErrLocked = errors.New("another program is writing it")

// TryLock keeps other programs off a file until release is called or this program ends. The
// lock is on PATH.lock, so the file itself may be read and replaced. The only error is
// [ErrLocked]: on a device, or a file system that has no locks, the caller goes on without one.
func TryLock(path string) (release func(), err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return func() {}, nil
	}
	for {
		lock := flock.New(path + ".lock")
		switch locked, err := lock.TryLock(); {
		case err != nil:
			return func() {}, nil //nolint:nilerr // a wrong path is reported when the file is opened
		case !locked:
			return nil, fmt.Errorf("%s: %w", path, ErrLocked)
		case !wasRemoved(lock):
			return func() { unlock(lock) }, nil
		}
		_ = lock.Close()
	}
}

// Lock is [TryLock] that waits for its turn, up to a limit.
func Lock(path string, patience time.Duration) (release func(), err error) {
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		if release, err = TryLock(path); err == nil || time.Now().After(deadline) {
			return release, err
		}
	}
}

// wasRemoved reports whether the lock's last holder removed its file after we had opened it.
func wasRemoved(lock *flock.Flock) bool {
	held, err := lock.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(lock.Path())
	return err != nil || !os.SameFile(held, named)
}

// unlock also removes the lock's file, unless it has content and so is someone else's.
func unlock(lock *flock.Flock) {
	info, err := lock.Stat()
	if runtime.GOOS == "windows" {
		_ = lock.Close() // It removes no file that anyone has open.
	}
	if err == nil && info.Size() == 0 && info.Mode().IsRegular() {
		_ = os.Remove(lock.Path())
	}
	_ = lock.Close()
}
