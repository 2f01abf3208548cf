package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/foothold/internal/lanes"
)

// version is the tag or pseudo-version that Go stamped on this build.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || !strings.HasPrefix(info.Main.Version, "v") {
		return "devel"
	}
	return info.Main.Version
}

type versionFlag bool

// BeforeReset is kong's hook for flags that act before the others are checked.
func (versionFlag) BeforeReset(app *kong.Kong) error {
	// The commit is not known to go run, outside a Git checkout, or where GOFLAGS turns the stamp off.
	commit := "unknown unless built in a clone with -buildvcs=true"
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				commit = setting.Value
			}
		}
	}
	fmt.Fprintf(app.Stdout, "foothold %s (commit %s, %s, %s/%s, %s kernels)\n",
		version(), commit, runtime.Version(), runtime.GOOS, runtime.GOARCH, lanes.Kernels())
	app.Exit(exitSuccess)
	return nil
}
