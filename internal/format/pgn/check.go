package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
)

const unknownPlayer = "?"

// playerTags are the tags that may name each side.
var playerTags = [2][]string{{"White", "Red", "Player1"}, {"Black", "Blue", "Green", "Player2"}}

var resultTags = slices.Concat(playerTags[0], playerTags[1], fingerprintTags[:], []string{
	"Result", "Variant", "FEN", "Margin", "Termination", exactTermination, "Forfeit", "Adjudicated",
	"Run", "Pair", "Schedule", "Shard", "OpeningPlies",
})

// bearsOnResult tells the tags that decide how a game is counted from those that are remarks.
func bearsOnResult(name string) bool {
	return slices.ContainsFunc(resultTags, func(known string) bool { return strings.EqualFold(known, name) })
}

func (d *draft) hasPlayer(side position.Side) bool {
	return slices.ContainsFunc(playerTags[side], func(name string) bool { return findTag(d.tags, name) >= 0 })
}

// game holds a draft to the rules. It uses up the draft's tags.
func (d *draft) game(options Options) (*Game, *Error) {
	if d.fault != nil {
		return nil, d.fault
	}
	fail := func(err error) (*Game, *Error) { return nil, &Error{Line: d.line, Err: err} }
	if !d.ended && !options.OpenEnded {
		return fail(ErrTorn)
	}
	if fault := d.decodeTags(options.Encoding); fault != nil {
		return nil, fault
	}
	if d.afterTorn && (!d.hasPlayer(position.Player1) || !d.hasPlayer(position.Player2)) {
		return fail(errors.New("it lacks a player, so it may be the rest of the record before: give Event only once"))
	}
	start, err := d.start(options)
	if err != nil {
		return fail(err)
	}
	g := &Game{Start: start, Players: d.players(), HadVariations: d.variations}
	final, fault := d.play(g)
	if fault != nil {
		return nil, fault
	}
	if err := d.outcome(g, final); err != nil {
		return fail(err)
	}
	if g.Slot, err = d.slot(); err != nil {
		return fail(err)
	}
	d.tags = slices.DeleteFunc(d.tags, func(tag Tag) bool { return slices.Contains(rosterTags[:], tag) })
	g.Tags = append(g.Tags, d.tags...)
	return g, nil
}

// decodeTags refuses bytes that could not be decoded in a name, and lets them pass in a remark.
func (d *draft) decodeTags(encoding textfile.Encoding) *Error {
	for i, tag := range d.tags {
		// In UTF-8 a replacement character is what the writer wrote.
		if utf8.ValidString(tag.Value) && encoding == nil {
			continue
		}
		if err := textfile.Check(tag.Value); err != nil && bearsOnResult(tag.Name) {
			return &Error{Line: d.tagLines[i], Err: fmt.Errorf("tag %s: %w", tag.Name, err)}
		}
		d.tags[i].Value = strings.ToValidUTF8(tag.Value, "\uFFFD")
	}
	return nil
}

// take removes a tag and returns its value, or "".
func (d *draft) take(name string) string {
	i := findTag(d.tags, name)
	if i < 0 {
		return ""
	}
	value := d.tags[i].Value
	d.tags = slices.Delete(d.tags, i, i+1)
	return value
}

func (d *draft) start(options Options) (position.Position, error) {
	variant, fen := strings.TrimSpace(d.take("Variant")), strings.TrimSpace(d.take("FEN"))
	d.take("SetUp")
	game, err := position.GameOfFEN(fen)
	size := 0
	switch {
	case variant != "":
		if game, err = position.ParseGame(variant); err != nil {
			return position.Position{}, fmt.Errorf("tag Variant: %w", err)
		}
	case err != nil && options.Game == nil && d.afterTags && len(d.tagLines) == 0:
		return position.Position{}, errors.New("these moves have no tags, and belong to no record")
	case err != nil && options.Game == nil:
		return position.Position{}, ErrNoVariant
	case err != nil:
		game, size = *options.Game, options.Size
	}
	if fen == "" || strings.EqualFold(fen, "startpos") {
		return position.Start(game, size)
	}
	start, err := position.ParseFEN(game, fen)
	if err != nil {
		return start, fmt.Errorf("tag FEN: %w", err)
	}
	return start, nil
}

func (d *draft) players() [2]string {
	// Cute Games names the two tags as its settings say, even Black for the first
	// mover, but always writes them in the order of play, after Round.
	site, round := findTag(d.tags, "Site"), findTag(d.tags, "Round")
	if site >= 0 && d.tags[site].Value == "CuteGames" && round >= 0 && round+2 < len(d.tags) {
		first, second := d.tags[round+1], d.tags[round+2]
		d.tags = slices.Delete(d.tags, round+1, round+3)
		return [2]string{playerName(first.Value), playerName(second.Value)}
	}
	takeAny := func(names []string) string {
		for _, name := range names {
			if value := d.take(name); value != "" {
				return playerName(value)
			}
		}
		return unknownPlayer
	}
	return [2]string{takeAny(playerTags[0]), takeAny(playerTags[1])}
}

// playerName makes one player of names that differ only where nobody can see it.
func playerName(text string) string {
	return cmp.Or(textfile.OneLine(text), unknownPlayer)
}

// play fills in g.Moves, with the forced passes that people leave out.
func (d *draft) play(g *Game) (position.Position, *Error) {
	p := g.Start
	g.Moves = slices.Grow(g.Moves, len(d.moves))
	for _, written := range d.moves {
		if !p.IsLegal(written.move) {
			if p.IsLegal(position.Pass) {
				p, g.Moves = p.Play(position.Pass), append(g.Moves, position.Pass)
			}
			if err := p.Check(written.move); err != nil {
				number := (len(g.Moves)+int(g.Start.Turn()))/2 + 1
				return p, &Error{Line: written.line, Err: fmt.Errorf("move %d: %w", number, err)}
			}
		}
		p, g.Moves = p.Play(written.move), append(g.Moves, written.move)
		if written.comment != "" {
			g.SetComment(len(g.Moves)-1, strings.ToValidUTF8(written.comment, "\uFFFD"))
		}
	}
	return p, nil
}

func (d *draft) slot() (slot Slot, err error) {
	slot.Run = d.take("Run")
	if slot.Pair, _, err = d.takeFraction("Pair"); err != nil {
		return slot, err
	}
	if slot.Number, slot.Total, err = d.takeFraction("Schedule"); err != nil {
		return slot, err
	}
	slot.Shard, slot.Shards, err = d.takeFraction("Shard")
	return slot, err
}

// takeFraction reads a tag such as "3" or "3/8".
func (d *draft) takeFraction(name string) (part, whole int, err error) {
	text := d.take(name)
	if text == "" {
		return 0, 0, nil
	}
	number := func(text string) int {
		n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
		if err != nil {
			return 0
		}
		return int(n)
	}
	before, after, hasWhole := strings.Cut(text, "/")
	if part, whole = number(before), number(after); part < 1 || hasWhole && whole < part {
		return 0, 0, fmt.Errorf("tag %s is %s: write a place counted from 1, such as 3 or 3/8", name, quote(text))
	}
	return part, whole, nil
}
