//go:build unix

package endtoend_test

import (
	"math/rand/v2"
	"os/exec"
	"slices"
	"testing"
	"time"

	"example.com/foothold/protocol/client"
)

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// launch starts the engine and waits for its ugiok.
func launch(b *testing.B, flags ...string) (engine *client.Client, end func()) {
	command := exec.Command("foothold", flags...)
	stdin, err := command.StdinPipe()
	must(b, err)
	stdout, err := command.StdoutPipe()
	must(b, err)
	must(b, command.Start())
	engine = client.New(stdout, stdin)
	_, err = engine.Handshake(b.Context())
	must(b, err)
	return engine, func() {
		must(b, stdin.Close())
		must(b, command.Wait())
		engine.Close()
	}
}

func reportDelays(b *testing.B, delays []time.Duration) {
	slices.Sort(delays)
	b.ReportMetric(1000*delays[len(delays)/2].Seconds(), "median-ms")
	b.ReportMetric(1000*delays[len(delays)*99/100].Seconds(), "p99-ms")
}

func BenchmarkLaunch(b *testing.B) {
	var delays []time.Duration
	for b.Loop() {
		began := time.Now()
		_, end := launch(b)
		delays = append(delays, time.Since(began))
		end()
	}
	reportDelays(b, delays)
}

func BenchmarkStop(b *testing.B) {
	engine, end := launch(b, "--game", "towers")
	defer end()
	for _, limit := range []string{"infinite", "movetime 10000"} {
		b.Run(limit, func(b *testing.B) {
			var delays []time.Duration
			for b.Loop() {
				must(b, engine.Send(b.Context(), "go "+limit))
				time.Sleep(rand.N(30 * time.Millisecond))
				began := time.Now()
				_, err := engine.Ask(b.Context(), "bestmove", "stop")
				must(b, err)
				delays = append(delays, time.Since(began))
			}
			reportDelays(b, delays)
		})
	}
}
