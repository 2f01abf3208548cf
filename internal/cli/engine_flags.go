package cli

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/foothold/protocol"
	"example.com/foothold/search"
)

// optionFlags gives a command a flag for each of the engine's options. Kong
// reads flags from struct tags, so the struct is made from their declarations.
type optionFlags struct{ kong.Plugins }

func (f *optionFlags) declareOptions() {
	var fields []reflect.StructField
	for _, option := range protocol.Options() {
		fields = append(fields, flagField(option))
	}
	f.Plugins = kong.Plugins{reflect.New(reflect.StructOf(fields)).Interface()}
}

func flagField(option protocol.Option) reflect.StructField {
	value := option.Value(protocol.DefaultSettings())
	field := reflect.StructField{Name: option.Name, Type: reflect.TypeFor[*string]()}
	help := fmt.Sprintf("%s Use %s.", option.Help, option.Values)
	// The alias is the option's own name, so --multipv is as good as --multi-pv.
	tag := `group:"Engine options:"`
	if name := strings.ToLower(option.Name); option.Name[1:] != name[1:] {
		tag += fmt.Sprintf(" aliases:%q", name)
	}
	if option.Kind == "check" {
		field.Type, help = reflect.TypeFor[*switchFlag](), fmt.Sprintf("%s The default is %s.", option.Help, value)
		tag += ` negatable:""`
	}
	if option.Kind == "string" {
		value = "FILE"
	}
	field.Tag = reflect.StructTag(fmt.Sprintf("%s placeholder:%q help:%q", tag, value, help))
	return field
}

// switchFlag is a bool that may also be given as setoption takes it: --ownbook false.
type switchFlag bool

func (switchFlag) IsBool() bool { return true }

func (f *switchFlag) Decode(ctx *kong.DecodeContext) error {
	on := true
	if ctx.Scan.Peek().Type == kong.FlagValueToken {
		word := ctx.Scan.Pop().String()
		var ok bool
		on, ok = protocol.ParseSwitch(word)
		if !ok {
			return fmt.Errorf("%.80q is not true or false", word)
		}
	}
	*f = switchFlag(on)
	return nil
}

// settings is the flags' values, which an engine has accepted.
func (f optionFlags) settings() (protocol.Settings, error) {
	settings := protocol.DefaultSettings()
	for field, value := range reflect.ValueOf(f.Plugins[0]).Elem().Fields() {
		if value.IsNil() {
			continue
		}
		if err := settings.Set(field.Name, fmt.Sprint(value.Elem())); err != nil {
			return settings, usageError{err}
		}
	}
	_, err := search.New(settings.Search)
	return settings, asUsage(err)
}

// plainSettings reads a command line as GUIs and referees give it: nothing but options, each with a good value.
// To build kong's parser would add a fifth to the engine's start, so it gets only the other lines.
func plainSettings(args []string) (settings protocol.Settings, plain bool) {
	settings = protocol.DefaultSettings()
	if len(args) == 0 {
		return settings, true
	}
	for ; len(args) > 0; args = args[1:] {
		name, value, given := strings.Cut(args[0], "=")
		if !given && len(args) > 1 && !isFlag(args[1]) {
			value, given, args = args[1], true, args[1:]
		}
		if !given || !strings.HasPrefix(name, "--") || settings.Set(name, value) != nil {
			return settings, false
		}
	}
	_, err := search.New(settings.Search)
	return settings, err == nil
}
