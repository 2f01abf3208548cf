package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// version is the tag or pseudo-version that Go stamped on this build.
func version() string {
	info, _ := debug.ReadBuildInfo()
	return versionOf(info)
}

func longVersion() string {
	info, _ := debug.ReadBuildInfo()
	return fmt.Sprintf("%s (commit %s, %s, %s/%s)", versionOf(info), commitOf(info), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func versionOf(info *debug.BuildInfo) string {
	if info == nil || !strings.HasPrefix(info.Main.Version, "v") {
		return "devel"
	}
	return info.Main.Version
}

// commitOf is not known to go run, outside a Git checkout, or where GOFLAGS turns the stamp off.
func commitOf(info *debug.BuildInfo) string {
	if info != nil {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return "unknown unless built in a clone with -buildvcs=true"
}
