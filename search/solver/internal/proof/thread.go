package proof

import "example.com/foothold/position"

const (
	// pollInterval is the nodes between looks at the team: some tens of microseconds.
	pollInterval = 512
	// statusPlies is the most branches that a thread keeps.
	statusPlies = 8
	// LemmaNodes is the least work that makes a result a lemma: some milliseconds.
	LemmaNodes = 1 << 15
)

// Lemma is solver.Lemma.
type Lemma struct {
	First, Second position.Bitboard
	Waits         int
	Lower, Upper  int
	Nodes         uint64
}

// Branch is solver.Branch.
type Branch struct {
	Move           position.Move
	Refuted, Total int
}

// Thread is the part of a worker that is the same in both games.
type Thread struct {
	Team  *Team
	Table *Table
	// Nodes counts the positions bounded. polled is its value at the last poll.
	Nodes, polled uint64
	// Stored counts the proofs since the last poll.
	Stored uint64
	// Halted makes every call of the search return at once, with a meaningless value.
	Halted bool
	// Beta and Branches are the test in hand, and the first moves of the line in hand.
	Beta     int
	Branches []Branch
	// OnPoll, if not nil, is called at each poll.
	OnPoll func()
	trail  trail
}

// State gives the team the thread that a worker embeds.
func (t *Thread) State() *Thread { return t }

func (t *Thread) begin() { t.Nodes, t.polled, t.Halted, t.OnPoll = 0, 0, false, nil }

// Halts polls if that is due, and reports whether the thread is halted.
func (t *Thread) Halts() bool {
	if t.Nodes-t.polled >= pollInterval && !t.Halted {
		t.poll()
	}
	return t.Halted
}

// poll halts the thread if its work is over, is done by another, or must wait for a larger table.
func (t *Thread) poll() {
	t.Table.stored.Add(t.Stored)
	t.Team.spent.Add(t.Nodes - t.polled)
	t.polled, t.Stored = t.Nodes, 0
	if t.OnPoll != nil {
		t.OnPoll()
	}
	t.Halted = t.Team.over() || t.Table.outgrown() || t.trail.isOvertaken()
}

// Enter notes the move that the thread is about to search.
func (t *Thread) Enter(ply int, move position.Move, left, total int) {
	if ply < statusPlies {
		t.Branches = append(t.Branches[:ply], Branch{move, total - left, total})
	}
}

// RootEffort is the nodes to claim for the lemma of a root move.
// However cheap it was here, it may be dear to a run that lacks this table.
func (t *Thread) RootEffort() uint64 { return max(t.Nodes, LemmaNodes) }
