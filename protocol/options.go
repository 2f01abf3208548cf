package protocol

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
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

	// limits ends the option's line in the handshake.
	limits string
	get    func(*Settings) string
	set    func(*Settings, string) error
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
	}
}

// Value is the option's value in s, as [Settings.Set] reads it.
func (o Option) Value(s Settings) string { return o.get(&s) }

// Set changes an option. Case does not matter, nor do spaces and hyphens in the
// name. On an error the old value stays. Whether the machine can hold a Hash,
// or an EvalFile can be read, is for [search.New] to say.
func (s *Settings) Set(name, value string) error {
	plain := strings.NewReplacer(" ", "", "-", "").Replace(name)
	var names []string
	for _, option := range Options() {
		if strings.EqualFold(plain, option.Name) {
			return option.set(s, value)
		}
		names = append(names, option.Name)
	}
	return fmt.Errorf("unknown option %.80q: use one of %s", name, strings.Join(names, ", "))
}

// declaration is the option's line in the handshake.
func (o Option) declaration(s Settings) string {
	return fmt.Sprintf("option name %s type %s default %s%s", o.Name, o.Kind, o.Value(s), o.limits)
}

// bind ties an option to its field, through a parser that reports whether it understood.
func bind[T any](o Option, field func(*Settings) *T, format func(T) string, parse func(string) (T, bool)) Option {
	o.get = func(s *Settings) string { return format(*field(s)) }
	o.set = func(s *Settings, text string) error {
		value, ok := parse(text)
		switch {
		case ok:
			*field(s) = value
			return nil
		case text == "":
			return fmt.Errorf("%s needs a value: use %s", o.Name, o.Values)
		default:
			return fmt.Errorf("%s cannot be %.80q: use %s", o.Name, text, o.Values)
		}
	}
	return o
}

func choice[T fmt.Stringer](name, help string, all []T, parse func(string) (T, error), field func(*Settings) *T) Option {
	names := make([]string, len(all))
	for i, value := range all {
		names[i] = value.String()
	}
	last := len(names) - 1
	option := Option{
		Name: name, Kind: "combo", Help: help, Choices: names,
		Values: strings.Join(names[:last], ", ") + " or " + names[last],
		limits: " var " + strings.Join(names, " var "),
	}
	return bind(option, field, T.String, func(text string) (T, bool) {
		value, err := parse(text)
		return value, err == nil
	})
}

func spin(name, help, values string, least, most int) Option {
	return Option{Name: name, Kind: "spin", Help: help, Values: values, limits: fmt.Sprintf(" min %d max %d", least, most)}
}

// number is an option from least to most, whose field holds that many of unit.
func number[T ~int | ~int64](name, help string, least, most int, unit T, field func(*Settings) *T) Option {
	option := spin(name, help, fmt.Sprintf("%d to %d", least, most), least, most)
	format := func(value T) string { return strconv.Itoa(int(value / unit)) }
	return bind(option, field, format, func(text string) (T, bool) {
		value, err := strconv.Atoi(text)
		return T(value) * unit, err == nil && least <= value && value <= most
	})
}

func check(name, help string, field func(*Settings) *bool) Option {
	return bind(Option{Name: name, Kind: "check", Help: help, Values: "true or false"}, field, strconv.FormatBool, ParseSwitch)
}

// ParseSwitch reads the value of a check: true, on or 1, or their opposites, in any case.
func ParseSwitch(text string) (on, ok bool) {
	switch strings.ToLower(text) {
	case "true", "on", "1":
		return true, true
	case "false", "off", "0":
		return false, true
	default:
		return false, false
	}
}

func sizeOption() Option {
	values := fmt.Sprintf("%d to %d, or 0 for the game's own", position.MinSize, position.MaxSize)
	option := spin("Size", "The board's side.", values, 0, position.MaxSize)
	return bind(option, func(s *Settings) *int { return &s.Size }, strconv.Itoa, func(text string) (int, bool) {
		size, err := strconv.Atoi(text)
		if err == nil {
			_, err = position.Start(position.Cotanak, size)
		}
		return size, err == nil
	})
}

// seedOption takes any 64-bit number, but declares only the range that GUIs can hold.
func seedOption() Option {
	option := spin("Seed", "Makes random choices repeat.", "any 64-bit whole number, or 0 for fresh randomness", 0, math.MaxInt32)
	format := func(seed uint64) string { return strconv.FormatUint(seed, 10) }
	return bind(option, func(s *Settings) *uint64 { return &s.Search.Seed }, format, func(text string) (uint64, bool) {
		if signed, err := strconv.ParseInt(text, 10, 64); err == nil {
			return uint64(signed), true
		}
		seed, err := strconv.ParseUint(text, 10, 64)
		return seed, err == nil
	})
}

func evalFileOption() Option {
	option := Option{Name: "EvalFile", Kind: "string", Help: "Weights for 8×8 Towers.", Values: "a path, or nothing for the built-in ones"}
	format := func(path string) string { return cmp.Or(path, emptyValue) }
	return bind(option, func(s *Settings) *string { return &s.Search.EvalFile }, format, func(text string) (string, bool) {
		if strings.EqualFold(text, emptyValue) {
			return "", true
		}
		return text, true
	})
}
