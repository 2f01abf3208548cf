package review

import (
	"context"
	"errors"
	"slices"

	"example.com/foothold/position"
	"example.com/foothold/search"
)

const (
	// UsualNodes is the unit of a review's work. A count, unlike a time, gives the same review on any machine.
	UsualNodes = 1_000_000
	// MostNodes is days of work.
	MostNodes int64 = 1_000_000_000_000
	// proofUnits is the most that the proofs of one game get. Each of its positions brings one unit.
	proofUnits = 12
	// endShare divides that for the end of an unfinished game. A dearer proof would leave too little for its moves.
	endShare = 3
	// spareUnits are more, to prove a mistake in the positions where those have just run out.
	spareUnits = 3
	// stepShare divides a unit for the least work of a step.
	stepShare = 4
	// hashSize, in MiB, is fixed because it changes what a count of nodes can prove.
	hashSize = 32
)

// Reviewer judges moves, with work in proportion to Nodes. Each call sets the
// engine's options and clears it, so that its answer depends on its arguments alone.
type Reviewer struct {
	Engine *search.Engine
	Nodes  int64
}

// Finding is what the searches make of one position of a game, before [Reconcile] sets it
// beside the others. Scores are final margins, in cells for the mover.
type Finding struct {
	// Lower and Upper are the proved bounds of the position's score.
	Lower int `json:"lower"`
	Upper int `json:"upper"`
	// Rival is the best of the moves that were not played, or the one played if no other can be better.
	Rival position.Move `json:"rival"`
	// Sure is set if Rival is proved to reach Lower.
	Sure bool `json:"sure"`
	// Lead is how much better Rival seems than the move played. It may be negative. It is as large
	// as a mistake only if a deeper search has confirmed it. Where no move was played it is Rival's score.
	Lead float64 `json:"lead"`
	// Spent is the nodes of the proofs, here and in all later positions.
	Spent int64 `json:"spent"`
}

func (f Finding) exact() bool { return f.Lower == f.Upper }

// settled reports whether both the score and a best move are proved.
func (f Finding) settled() bool { return f.exact() && f.Sure }

func (r Reviewer) reset() error {
	options := search.DefaultOptions()
	options.Hash, options.Seed = hashSize, 1
	if err := r.Engine.SetOptions(options); err != nil {
		return err
	}
	r.Engine.NewGame()
	return nil
}

// positionsOf is the start, and the position after each move.
func positionsOf(start position.Position, moves []position.Move) ([]position.Position, error) {
	positions := []position.Position{start}
	for i, move := range moves {
		if err := positions[i].Check(move); err != nil {
			return nil, err
		}
		positions = append(positions, positions[i].Play(move))
	}
	return positions, nil
}

// Step is given the findings on a game's last positions, or none, and puts one or more before them.
// The review is complete when there is one more finding than there are moves.
//
// Going backwards, the score of the move played is known, and it remains only to ask if another beats it.
// The steps end at the same positions for every caller, and each begins with an empty table.
func (r Reviewer) Step(
	ctx context.Context, start position.Position, moves []position.Move, findings []Finding,
) ([]Finding, error) {
	positions, err := positionsOf(start, moves)
	if err != nil {
		return nil, err
	}
	if len(findings) >= len(positions) {
		return nil, errors.New("every move has been reviewed")
	}
	if err := r.reset(); err != nil {
		return nil, err
	}
	w := &work{Reviewer: r, allowed: r.Nodes * int64(min(len(positions), proofUnits))}
	if len(findings) > 0 {
		w.spent = max(0, findings[0].Spent)
	}
	for end := w.spent + r.Nodes/stepShare; len(findings) < len(positions); {
		var f Finding
		if ply := len(moves) - len(findings); ply == len(moves) {
			f = w.examineEnd(ctx, positions[ply])
		} else {
			f = w.examine(ctx, positions[ply], moves[ply], findings[0])
		}
		f.Spent = w.spent
		findings = slices.Concat([]Finding{f}, findings)
		if len(findings) > 1 && (w.spent >= end || !f.exact()) || ctx.Err() != nil {
			break
		}
	}
	return findings, ctx.Err()
}

// examineEnd is for the position in which the record stops.
func (w *work) examineEnd(ctx context.Context, p position.Position) Finding {
	if p.Over() {
		return Finding{Lower: p.Margin(), Upper: p.Margin(), Rival: position.Pass}
	}
	f := w.solve(ctx, p, 0, w.allowed/endShare)
	if !f.settled() {
		best := w.estimate(ctx, p, 0, w.Nodes/estimateShare)
		f.Rival, f.Sure, f.Lead = best.Move, false, best.Score
	}
	return f
}

// examine is given the finding on the position after the move.
func (w *work) examine(ctx context.Context, p position.Position, move position.Move, after Finding) Finding {
	others := p.Placements() &^ move.Bit()
	if others == 0 {
		return Finding{Lower: -after.Upper, Upper: -after.Lower, Rival: move, Sure: true}
	}
	f := lookUp(p)
	if -after.Upper >= f.Lower {
		f.Lower, f.Rival, f.Sure = -after.Upper, move, true
	}
	if after.exact() {
		f = w.climb(ctx, p, others, f)
	}
	if f.settled() {
		if f.Rival != move && !after.exact() {
			f.Lead = w.lead(ctx, p, f.Rival, move)
		}
		return f
	}
	rival := w.estimate(ctx, p, others, w.Nodes/rivalShare)
	f.Lead = w.lead(ctx, p, rival.Move, move)
	f = w.accuse(ctx, p, rival, f, after)
	// A move that is proved better is passed over only for one that seems better still.
	if gain := float64(f.Lower + after.Lower); !f.Sure || gain <= 0 || f.Lead > gain {
		f.Rival, f.Sure = rival.Move, f.Sure && rival.Move == f.Rival
	}
	return f
}
