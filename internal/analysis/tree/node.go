package tree

import (
	"encoding/json"
	"math"
	"strconv"

	"example.com/foothold/position"
)

// Node is a position that the search visited. Every value is for the side to move at the root.
type Node struct {
	// Move led here. The root has none.
	Move string `json:"move,omitempty"`
	FEN  string `json:"fen"`
	// Max is set where the root's side moves.
	Max bool `json:"max"`
	// Alpha and Beta are the window on arrival. Without pruning it stays open.
	Alpha Limit `json:"alpha"`
	Beta  Limit `json:"beta"`
	Value int   `json:"value"`
	Bound Bound `json:"bound"`
	// Over marks a finished game.
	Over bool `json:"over,omitempty"`
	// Hit marks a node that the table ended. From is the moves to the node that stored the entry.
	Hit  bool     `json:"hit,omitempty"`
	From []string `json:"from,omitempty"`
	// Nodes counts this position and those visited under it, drawn or not.
	Nodes uint64 `json:"nodes"`
	// Children are in the order tried. A node at the drawing's last ply has none, whatever Nodes says.
	Children []*Node `json:"children,omitempty"`
	// Cut is the moves that were never tried, since α reached β.
	Cut []position.Move `json:"cut,omitempty"`
}

// Limit is one end of a window.
type Limit int

// Infinity is the open end of a window, which JSON gives as null.
const Infinity Limit = math.MaxInt32

func (l Limit) String() string {
	switch l {
	case Infinity:
		return "+∞"
	case -Infinity:
		return "-∞"
	default:
		return strconv.Itoa(int(l))
	}
}

// MarshalJSON implements [json.Marshaler].
func (l Limit) MarshalJSON() ([]byte, error) {
	if l == Infinity || l == -Infinity {
		return json.Marshal(nil)
	}
	return json.Marshal(int(l))
}

// Bound says how a node's value stands to its minimax value, which a cut at or under it can leave unknown.
type Bound string

// The minimax value equals the node's, is at least that, or is at most that.
const (
	Exact Bound = "exact"
	Lower Bound = "lower"
	Upper Bound = "upper"
)

// Drawing limits what a search keeps of its tree. The zero value keeps the root alone.
type Drawing struct {
	// Depth is the most plies kept.
	Depth int
	// Nodes is the most nodes kept. Whole plies are dropped, deepest first, to stay within it.
	Nodes int
}

// recorder makes the nodes of one iteration.
type recorder struct {
	Drawing
	kept  int
	atPly []int
}

// add is a new node, or nil if its ply is not drawn.
func (r *recorder) add(ply int) *Node {
	if ply > r.Depth {
		return nil
	}
	r.kept++
	r.atPly[ply]++
	for ; r.kept > r.Nodes && r.Depth > 0; r.Depth-- {
		r.kept -= r.atPly[r.Depth]
	}
	return &Node{}
}

// trim drops what lies more than so many plies under the node.
func (n *Node) trim(plies int) {
	if plies == 0 {
		n.Children = nil
	}
	for _, child := range n.Children {
		child.trim(plies - 1)
	}
}
