package cli

import (
	"fmt"
	"strings"
	"time"

	"example.com/foothold/internal/player"
)

// parseBotOptions reads the --option flags of match and check.
func parseBotOptions(texts []string) (options []player.Option, err error) {
	for _, text := range texts {
		option, err := player.ParseOption(text)
		if err != nil {
			return nil, fmt.Errorf("--option: %w", err)
		}
		if name := strings.ToLower(option.Name); name == "game" || name == "size" {
			return nil, fmt.Errorf("--option: the referee must know the %s too: use --%[1]s", name)
		}
		options = append(options, option)
	}
	return options, nil
}

// parseAllowances reads the waits of match and check.
func parseAllowances(startup, deadline, grace string) (a player.Allowances, err error) {
	if a.Startup, err = player.ParseTime(startup, time.Second); err != nil {
		return a, fmt.Errorf("--startup: %w", err)
	}
	if a.Deadline, err = player.ParseTime(deadline, time.Second); err != nil {
		return a, fmt.Errorf("--deadline: %w", err)
	}
	if a.Grace, err = player.ParseTime(grace, time.Millisecond); err != nil {
		return a, fmt.Errorf("--grace: %w", err)
	}
	return a, a.Validate()
}
