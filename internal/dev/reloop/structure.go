package reloop

import "slices"

// flow nests segments in loops and blocks by their dominator tree,
// after Norman Ramsey, "Beyond Relooper" (ICFP 2022).
type flow struct {
	segments []segment
	// rank is a segment's place in reverse postorder. A jump to a rank that is no higher closes a loop.
	rank []int
	// children is the segments that each one dominates directly, by rank.
	children [][]int
	isLoop   []bool

	// labels is the loops and blocks that are open, by the segment that a branch to each arrives at.
	labels []int
	code   []byte
}

// structure fails if a loop has two ways in, which takes a goto.
func structure(segments []segment) (code []byte, ok bool) {
	count := len(segments)
	f := flow{segments: segments, rank: make([]int, count), children: make([][]int, count), isLoop: make([]bool, count)}
	order := f.reversePostorder()
	for rank, s := range order {
		f.rank[s] = rank
	}
	dominators := slices.Repeat([]int{nowhere}, count)
	for _, s := range order {
		if s != 0 {
			f.children[dominators[s]] = append(f.children[dominators[s]], s)
		}
		for _, p := range segments[s] {
			switch {
			case p.target == nowhere:
			case f.rank[p.target] <= f.rank[s]:
				f.isLoop[p.target] = true
			case dominators[p.target] == nowhere:
				dominators[p.target] = s
			default:
				dominators[p.target] = f.commonDominator(dominators, s, dominators[p.target])
			}
		}
	}
	ok = f.write(0)
	return f.code, ok
}

func (f *flow) reversePostorder() (order []int) {
	seen := make([]bool, len(f.segments))
	var visit func(s int)
	visit = func(s int) {
		if s == nowhere || seen[s] {
			return
		}
		seen[s] = true
		for _, p := range f.segments[s] {
			visit(p.target)
		}
		order = append(order, s)
	}
	visit(0)
	slices.Reverse(order)
	return order
}

func (f *flow) commonDominator(dominators []int, a, b int) int {
	for a != b {
		if f.rank[a] < f.rank[b] {
			a, b = b, a
		}
		a = dominators[a]
	}
	return a
}

// write puts a segment inside a block for each of its children, and each child after the end of its block.
func (f *flow) write(s int) bool {
	if f.isLoop[s] {
		f.open(loop, s)
	}
	for _, child := range slices.Backward(f.children[s]) {
		f.open(block, child)
	}
	for _, p := range f.segments[s] {
		f.code = append(f.code, p.code...)
		if p.target == nowhere {
			continue
		}
		label := slices.Index(f.labels, p.target)
		if label < 0 {
			return false
		}
		f.code = encode(f.code, build(br, p.depth+len(f.labels)-1-label))
	}
	for _, child := range f.children[s] {
		f.close()
		if !f.write(child) {
			return false
		}
	}
	if f.isLoop[s] {
		f.close()
	}
	return true
}

func (f *flow) open(op opcode, target int) {
	f.labels, f.code = append(f.labels, target), encode(f.code, build(op, noResult))
}

func (f *flow) close() {
	f.labels, f.code = f.labels[:len(f.labels)-1], encode(f.code, build(end))
}
