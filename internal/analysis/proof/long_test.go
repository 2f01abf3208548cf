package proof

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/foothold/search/solver"
)

func TestACertificatesProgressIsShownThoughNothingNewIsWritten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var info strings.Builder
		written := &lineCounter{out: io.Discard}
		stop := (&Prover{Info: &info}).showWritten(written)
		fmt.Fprint(written, "one\ntwo\n")
		time.Sleep(2*solver.StatusInterval + time.Second)
		stop()
		const want = "info written lines 2 bytes 8 time 10000\ninfo written lines 2 bytes 8 time 20000\n"
		if info.String() != want {
			t.Errorf("got %q, want %q", info.String(), want)
		}
	})
}
