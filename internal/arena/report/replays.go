package report

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

// A replay is a string with one letter for each change to the board, so that the
// page needs no rules and a game takes about a byte a move. The page is told the code.
const (
	cellLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	passLetter  = "."
	captureMark = "!" // the cell after it was captured by the move before it
)

// Replays collects games for the page. The zero value is ready to use.
type Replays struct {
	names, runs, endings numbering[string]
	starts               numbering[position.Position]
	games                []replay
}

// numbering gives each distinct value its place in a list.
type numbering[T comparable] struct {
	values []T
	places map[T]int
}

func (n *numbering[T]) of(value T) int {
	place, known := n.places[value]
	if !known {
		if n.places == nil {
			n.places = map[T]int{}
		}
		place = len(n.values)
		n.values, n.places[value] = append(n.values, value), place
	}
	return place
}

type replay struct {
	run, number                       int
	red, other, start, ending, margin int
	plies, reason                     string
	comments                          string // one line for each ply
	bothLost                          bool
}

// MarshalJSON writes the row that the page's script calls a Row.
func (r replay) MarshalJSON() ([]byte, error) {
	return json.Marshal([...]any{r.red, r.other, r.start, r.ending, r.margin, r.plies, r.reason, r.comments, r.bothLost})
}

// Add takes a finished game.
func (r *Replays) Add(g *pgn.Game) {
	plies, p := make([]byte, 0, len(g.Moves)+8), g.Start
	for _, move := range g.Moves {
		plies = append(plies, (cellLetters + passLetter)[move])
		if move != position.Pass && p.Captured(move) != 0 {
			plies = append(plies, captureMark+lettersOf(p.Captured(move))...)
		}
		p = p.Play(move)
	}
	r.games = append(r.games, replay{
		run: r.runs.of(g.Slot.Run), number: g.Slot.Number,
		red: r.names.of(g.Players[position.Player1]), other: r.names.of(g.Players[position.Player2]),
		start: r.starts.of(g.Start), ending: r.endings.of(string(g.Termination)), margin: g.Margin,
		plies: string(plies), reason: g.Reason, comments: strings.Join(g.Comments, "\n"), bothLost: g.BothForfeited(),
	})
}

func lettersOf(cells position.Bitboard) string {
	var letters []byte
	for cell := range cells.Cells() {
		letters = append(letters, cellLetters[cell])
	}
	return string(letters)
}

// pageData is what the page's script calls Data.
type pageData struct {
	Letters   string      `json:"letters"`
	Pass      string      `json:"pass"`
	Capture   string      `json:"capture"`
	CellNames []string    `json:"cellNames"`
	Names     []string    `json:"names"`
	Endings   []string    `json:"endings"`
	Normal    string      `json:"normal"`
	Starts    []pageStart `json:"starts"`
	Games     []replay    `json:"games"`
	Chosen    string      `json:"chosen"`
}

type pageStart struct {
	Game    position.Game `json:"game"`
	Colours [2]string     `json:"colours"`
	Size    int           `json:"size"`
	Turn    position.Side `json:"turn"`
	Cells   string        `json:"cells"`
	Pieces  [2]string     `json:"pieces"`
}

func (r *Replays) data() pageData {
	slices.SortStableFunc(r.games, func(a, b replay) int { return cmp.Or(cmp.Compare(a.run, b.run), cmp.Compare(a.number, b.number)) })
	data := pageData{
		Letters: cellLetters, Pass: passLetter, Capture: captureMark,
		Names: r.names.values, Endings: r.endings.values, Normal: string(pgn.Normal), Games: r.games,
	}
	for cell := range position.Pass {
		data.CellNames = append(data.CellNames, cell.String())
	}
	for _, p := range r.starts.values {
		start := pageStart{Game: p.Game(), Size: p.Size(), Turn: p.Turn(), Cells: lettersOf(p.Board())}
		for _, side := range [...]position.Side{position.Player1, position.Player2} {
			start.Colours[side], start.Pieces[side] = p.Game().Colour(side), lettersOf(p.Pieces(side))
		}
		data.Starts = append(data.Starts, start)
	}
	return data
}
