package calls

import (
	"slices"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/position"
)

// frame is all that the page shows of one position. page/script/types.js describes the fields.
type frame struct {
	FEN      string        `json:"fen"`
	Size     int           `json:"size"`
	Turn     position.Side `json:"turn"`
	Over     bool          `json:"over"`
	Counts   [2]int        `json:"counts"`
	Margin   int           `json:"margin"`
	Cells    []cell        `json:"cells"`
	Move     string        `json:"move,omitempty"`
	Placed   string        `json:"placed,omitempty"`
	Captured string        `json:"captured,omitempty"`
}

type cell struct {
	Name      position.Move   `json:"name"`
	Owner     *position.Side  `json:"owner,omitempty"`
	Legal     bool            `json:"legal,omitempty"`
	Influence []int           `json:"influence,omitempty"`
	Sources   []position.Move `json:"sources,omitempty"`
}

// frameAt is the game after so many plies, of which a resignation is the last.
func frameAt(g *play.Game, plies int) frame {
	if plies > len(g.Moves()) {
		return frameAt(g, len(g.Moves())).resigned()
	}
	p := g.Positions()[plies]
	f := frame{
		FEN: p.FEN(), Size: p.Size(), Turn: p.Turn(), Over: p.Over(), Margin: p.Margin(), Cells: cellsOf(p),
		Counts: [2]int{p.Pieces(position.Player1).Count(), p.Pieces(position.Player2).Count()},
	}
	if plies > 0 {
		f.Move = g.Moves()[plies-1].String()
	}
	placed, captured := g.LastPlacement(plies)
	if placed != position.NoMove {
		f.Placed = placed.String()
	}
	if captured != 0 {
		f.Captured = captured.First().String()
	}
	return f
}

func (f frame) resigned() frame {
	f.Over, f.Move = true, resignWord
	for i := range f.Cells {
		f.Cells[i].Legal = false
	}
	return f
}

func cellsOf(p position.Position) (cells []cell) {
	own, enemy := p.Influence()
	legal := p.Placements()
	for name := range p.Board().Cells() {
		c := cell{Name: name, Legal: legal.Has(name)}
		switch {
		case p.Own().Has(name):
			c.Owner = new(p.Turn())
		case p.Enemy().Has(name):
			c.Owner = new(p.Turn().Other())
		default:
			c.Influence, c.Sources = []int{own.At(name), enemy.At(name)}, slices.Collect(p.Sources(name).Cells())
		}
		cells = append(cells, c)
	}
	return cells
}
