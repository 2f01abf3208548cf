package certificate_test

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
	"example.com/foothold/search/solver"
)

// small proves 4×4 Towers. It is the example in the manual.
const small = `foothold-certificate 1
position r2g/4/4/g2r r
claim red 8
step 800020100000000 100000800000000 c2
start b3:1
claim green -8
step 100000800000000 800000100000000 c3 b2
start pass:1
end
`

// smallCotanak is the manual's other example.
const smallCotanak = `foothold-certificate 2
game cotanak
position rrrr/rr2/2bb/bbbb r
claim red 0
step 70f00000000 f0c000000000000 b2 d3
start c3:1
end
`

func ExampleVerify() {
	claims, err := certificate.Verify(strings.NewReader(small), nil)
	fmt.Println(len(claims), claims[0].Margin, claims[1].Margin, err)
	// Output: 2 8 -8 <nil>
}

func TestAlteredCertificatesAreRefused(t *testing.T) {
	for name, c := range map[string]struct{ old, altered, cause string }{
		"a defence left out":      {"00 c2\n", "00\n", "line 4: the defence"},
		"an illegal answer":       {"00 c2\n", "00 b1\n", "line 4: the defence"},
		"an illegal first move":   {"b3:1", "c3:1", "line 5: c3:1 is not a legal move"},
		"a larger claim":          {"red 8", "red 9", "line 4: the defence"},
		"a larger second claim":   {"green -8", "green -7", "line 7: the defence"},
		"the other side's claim":  {"claim red", "claim green", "defender's turn"},
		"a step that uses itself": {"00 c2", "00 c2:1", `line 4: "1" is not the number of an earlier step`},
		"a cycle of two":          {"00 c2\n", "00 c2:2\nstep 800020100000000 100000800000000 pass:1\n", "not the number of an earlier step"},
		"another claim's step":    {"step 100000800000000 800000100000000 c3 b2\n", "", `line 7: "1" is not`},
		"a tower for free":        {"start b3:1", "start pass:1", "line 5: pass:1 is not"},
		"a move out of turn":      {"start pass:1", "start c3:1", "defender's turn"},
		"another position":        {"r2g/4/4/g2r", "r2g/4/3g/g2r", "line 5"},
		"a finished loss":         {"step 800020100000000 100000800000000 c2", "step 0 0", "the defender cannot place"},
		"a cell held twice":       {"step 800020100000000 1", "step 900020100000000 1", "two separate sets"},
		"a cell off the board":    {"step 800020100000000", "step 800020100000001", "two separate sets"},
		"a wrong mirror":          {"start b3:1", "mirror 1 1\nstart b3:2", "line 6"},
		"no such mirror":          {"start b3:1", "mirror 1 8\nstart b3:2", "not 0 to 7"},
		"no start":                {"start b3:1\n", "", "line 5: expected step, mirror or start"},
		"no end":                  {"end\n", "", "cut short"},
		"more after the end":      {"end\n", "end\nclaim red 9\n", "nothing may follow"},
		"a later version":         {"certificate 1", "certificate 3", "begins with"},
		"the other game":          {"r2g/4/4/g2r", "r3/4/4/3b", "line 2"},
		"a line without end":      {"00 c2\n", "00" + strings.Repeat(" c2", 30_000), "line 4: it is longer than the limit"},
		"an empty file":           {small, "", "cut short"},
	} {
		if !strings.Contains(small, c.old) {
			t.Fatalf("%s: the certificate has no %q", name, c.old)
		}
		if _, err := certificate.Verify(strings.NewReader(strings.Replace(small, c.old, c.altered, 1)), nil); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %v, want %q", name, err, c.cause)
		}
	}
}

func TestAlteredCertificatesOfCotanakAreRefused(t *testing.T) {
	if claims, err := certificate.Verify(strings.NewReader(smallCotanak), nil); err != nil || len(claims) != 1 {
		t.Fatalf("got %v, %v", claims, err)
	}
	for name, c := range map[string]struct{ old, altered, cause string }{
		"a defence left out":    {" b2 d3", " b2", "line 5: the defence"},
		"an illegal answer":     {" b2 d3", " a1 d3", "line 5: the defence"},
		"a larger claim":        {"red 0", "red 1", "line 5: the defence"},
		"another first move":    {"c3:1", "d3:1", "line 6: d3:1 is not"},
		"no reason":             {"c3:1", "c3", "line 6: c3 is not"},
		"a mirror":              {"start", "mirror 1 0\nstart", "only Towers has mirrors"},
		"the lemmas of Towers":  {"game cotanak", "game towers", "line 3"},
		"no game":               {"game cotanak\n", "", "line 2: expected game"},
		"an unknown game":       {"game cotanak", "game chess", "not cotanak or towers"},
		"a game in version 1":   {"certificate 2", "certificate 1", "line 2: expected position"},
		"a colour of Towers":    {"claim red", "claim green", "not red or blue"},
		"a win on a bare board": {"rrrr/rr2/2bb/bbbb r\nclaim red 0", "4/4/4/4 r\nclaim red 1\nstart pass", "line 5"},
	} {
		if !strings.Contains(smallCotanak, c.old) {
			t.Fatalf("%s: the certificate has no %q", name, c.old)
		}
		_, err := certificate.Verify(strings.NewReader(strings.Replace(smallCotanak, c.old, c.altered, 1)), nil)
		if err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %v, want %q", name, err, c.cause)
		}
	}
}

func TestStepsKeepTheirNumbersInALongProof(t *testing.T) {
	// Each step mirrors the one before, so only the odd ones fit the start.
	var mirrors strings.Builder
	for step := 1; step < 9000; step++ {
		fmt.Fprintf(&mirrors, "mirror %d 1\n", step)
	}
	for step, fits := range map[int]bool{1: true, 4096: false, 4097: true, 8192: false, 8193: true, 8999: true, 9000: false, 9001: false} {
		proof := strings.Replace(small, "start b3:1", fmt.Sprintf("%sstart b3:%d", &mirrors, step), 1)
		if _, err := certificate.Verify(strings.NewReader(proof), nil); (err == nil) != fits {
			t.Errorf("step %d: got %v", step, err)
		}
	}
}

func TestNoPartOfARealCertificateCanBeSpared(t *testing.T) {
	p, _ := position.Start(position.Towers, 6)
	s, err := solver.New(4, 1)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var proof bytes.Buffer
	if err := s.Certify(context.Background(), &proof, certificate.Claim{Position: p, Side: position.Player1, Margin: 6}); err != nil {
		t.Fatal(err)
	}
	verify := func(text string) error {
		_, err := certificate.Verify(strings.NewReader(text), nil)
		return err
	}
	if err := verify(strings.ReplaceAll(proof.String(), "\n", "\r\n")); err != nil || !strings.Contains(proof.String(), "\nmirror ") {
		t.Fatalf("got %v, or no mirror", err)
	}
	if verify(strings.Replace(proof.String(), "red 6", "red 7", 1)) == nil {
		t.Error("a margin of 7 is accepted")
	}
	lines, lastAnswer := strings.Split(proof.String(), "\n"), regexp.MustCompile(`^(step \w+ \w+.*) \S+$`)
	for i := 0; i < len(lines); i += 7 {
		if altered := slices.Clone(lines); lastAnswer.MatchString(lines[i]) && strings.Count(lines[i], " ") == 3 {
			if altered[i] = lastAnswer.ReplaceAllString(lines[i], "$1"); verify(strings.Join(altered, "\n")) == nil {
				t.Errorf("line %d is accepted without its only answer", i+1)
			}
		}
	}
}

// FuzzVerify holds whatever is accepted to the solver.
func FuzzVerify(f *testing.F) {
	f.Add(small)
	f.Add(smallCotanak)
	f.Fuzz(func(t *testing.T, text string) {
		claims, _ := certificate.Verify(strings.NewReader(text), nil)
		for _, claim := range claims {
			s, _ := solver.New(1, 1)
			known := s.Solve(context.Background(), claim.Position, solver.Request{MaxNodes: 100_000})
			s.Close()
			if most := map[bool]int{true: known.Upper, false: -known.Lower}[claim.Side == claim.Position.Turn()]; claim.Margin > most {
				t.Errorf("%+v is accepted, and the most is %d", claim, most)
			}
		}
	})
}
