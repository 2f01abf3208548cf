package solver

import (
	"context"
	"errors"
	"io"

	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
	"example.com/foothold/search/solver/internal/certify"
	"example.com/foothold/search/solver/internal/towers"
)

// Certify writes a proof of each claim, which [certificate.Verify] can check. The claims are about one position.
// It is quick after a [Solver.Solve] that found them, and proves again whatever the table has lost.
func (s *Solver) Certify(ctx context.Context, out io.Writer, claims ...certificate.Claim) error {
	if len(claims) == 0 {
		return errors.New("a certificate needs a claim")
	}
	s.begin(ctx, claims[0].Position, 0)
	planner := certify.Cotanak
	if s.game == position.Towers {
		planner = towers.NewPlanner
	}
	return certify.Write(ctx, out, s.team, claims, planner)
}
