//go:build unix

package class

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestTheSandboxHidesWhatIsNotTheStudents(t *testing.T) {
	config := sandboxed(t, files{"other/report.pdf": "x"})
	self, err := os.Executable()
	must(t, err)
	// All three lie within folders that are shared, as they would if they were installed under /usr.
	shared := filepath.Dir(config.Out)
	config.Shared = []string{shared, filepath.Dir(self)}
	write(t, shared, files{"library.txt": "x"})
	t.Setenv("TEACHERS_TOKEN", "x")
	probe := fmt.Sprintf(`look() { if head -c1 "$2" >/dev/null 2>&1; then echo "$0 sees $1" >&2; fi; }
		look library %q; look classmate %q; look results %q; look program %q
		if grep -qs TEACHERS_TOKEN /proc/*/environ; then echo "$0 sees token" >&2; fi
		if touch "by-$0" 2>/dev/null; then echo "$0 writes" >&2; fi`,
		shared+"/library.txt", config.Submissions+"/other/report.pdf", config.Out+"/state/version.json", self)
	write(t, config.Submissions, files{"spy/it's here/build.sh": probe + "; chmod 0 ..", "spy/it's here/run.sh": probe})
	result, _ := runClass(t, config)
	page := pageOf(t, result, "spy")
	wantIn(t, page, "build.sh sees library", "build.sh writes", "run.sh sees library", "run.sh writes")
	wantNotIn(t, page, "sees classmate", "sees results", "sees program", "sees token")
	if kept, _ := filepath.Glob(filepath.Join(config.Out, stateFolder, botsKind, "*", "*", "by-*")); len(kept) != 1 || filepath.Base(kept[0]) != "by-build.sh" {
		t.Errorf("what was written and kept: %v", kept)
	}
}

func TestTheSandboxsLimits(t *testing.T) {
	config := sandboxed(t, files{
		"memory/bot.py":      starter(t, "hoard = b'x' * (200 << 20); time.sleep(100)"),
		"processes/build.sh": "for i in $(seq 80); do sleep 100 & done; wait", "processes/run.sh": "",
		"disk/build.sh": "for i in 1 2 3; do truncate -s 200M $i; done", "disk/run.sh": "",
	})
	config.Match.Memory = 100
	result, _ := runClass(t, config)
	wantIn(t, pageOf(t, result, "memory"), "more than its 100 MiB")
	wantIn(t, pageOf(t, result, "processes"), "64 processes")
	wantIn(t, pageOf(t, result, "disk"), "wrote more than its limit")
}

func TestOldBubblewrapIsNotAskedForSizes(t *testing.T) {
	config := sandboxed(t, files{"bot.py": starter(t, "pass")})
	bwrap, err := exec.LookPath("bwrap")
	must(t, err)
	folder := t.TempDir()
	script := "#!/bin/sh\ncase \" $* \" in *' --help '*) echo usage; exit;; *' --size '*) echo 'bwrap: Unknown option --size' >&2; exit 1;; esac\nexec %q \"$@\"\n"
	must(t, os.WriteFile(filepath.Join(folder, "bwrap"), fmt.Appendf(nil, script, bwrap), 0o755))
	t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
	if result, _ := runClass(t, config); result.Students[0].Status != OK {
		t.Errorf("got %+v", result.Students[0])
	}
	write(t, folder, files{"bwrap": "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1"})
	_, _, err = try(t.Context(), config, nil)
	wantIn(t, fmt.Sprint(err), "apparmor_restrict_unprivileged_userns", "--no-sandbox")
}
