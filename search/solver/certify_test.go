package solver

import (
	"bytes"
	"context"
	"errors"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
)

// shortDisk takes so many writes, and then has a mishap.
type shortDisk struct {
	writes int
	mishap func() error
}

func (d *shortDisk) Write(text []byte) (int, error) {
	d.writes--
	if d.writes >= 0 {
		return len(text), nil
	}
	return len(text), d.mishap()
}

func TestAStopOrAFullDiskEndsEveryThreadOfACertificate(t *testing.T) {
	s, trouble := mustSolver(t, 4<<20, 4), errors.New("trouble")
	for game, size := range map[position.Game]int{position.Cotanak: 5, position.Towers: 6} {
		p, _ := position.Start(game, size)
		claims := bothClaims(p, s.Solve(t.Context(), p, Request{}).Lower)
		for writes := range 3 {
			ctx, cancel := context.WithCancelCause(t.Context())
			mishaps := map[string]func() error{
				"a full disk": func() error { return trouble },
				"a stop":      func() error { cancel(trouble); return nil },
			}
			for _, name := range []string{"a full disk", "a stop"} {
				s.Clear()
				if err := s.Certify(ctx, &shortDisk{writes, mishaps[name]}, claims...); !errors.Is(err, trouble) {
					t.Errorf("%v, %s after %d writes: got %v", game, name, writes, err)
				}
			}
		}
		var text bytes.Buffer
		if err := s.Certify(t.Context(), &text, claims...); err != nil {
			t.Fatal(err)
		}
		if _, err := certificate.Verify(&text, nil); err != nil {
			t.Errorf("%v, afterwards: %v", game, err)
		}
	}
}
