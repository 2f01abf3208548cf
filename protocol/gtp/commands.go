package gtp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/position"
	"example.com/foothold/protocol/internal/view"
)

type command struct {
	name string
	// usage names the arguments. One in brackets makes any number of them right.
	usage string
	run   handler
}

type handler func(*session, request) (string, error)

func commands() []command {
	return []command{
		{"protocol_version", "", constant("2")},
		{"name", "", constant("Foothold")},
		{"version", "", func(s *session, _ request) (string, error) { return s.Version, nil }},
		{"known_command", "NAME", (*session).knownCommand},
		{"list_commands", "", (*session).listCommands},
		{"quit", "", (*session).quit},

		{"boardsize", "SIZE", (*session).setSize},
		{"clear_board", "", func(s *session, _ request) (string, error) { return "", s.newGame() }},
		{"komi", "NUMBER", ignoreKomi},
		{"play", "COLOUR MOVE", (*session).play},
		{"genmove", "COLOUR", (*session).generateAndPlay},
		{"reg_genmove", "COLOUR", (*session).generateOnly},
		{"undo", "", (*session).undo},
		{"time_settings", "MAIN_SECONDS PERIOD_SECONDS PERIOD_MOVES", (*session).setTiming},
		{"time_left", "COLOUR SECONDS MOVES", (*session).setClock},
		{"final_score", "", (*session).finalScore},
		{"showboard", "", about(func(p position.Position) string { return "\n" + view.Board(p) })},

		{"gogui-title", "", about(func(p position.Position) string { return p.Game().Title() })},
		{"gogui-interrupt", "", constant("")},
		{"gogui-analyze_commands", "", constant(analysisCommands)},
		{"gogui-setup", "[COLOUR CELL ...]", (*session).setUp},
		{"gogui-setup_player", "COLOUR", (*session).setUpPlayer},
		{"gogui-rules_setup", "[COLOUR CELL ...]", (*session).setUp},
		{"gogui-rules_game_id", "", about(gameID)},
		{"gogui-rules_board_size", "", about(func(p position.Position) string { return strconv.Itoa(p.Size()) })},
		{"gogui-rules_board", "", about(boardRows)},
		{"gogui-rules_board_gfx", "", about(boardDrawing)},
		{"gogui-rules_legal_moves", "", about(func(p position.Position) string { return vertices(p.Moves()) })},
		{"gogui-rules_side_to_move", "", about(func(p position.Position) string { return colours[p.Turn()] })},
		{"gogui-rules_final_result", "", about(standing)},
		{"gogui-rules_captured_count", "", (*session).capturedCount},

		{"foothold-influence", "", about(influenceDrawing)},
		{"foothold-scores", "", (*session).scoreMoves},
		{"foothold-option", "[NAME VALUE]", (*session).option},
	}
}

func constant(answer string) handler {
	return func(*session, request) (string, error) { return answer, nil }
}

// about is a command that only describes the position.
func about(describe func(position.Position) string) handler {
	return func(s *session, _ request) (string, error) { return describe(s.position()), nil }
}

func (c command) takes(arguments int) bool {
	return strings.HasPrefix(c.usage, "[") || arguments == len(strings.Fields(c.usage))
}

func (s *session) find(name string) (command, bool) {
	if i := slices.IndexFunc(s.commands, func(c command) bool { return c.name == name }); i >= 0 {
		return s.commands[i], true
	}
	return command{}, false
}

func (s *session) knownCommand(r request) (string, error) {
	_, known := s.find(r.args[0])
	return strconv.FormatBool(known), nil
}

func (s *session) listCommands(request) (string, error) {
	var names []string
	for _, c := range s.commands {
		names = append(names, c.name)
	}
	return strings.Join(names, "\n"), nil
}

func (s *session) quit(request) (string, error) {
	s.done = true
	return "", nil
}

// syntaxError begins with GTP's own words, as every failure does that has some.
func syntaxError(format string, args ...any) error {
	return fmt.Errorf("syntax error: "+format, args...)
}
