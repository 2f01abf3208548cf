package cost

// The size of a large proof is estimated as Knuth estimates a backtrack tree: follow a few of its lines,
// and count each for those that were left out. The models then judge only small proofs, which they know best.

// Probe is a node of the defender's that stands for others like it.
type Probe[Node any] struct {
	Node Node
	// Weight is the logarithm of how many, and Rank is its own predicted cost.
	Weight, Rank int32
}

const (
	// transposed is taken off a line's weight for each pair of plies, since the
	// table shares some of its proof with other lines.
	transposed = 100
	// surprise is the most that a line may add to its predicted cost by
	// failing, since a search would turn to another answer.
	surprise = 384
)

// Next is the probe after a defence, and an answer of the given rank.
func (p *Probe[Node]) Next(n Node, rank int32) Probe[Node] {
	return Probe[Node]{n, p.Weight - transposed, rank}
}

// Nodes is what such an answer counts for if it is not followed.
func (p *Probe[Node]) Nodes(rank int32) float64 {
	return NodesOf(p.Weight + min(rank, p.Rank+surprise))
}

// Failed is what a defence with no answer counts for.
func (p *Probe[Node]) Failed() float64 { return p.Nodes(Hopeless + surprise) }

// Sample is the rank of refuting every move of a node. It follows about so many lines at a time until they are small.
// With none, it adds up the predictions after each defence.
//
// sum is the nodes that a probe stands for, apart from the large proofs under it.
// If there are lines, it adds those to a list.
func Sample[Node any](n Node, lines int, sum func(Probe[Node], []Probe[Node]) (float64, []Probe[Node])) int32 {
	total, large := sum(Probe[Node]{n, 0, Hopeless}, nil)
	for len(large) > 0 {
		probes := resample(large, lines)
		large = nil
		for _, p := range probes {
			var nodes float64
			nodes, large = sum(p, large)
			total += nodes
		}
	}
	return min(RankOf(1+total), Hopeless)
}

// resample keeps about so many probes, at even steps through their running cost, and weights each for those left out.
func resample[Node any](probes []Probe[Node], count int) []Probe[Node] {
	var step float64
	for _, p := range probes {
		step += NodesOf(p.Weight+p.Rank) / float64(count)
	}
	kept, due := probes[:0], 0.5
	for _, p := range probes {
		share := min(1, NodesOf(p.Weight+p.Rank)/step)
		due -= share
		if due <= 0 {
			due++
			p.Weight -= RankOf(share)
			kept = append(kept, p)
		}
	}
	return kept
}
