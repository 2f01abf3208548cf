package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/search/certificate"
)

type verifyCommand struct {
	File string `arg:"" help:"A file that solve --certificate wrote, or - for stdin."`
}

func (*verifyCommand) Help() string {
	return `It checks every step by the rules alone, with no search, and prints what is proved. The exit status is 1 if any step is wrong or missing.

Examples:

    foothold solve --certificate six.proof
    foothold verify six.proof`
}

func (c *verifyCommand) Run(ctx context.Context, s streams) error {
	var claims []certificate.Claim
	err := readCertificate(ctx, s, c.File, func(proof io.Reader) (err error) {
		claims, err = certificate.Verify(proof, nil)
		return err
	})
	if err != nil {
		return fmt.Errorf("nothing is proved: %w", err)
	}
	for _, claim := range claims {
		fmt.Fprintf(s.out, "verified in %d steps: from %v, %s's final margin is at least %d\n",
			claim.Steps, claim.Position, claim.Position.Game().Colour(claim.Side), claim.Margin)
	}
	if first, last := claims[0], claims[len(claims)-1]; first.Side != last.Side && first.Margin == -last.Margin {
		colour := first.Position.Game().Colour(first.Side)
		fmt.Fprintf(s.out, "so with perfect play %s's margin is exactly %d\n", colour, first.Margin)
	}
	return nil
}

func readCertificate(ctx context.Context, s streams, path string, parse func(io.Reader) error) error {
	// The steps hold no pointers, so it is cheap to keep the memory close to what they need.
	const gcPercent = 20
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	return parseInput(ctx, s, path, func(proof io.Reader) error { return parse(asText(proof)) })
}

// textStream is text however it was saved, as UTF-8 with "\n" after each line. A [textfile.File] would limit its size.
type textStream struct {
	lines  *textfile.Reader
	unread bytes.Buffer
}

func asText(r io.Reader) io.Reader { return &textStream{lines: textfile.NewReader(r)} }

func (t *textStream) Read(buffer []byte) (int, error) {
	if t.unread.Len() == 0 {
		line, err := t.lines.Line()
		if bad, ok := errors.AsType[*textfile.LineError](err); ok {
			return 0, bad.Err // The parser numbers the line.
		} else if err != nil {
			return 0, err
		}
		t.unread.Write(line)
		t.unread.WriteByte('\n')
	}
	return t.unread.Read(buffer)
}
