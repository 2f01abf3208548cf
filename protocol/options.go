package protocol

import (
	"fmt"
	"strings"
	"time"

	"example.com/foothold/position"
	"example.com/foothold/search"
)

const (
	maxHash         = 1 << 20 // MiB
	maxMoveOverhead = 10_000  // ms
	emptyValue      = "<empty>"
)

// Settings are the values of all the options.
type Settings struct {
	Game position.Game
	// Size is the board's side, or 0 for the game's own.
	Size int
	// Ponder makes bestmove name the reply that it expects.
	Ponder bool
	Search search.Options
}

// DefaultSettings is Age of Çotanak at full strength on one thread.
func DefaultSettings() Settings { return Settings{Search: search.DefaultOptions()} }

// Option is a setting that users change by name, with setoption or a flag.
type Option struct {
	Name string
	// Kind is UCI's type: "check", "spin", "combo" or "string".
	Kind string
	// Values says in words what the option takes, and Help what it does.
	Values, Help string
	// Choices is every value of a combo.
	Choices []string

	// declare is the end of the option's line in the handshake, if that is more than its value.
	declare func(value string) string
	get     func(*Settings) string
	set     func(*Settings, string) error
}

// Options lists every option.
func Options() []Option {
	return []Option{
		choice("Game", "The game to play.", position.Games(), position.ParseGame,
			func(s *Settings) *position.Game { return &s.Game }),
		sizeOption(),
		choice("Strategy", "How to choose moves.", search.Strategies(), search.ParseStrategy,
			func(s *Settings) *search.Strategy { return &s.Search.Strategy }),
		number("Level", "How strongly best plays.", search.MinLevel, search.MaxLevel, 1,
			func(s *Settings) *int { return &s.Search.Level }),
		seedOption(),
		number("Hash", "Memory for the tables, in MiB.", 1, maxHash, 1,
			func(s *Settings) *int { return &s.Search.Hash }),
		number("Threads", "Threads that search.", 1, search.MaxThreads, 1,
			func(s *Settings) *int { return &s.Search.Threads }),
		number("MultiPV", "How many of the best moves get an info line.", 1, search.MaxMultiPV, 1,
			func(s *Settings) *int { return &s.Search.MultiPV }),
		number("MoveOverhead", "Milliseconds kept back from the clock for delays outside the engine.", 0, maxMoveOverhead, time.Millisecond,
			func(s *Settings) *time.Duration { return &s.Search.MoveOverhead }),
		check("Ponder", "Name the expected reply after bestmove.",
			func(s *Settings) *bool { return &s.Ponder }),
		check("OwnBook", "Play from the built-in opening book.",
			func(s *Settings) *bool { return &s.Search.OwnBook }),
		evalFileOption(),
		weight("Territory", "a cell held", func(s *Settings) *int { return &s.Search.Weights.Territory }),
		weight("Mobility", "a legal placement", func(s *Settings) *int { return &s.Search.Weights.Mobility }),
		weight("Connectivity", "a cell in the largest group", func(s *Settings) *int { return &s.Search.Weights.Connectivity }),
		weight("Expansion", "a cell of room to grow", func(s *Settings) *int { return &s.Search.Weights.Expansion }),
		number("Exploration", "How much mcts explores: its constant c, in hundredths.", 0, search.MaxExploration, 1,
			func(s *Settings) *int { return &s.Search.Exploration }),
	}
}

// Value is the option's value in s, as [Settings.Set] reads it.
func (o Option) Value(s Settings) string { return o.get(&s) }

// Set changes an option. Case does not matter, nor do spaces and hyphens in the
// name. On an error the old value stays. Whether the machine can hold a Hash,
// or an EvalFile can be read, is for [search.New] to say.
func (s *Settings) Set(name, value string) error {
	option, err := findOption(name)
	if err != nil {
		return err
	}
	return option.set(s, value)
}

// Configurable is what [Settings.Apply] needs of a [search.Engine].
type Configurable interface {
	SetOptions(search.Options) error
	NewGame()
}

// Apply is [Settings.Set] for an engine that is running, which takes the change too.
// It reports whether the game or the size changed, after which the old position is of no use.
func (s *Settings) Apply(engine Configurable, name, value string) (newBoard bool, err error) {
	option, err := findOption(name)
	if err != nil {
		return false, err
	}
	changed := *s
	if err := option.set(&changed, value); err != nil {
		return false, err
	}
	if err := engine.SetOptions(changed.Search); err != nil {
		return false, err
	}
	// The engine sees no change in a Seed that is given again, yet it must repeat its choices.
	if option.Name == "Seed" && changed.Search.Seed != 0 {
		engine.NewGame()
	}
	newBoard = changed.Game != s.Game || changed.Size != s.Size
	*s = changed
	return newBoard, nil
}

func findOption(name string) (Option, error) {
	plain := strings.NewReplacer(" ", "", "-", "").Replace(name)
	var names []string
	for _, option := range Options() {
		if strings.EqualFold(plain, option.Name) {
			return option, nil
		}
		names = append(names, option.Name)
	}
	return Option{}, fmt.Errorf("unknown option %.80q: use one of %s", name, strings.Join(names, ", "))
}

// declaration is the option's line in the handshake.
func (o Option) declaration(s Settings) string {
	value := o.Value(s)
	if o.declare != nil {
		value = o.declare(value)
	}
	return fmt.Sprintf("option name %s type %s default %s", o.Name, o.Kind, value)
}
