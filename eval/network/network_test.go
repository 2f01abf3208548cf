package network

import (
	"bytes"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/foothold/eval"
	"example.com/foothold/position"
)

// anyBoard draws from nearly empty to nearly full, whether or not play could reach it.
func anyBoard(t *rapid.T, game position.Game) position.Position {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	taken := ^uint64(0)
	for range rapid.IntRange(0, 4).Draw(t, "sparseness") {
		taken &= random.Uint64()
	}
	own := random.Uint64()
	p := position.New(game)
	if game == position.Cotanak {
		p, _ = position.Start(game, rapid.IntRange(position.MinSize, position.MaxSize).Draw(t, "size"))
	}
	return p.WithPieces(bitboard(taken&own), bitboard(taken&^own))
}

// wild has weights so large that every sum wraps around.
func wild() *Network {
	n, random := new(Network), rand.NewPCG(1, 1)
	for r := range n.Rows {
		for i := range n.Rows[r] {
			n.Rows[r][i] = int16(random.Uint64())
		}
	}
	return n
}

func plainState(p position.Position, cell position.Move) uint8 {
	lead := func(p position.Position) (size, behind uint8) {
		own, enemy := p.Influence()
		if own.At(cell) < enemy.At(cell) {
			return uint8(min(enemy.At(cell)-own.At(cell), 3)), 1
		}
		return uint8(min(own.At(cell)-enemy.At(cell), 3)), 0
	}
	own, enemy := p.BothPlacements()
	now, _ := lead(p)
	best, bestBehind := lead(p.WithPieces(p.Own()|own, p.Enemy()))
	worst, worstBehind := lead(p.WithPieces(p.Own(), p.Enemy()|enemy))
	switch {
	case p.Own().Has(cell):
		return 0b100_011
	case p.Enemy().Has(cell):
		return 0b100_111
	case own.Has(cell):
		return now | worst<<3 | worstBehind<<5
	case enemy.Has(cell):
		return now | 1<<2 | best<<3 | bestBehind<<5
	}
	return worst&1<<2 | best<<3 | worst>>1<<5
}

func TestStatesAreAsDescribed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyBoard(t, position.Towers)
		var states States
		own, enemy := states.Read(p)
		if wantOwn, wantEnemy := p.BothPlacements(); own != wantOwn || enemy != wantEnemy {
			t.Fatalf("%v: wrong placements", p)
		}
		for cell := range p.Board().Cells() {
			if want := plainState(p, cell); states[cell] != want {
				t.Fatalf("%v: %v is in state %06b, want %06b", p, cell, states[cell], want)
			}
		}
	})
}

func TestAViewIsWithinTheBoardAndOwesNothingToEarlierOnes(t *testing.T) {
	wildCotanak := wild()
	wildCotanak.cotanak = true
	for _, n := range []*Network{Embedded(), wild(), BuiltIn(position.Cotanak), wildCotanak} {
		used := n.NewEvaluator()
		rapid.Check(t, func(t *rapid.T) {
			p := anyBoard(t, n.Game())
			for _, p := range []position.Position{p, p.WithPieces(p.Own()|p.Placements().First().Bit(), p.Enemy()), p.Swap()} {
				var got, want View
				used.Look(p, &got)
				n.NewEvaluator().Look(p, &want)
				if got != want || max(got.Score, -got.Score) > eval.Cell*Cells || p.Over() && got.Score != eval.Cell*p.Margin() {
					t.Fatalf("%v scores %d, and %d afresh", p, got.Score, want.Score)
				}
			}
		})
	}
}

func TestBadFilesAreRefusedByName(t *testing.T) {
	plain := Embedded().Encode()
	changed := func(content []byte, offset int) []byte {
		content = slices.Clone(content)
		content[offset] ^= 2
		return content
	}
	folder := t.TempDir()
	for cause, content := range map[string][]byte{
		"not a file of Foothold's": []byte("1 2 3"),
		"version 3":                changed(plain, 8),
		"another network":          changed(plain, 11),
		"cut short: 12 bytes":      plain[:12],
		"cut short: 5000 bytes":    towersWeights[:5000],
		"longer":                   append(slices.Clone(plain), '\n'),
		"checksum":                 changed(plain, fileSize-1),
		"Game:3":                   changed(plain, 10),
		"checksum does not":        changed(towersWeights, 5000),
		"longer than 229908":       append(slices.Clone(towersWeights), 0),
		"for cotanak, not towers":  cotanakWeights,
	} {
		path := filepath.Join(folder, "my own.weights")
		if err := os.WriteFile(path, content, 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", cause, err)
		}
	}
	for _, path := range []string{folder, filepath.Join(folder, "missing")} {
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestTheBuiltInWeightsSurviveBothFormats(t *testing.T) {
	embedded := map[position.Game][]byte{position.Cotanak: cotanakWeights, position.Towers: towersWeights}
	for game, content := range embedded {
		n, err := DecodeAny(BuiltIn(game).Encode())
		if err != nil || n.Game() != game {
			t.Fatalf("%v: %v", game, err)
		}
		if folded, err := n.Fold(); err != nil || !bytes.Equal(folded, content) {
			t.Errorf("%v changed on the way: %v", game, err)
		}
	}
	if _, err := wild().Fold(); err == nil {
		t.Error("weights with no symmetry were folded")
	}
}

// Towers' book, its solver's models and its levels were all made with these weights.
func TestTowersUnfoldsToTheWeightsThatWereTrained(t *testing.T) {
	if got := crc32.ChecksumIEEE(Embedded().Encode()); got != 0x3e3b7773 {
		t.Errorf("the checksum is %#x", got)
	}
}

// FuzzDecode splices bytes into a good file, since a fuzzer could never grow one.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(magic), uint32(0), uint32(fileSize))
	f.Add([]byte{2}, uint32(8), uint32(headerSize))
	plain := Embedded().Encode()
	f.Fuzz(func(t *testing.T, patch []byte, offset, length uint32) {
		content := slices.Clone(plain[:min(length, fileSize)])
		copy(content[min(offset, uint32(len(content))):], patch)
		if n, err := DecodeAny(content); err == nil && !bytes.Equal(n.Encode(), content) {
			t.Error("a file was taken that does not encode back")
		}
	})
}
