package cli

import (
	"cmp"
	"os"
	"runtime"
	"time"

	"example.com/foothold/internal/player"
	"example.com/foothold/search"
)

// seconds and milliseconds are flags such as 250ms or 1.5s. Each is named for the unit of a bare number.
type (
	seconds      struct{ time.Duration }
	milliseconds struct{ time.Duration }
)

func (s *seconds) UnmarshalText(text []byte) (err error) {
	s.Duration, err = player.ParseTime(string(text), time.Second)
	return err
}

func (m *milliseconds) UnmarshalText(text []byte) (err error) {
	m.Duration, err = player.ParseTime(string(text), time.Millisecond)
	return err
}

// threadsFlag is embedded in each command that can use every core.
type threadsFlag struct {
	Threads *int `placeholder:"N" help:"Threads to use. Without it, one for each core."`
}

func (f threadsFlag) threads() int { return valueOr(f.Threads, min(cores(), search.MaxThreads)) }

// Validate is called by kong.
func (f threadsFlag) Validate() error { return within("--threads", f.threads(), 1, search.MaxThreads) }

// cores is how many threads can run at once, within a container's limit.
func cores() int { return runtime.GOMAXPROCS(0) }

func valueOr[T any](flag *T, otherwise T) T { return *cmp.Or(flag, &otherwise) }

func within[T int | int64 | float64](flag string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return usagef("%s must be from %v to %v, not %v", flag, least, most, value)
}

// checkReplace refuses to lose what a file holds, unless --overwrite was given.
func checkReplace(path string, overwrite bool) error {
	old, err := os.Stat(path)
	if err == nil && old.Mode().IsRegular() && old.Size() > 0 && !overwrite {
		return usagef("%s is already there: add --overwrite to replace it", path)
	}
	return nil
}
