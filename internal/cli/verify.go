package cli

import (
	"fmt"
	"io"

	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
)

type verifyCommand struct {
	File string `arg:"" help:"A file that solve --certificate wrote, or - for stdin."`
}

func (*verifyCommand) Help() string {
	return `It checks every step by the rules alone, with no search, and prints what is proved. The exit status is 1 if any step is wrong or missing.

Examples:

    foothold solve --game towers --size 6 --certificate six.proof
    foothold verify six.proof`
}

func (c *verifyCommand) Run(s streams) error {
	verify := func(proof io.Reader) ([]certificate.Claim, error) { return certificate.Verify(proof, nil) }
	var claims []certificate.Claim
	var err error
	if c.File == "-" {
		claims, err = verify(s.in)
	} else {
		claims, err = textfile.Parse(c.File, verify)
	}
	if err != nil {
		return fmt.Errorf("nothing is proved: %w", err)
	}
	for _, claim := range claims {
		fmt.Fprintf(s.out, "verified in %d steps: from %v, %s's final margin is at least %d\n",
			claim.Steps, claim.Position, position.Towers.Colour(claim.Side), claim.Margin)
	}
	if first, last := claims[0], claims[len(claims)-1]; first.Side != last.Side && first.Margin == -last.Margin {
		fmt.Fprintf(s.out, "so with perfect play %s's margin is exactly %d\n", position.Towers.Colour(first.Side), first.Margin)
	}
	return nil
}
