package search

import "example.com/foothold/position"

// history is how well each side's moves have done lately, wherever they were played.
type history [2]historyScores

// historyScores has a slot for every cell, and one for a pass.
type historyScores [position.Pass + 1]int16

// maxHistoryScore bounds a score either way.
const maxHistoryScore = 1 << 13

// learn rewards a move that caused a cut-off, at the cost of those that failed to.
func (m *historyScores) learn(move position.Move, failed position.Bitboard, depth int) {
	change := min(32*depth*depth, maxHistoryScore/4)
	m.adjust(move, change)
	for ; failed != 0; failed &= failed - 1 {
		m.adjust(failed.First(), -change)
	}
}

// adjust moves a score toward a bound, the less the nearer it is, so that old results fade.
func (m *historyScores) adjust(move position.Move, change int) {
	m[move] += int16(change - int(m[move])*max(change, -change)/maxHistoryScore)
}

// moveList hands out moves, the most promising first. It sorts as it goes,
// since most nodes need only a move or two.
type moveList struct {
	count int
	// keys hold a priority above the move's eight bits.
	keys [position.Pass]int32
}

// fill lists placements by history score, or a pass if there are none.
func (l *moveList) fill(cells position.Bitboard, scores *historyScores) {
	l.count = 0
	if cells == 0 {
		l.add(position.Pass, 0)
	}
	for ; cells != 0; cells &= cells - 1 {
		l.add(cells.First(), int(scores[cells.First()]))
	}
}

func (l *moveList) add(move position.Move, priority int) {
	l.keys[l.count] = int32(priority)<<8 | int32(move)
	l.count++
}

// next removes the best move left. There must be one.
func (l *moveList) next() (move position.Move, priority int) {
	l.count--
	best := l.keys[l.count]
	for i, key := range l.keys[:l.count] {
		l.keys[i], best = min(key, best), max(key, best)
	}
	return position.Move(best), int(best >> 8)
}
