package proof

// Both games are searched with relevance zones, as Hex and life-and-death problems are. Each test has a loser,
// and its proof holds in every position where the winner has the same pieces and the loser's fit a zone.
// So one proof refutes many moves, and serves many later positions.
//
// The table holds a zone for the position with the loser to move. A key's B is the free cells, and its A is
// the winner's pieces with the held cells. The winner's pieces alone choose the bucket.

// Zone is a proof that the winner reaches Bound if the loser has pieces on all of Held, and on none outside Free.
type Zone struct {
	Bound      int
	Free, Held bitboard
}

// Near is what the table has that is close to a proof.
type Near struct {
	// Distance is the fewest cells by which the loser's pieces miss the zone of a proof, so 0 if there is one.
	Distance uint8
	// Kin counts the zones that were found with the same pieces of the winner's.
	Kin uint8
}

const (
	// NoneNear is the distance to a proof that the table does not have.
	NoneNear = 4
	// The zones of one winner can be many. Where so many crowd a bucket, they go on in the next, up to a chain's length.
	crowd, chainLength = 2, 16
)

// ZoneBucket is where the zones of a winner's pieces begin.
func (t *Table) ZoneBucket(winner bitboard) *Bucket { return t.Bucket(Key{A: winner}, 0) }

func (b *Bucket) holds(slot int, winner bitboard) bool {
	return b.Keys[slot].A&^b.Keys[slot].B == winner && b.Entries[slot].Zoned
}

func (b *Bucket) zone(slot int) Zone {
	k := b.Keys[slot]
	return Zone{int(b.Entries[slot].Lower), k.B, k.A & k.B}
}

// BestZone finds a proof that the winner reaches beta against the loser's pieces, with the loser to move.
func (t *Thread) BestZone(b *Bucket, winner, loser bitboard, beta int) (best Zone, near Near) {
	best, near = Zone{Bound: -Unbounded}, Near{Distance: NoneNear}
	consider := func(z Zone) {
		if z.Bound >= beta {
			misfits := uint8((loser&^z.Free | z.Held&^loser).Count())
			near.Distance = min(near.Distance, misfits)
			if misfits == 0 && z.Free.Count() >= best.Free.Count() {
				best = z
			}
		}
	}
	for link := 1; ; link++ {
		before := near.Kin
		t.Table.Lock(b)
		for slot := range Slots {
			if b.holds(slot, winner) {
				consider(b.zone(slot))
				near.Kin++
			}
		}
		t.Table.Unlock(b)
		if near.Kin-before < crowd || link == chainLength || near.Distance == 0 {
			break
		}
		b = t.Table.Bucket(Key{A: winner}, link)
	}
	if near.Distance != 0 && t.Team.lemmas.mayHold(winner) {
		for _, lemma := range t.Team.lemmas.of(winner) {
			consider(lemma.Zone)
		}
	}
	return best, near
}

// StoreZone overwrites a proof that the new one implies, or else the one least worth keeping at the chain's end.
func (t *Thread) StoreZone(winner bitboard, z Zone, nodes uint64) {
	t.Stored++
	for link, stored := 0, false; !stored; link++ {
		b, effort := t.Table.Bucket(Key{A: winner}, link), Effort(nodes)
		t.Table.Lock(b)
		slot, kin := t.Table.LeastWorth(b), 0
		for i := 0; i < Slots && !stored; i++ {
			if b.holds(i, winner) {
				kin++
				if z.implies(b.zone(i)) {
					slot, effort, stored = i, max(effort, b.Entries[i].Effort()), true
				}
			}
		}
		stored = stored || kin < crowd || link+1 == chainLength || b.Keys[slot] == Key{}
		if stored {
			t.Table.Put(b, slot, Key{winner | z.Held, z.Free}, Entry{Lower: int8(z.Bound), Zoned: true}, effort)
		}
		t.Table.Unlock(b)
	}
}

func (z Zone) implies(other Zone) bool {
	return other.Free&^z.Free == 0 && z.Held&^other.Held == 0 && other.Bound <= z.Bound
}

// Lemma is the zone as a lemma.
func (z Zone) Lemma(winner bitboard, nodes uint64) Lemma {
	return Lemma{First: winner | z.Held, Second: z.Free, Lower: z.Bound, Upper: Unbounded, Nodes: nodes}
}
