package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"example.com/foothold/internal/dev/fastgo"
)

// TestMain lets the test binary stand in for the command.
func TestMain(m *testing.M) {
	if os.Getenv("AS_INSTALL") != "" {
		main()
		return
	}
	m.Run()
}

// plan is what the command would run, for a user who has none of the settings.
func plan(t *testing.T, env ...string) (string, error) {
	command := exec.CommandContext(t.Context(), os.Args[0], "-n")
	unset := []string{"GOTOOLCHAIN=local", "GOEXPERIMENT=", "GOBIN="}
	command.Env = slices.Concat(os.Environ(), []string{"AS_INSTALL=1"}, unset, env)
	output, err := command.CombinedOutput()
	return string(output), err
}

func TestEveryArm64SystemGetsTheFastBuild(t *testing.T) {
	if testing.Short() {
		t.Skip("it may download a toolchain")
	}
	if err := fastgo.Fetch(); err != nil && os.Getenv("FOOTHOLD_TEST_REQUIRE_TOOLS") == "" {
		t.Skip(err)
	}
	for _, system := range []string{"linux", "darwin", "windows"} {
		output, err := plan(t, "GOOS="+system, "GOARCH=arm64")
		if err != nil || !strings.Contains(output, fastgo.Toolchain) || !strings.Contains(output, "GOEXPERIMENT=simd") {
			t.Errorf("%s: %v, and the plan ends:\n%s", system, err, output[max(0, len(output)-1000):])
		}
	}
}

func TestWithoutTheToolchainTheCureIsNamed(t *testing.T) {
	version, err := exec.Command("go", "env", "GOVERSION").Output()
	_, lookErr := exec.LookPath(fastgo.Toolchain)
	if err != nil || lookErr == nil || strings.HasPrefix(string(version), fastgo.Toolchain) {
		t.Skip("the toolchain needs no download here")
	}
	output, err := plan(t, "GOARCH=arm64", "GOPROXY=off", "GOMODCACHE="+t.TempDir())
	explained := strings.Contains(output, "cannot fetch "+fastgo.Toolchain) && strings.Contains(output, "go install .")
	if err == nil || !explained {
		t.Errorf("%v:\n%s", err, output)
	}
}

func TestTheReleasesHaveTheSameSettings(t *testing.T) {
	config, err := os.ReadFile("../../../.goreleaser.yaml")
	want := strings.Join(fastgo.Settings(), ", ") + "]\n    goarch: [arm64]"
	if err != nil || !strings.Contains(string(config), want) {
		t.Errorf(".goreleaser.yaml lacks %q: %v", want, err)
	}
}
