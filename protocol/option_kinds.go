package protocol

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/foothold/eval"
	"example.com/foothold/position"
)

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
		Values:  strings.Join(names[:last], ", ") + " or " + names[last],
		declare: func(value string) string { return value + " var " + strings.Join(names, " var ") },
	}
	return bind(option, field, T.String, func(text string) (T, bool) {
		value, err := parse(text)
		return value, err == nil
	})
}

func spin(name, help, values string, least, most int) Option {
	declare := func(value string) string {
		// Only a Seed can lie outside its range, which then widens: a GUI refuses a default beyond it.
		number, err := strconv.ParseInt(value, 10, 64)
		if err != nil {
			unsigned, _ := strconv.ParseUint(value, 10, 64)
			number = int64(unsigned)
		}
		return fmt.Sprintf("%d min %d max %d", number, min(int64(least), number), max(int64(most), number))
	}
	return Option{Name: name, Kind: "spin", Help: help, Values: values, declare: declare}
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

func weight(name, unit string, field func(*Settings) *int) Option {
	return number(name, "What "+unit+" is worth to weighted.", -eval.MaxWeight, eval.MaxWeight, 1, field)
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
	option := Option{Name: "EvalFile", Kind: "string", Help: "Learned weights, used only in the game that they were trained for.", Values: "a path, or nothing for the built-in ones"}
	format := func(path string) string { return cmp.Or(path, emptyValue) }
	return bind(option, func(s *Settings) *string { return &s.Search.EvalFile }, format, func(text string) (string, bool) {
		if strings.EqualFold(text, emptyValue) {
			return "", true
		}
		return text, true
	})
}
