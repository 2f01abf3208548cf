package network

import (
	"errors"

	"example.com/foothold/internal/wedge"
)

// A folded file has the cells' rows only for the wedge, and then the later rows.
const (
	wedgeRows  = StateCount * wedge.Size
	foldedRows = wedgeRows + Rows - firstStageRow
)

// unfoldedRow is where a folded file's row belongs.
func unfoldedRow(r int) int {
	if r >= wedgeRows {
		return r - wedgeRows + firstStageRow
	}
	return CellRow(wedge.Cells[r%wedge.Size], uint8(r/wedge.Size))
}

// Fold is the network as a file a fifth the size of [Network.Encode]'s.
// It needs the cells to share their weights, as training leaves them.
func (n *Network) Fold() ([]byte, error) {
	body := make([]byte, 2*foldedRows*Width)
	low, high := body[:len(body)/2], body[len(body)/2:]
	for r := range foldedRows {
		for i, weight := range &n.Rows[unfoldedRow(r)] {
			// With the sign in the lowest bit, most high bytes are 0. Kept apart, they compress to little.
			zigzag := uint16(weight<<1 ^ weight>>15)
			low[r*Width+i], high[r*Width+i] = byte(zigzag), byte(zigzag>>8)
		}
	}
	again := New(n.Game())
	again.unfold(body)
	if *again != *n {
		return nil, errors.New("the weights are not the same under the board's symmetries")
	}
	return n.file(foldedVersion, body), nil
}

func (n *Network) unfold(body []byte) {
	low, high := body[:len(body)/2], body[len(body)/2:]
	images := wedge.Images()
	for r := range foldedRows {
		var row Row
		for i := range row {
			zigzag := uint16(low[r*Width+i]) | uint16(high[r*Width+i])<<8
			row[i] = int16(zigzag>>1 ^ -(zigzag & 1))
		}
		if r >= wedgeRows {
			n.Rows[unfoldedRow(r)] = row
			continue
		}
		for s := range images {
			wedge.Rearrange(&n.Rows[CellRow(images[s][r%wedge.Size], uint8(r/wedge.Size))], &row, uint8(s))
		}
	}
}
