package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyAnEarlierSiteIsWrittenOver(t *testing.T) {
	for name, want := range map[string]bool{"engine.wasm": true, towersBookParcel: true, "index.html": false} {
		folder := t.TempDir()
		if err := (files{name: nil}).write(folder); err != nil {
			t.Fatal(err)
		}
		if got := mayFill(folder); got != want {
			t.Errorf("a folder with %s: got %v, want %v", name, got, want)
		}
	}
}

// The browser tests would find this too, but they are not run every day.
func TestThePageCanBeOneClassicScript(t *testing.T) {
	source, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	site, err := page(source)
	if err != nil {
		t.Fatal(err)
	}
	script := string(site["page.js"])
	if !strings.Contains(script, towersBookParcel) || strings.Contains(script, "import(") {
		t.Error("page.js lacks the site's transport, or imports a module")
	}
}
