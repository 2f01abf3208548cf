package protocol

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/foothold/position"
	"example.com/foothold/protocol/internal/view"
	"example.com/foothold/protocol/internal/wire"
)

const noResponse = "response none"

func (s *session) setPosition(r request) {
	s.position, s.refusal = parsePosition(s.start, r.args)
	s.complain(s.refusal)
}

// parsePosition reads what follows the word position.
func parsePosition(start position.Position, args string) (position.Position, error) {
	words := strings.Fields(strings.ToLower(args))
	var moves []string
	if i := slices.Index(words, "moves"); i > 0 {
		words, moves = words[:i], words[i+1:]
	}
	p, err := parseBoard(start, words)
	if err != nil {
		return p, err
	}
	return p.PlayText(moves...)
}

func parseBoard(start position.Position, words []string) (position.Position, error) {
	if len(words) > 1 && words[0] == "fen" && words[1] == "startpos" {
		words = words[1:]
	}
	switch {
	case len(words) == 0:
		return start, errors.New("position needs startpos, or fen and a FEN")
	case words[0] == "startpos" && len(words) > 1:
		return start, fmt.Errorf("%.80q follows startpos: put the word moves before the moves", words[1])
	case words[0] == "startpos":
		return start, nil
	case words[0] != "fen":
		return start, fmt.Errorf("position needs startpos, or fen and a FEN, not %.80q", words[0])
	}
	p, err := position.ParseFEN(start.Game(), strings.Join(words[1:], " "))
	if wrong, ok := errors.AsType[*position.WrongGameError](err); ok {
		err = fmt.Errorf("%w: first send setoption name Game value %v", err, wrong.Game)
	}
	return p, err
}

// hasPosition complains if the last position was refused.
func (s *session) hasPosition() bool {
	if s.refusal != nil {
		s.complain(fmt.Errorf("there is no position, since the last one was refused: %w", s.refusal))
	}
	return s.refusal == nil
}

func (s *session) show(describe func(position.Position) string) {
	if s.hasPosition() {
		s.reply("%s", describe(s.position))
	}
}

func (s *session) query(args string) {
	topic, rest := wire.CutWord(strings.ToLower(args))
	answer, err := answerQuery(s.position, topic)
	if err == nil {
		s.complain(nothingAfter("query "+topic, rest))
	}
	s.complain(err)
	switch {
	case s.refusal != nil && topic == "gameover":
		s.reply("response true") // so that a runner ends the game
	case s.refusal != nil || err != nil:
		s.reply(noResponse)
	default:
		s.reply("%s", strings.TrimSpace("response "+answer))
	}
}

func answerQuery(p position.Position, topic string) (string, error) {
	const topics = "p1turn, gameover, result, moves, fen or influence"
	switch topic {
	case "p1turn":
		return strconv.FormatBool(p.Turn() == position.Player1), nil
	case "gameover":
		return strconv.FormatBool(p.Over()), nil
	case "result":
		return p.Result().String(), nil
	case "moves":
		return view.Moves(p), nil
	case "fen":
		return p.FEN(), nil
	case "influence":
		return influenceList(p), nil
	case "":
		return "", errors.New("query needs one of " + topics)
	default:
		return "", fmt.Errorf("unknown query %.80q: use %s", topic, topics)
	}
}

func influenceList(p position.Position) string {
	own, enemy := p.Influence()
	var cells []string
	for cell := range p.Empty().Cells() {
		cells = append(cells, fmt.Sprintf("%v=%d/%d", cell, own.At(cell), enemy.At(cell)))
	}
	return strings.Join(cells, " ")
}
