package cli

import (
	"time"

	"example.com/foothold/internal/player"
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
