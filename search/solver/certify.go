package solver

import (
	"context"
	"errors"
	"io"

	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
	"example.com/foothold/search/solver/internal/towers"
)

// Certify writes a Towers proof of each claim, which [certificate.Verify] can check. The claims are about one position.
// It is quick after a [Solver.Solve] that found them, and proves again whatever the table has lost.
func (s *Solver) Certify(ctx context.Context, out io.Writer, claims ...certificate.Claim) error {
	if len(claims) == 0 || claims[0].Position.Game() != position.Towers {
		return errors.New("a certificate needs a claim about a position of Towers")
	}
	s.begin(ctx, claims[0].Position, 0)
	return s.team.Workers[0].(*towers.Worker).Certify(ctx, out, claims)
}
