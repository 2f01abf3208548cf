package review

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
	"example.com/foothold/search"
	"example.com/foothold/search/solver"
)

var (
	firstSeed = flag.Uint64("review.seed", 1, "the seed of BenchmarkMistakes' first game")
	keptIn    = flag.String("review.keep", "", "a folder in which BenchmarkMistakes keeps the judge's margins")
)

// judgeNodes is what the judge may spend on each position: over 12 seconds on one core.
const judgeNodes = 35_000_000

// BenchmarkMistakes reviews games between levels 7 and 8, and holds the mistakes named against
// the solver's, over the moves that it can judge. Its time is the review's alone.
func BenchmarkMistakes(b *testing.B) {
	for _, game := range position.Games() {
		for size := 6; size <= position.MaxSize; size++ {
			b.Run(fmt.Sprintf("%v%d", game, size), func(b *testing.B) {
				r, seed := newReviewer(b, UsualNodes), *firstSeed
				counts := map[string]float64{"judged": 0, "estimated": 0, "mistakes": 0, "missed": 0, "false": 0}
				for b.Loop() {
					b.StopTimer()
					g := levelGame(b, game, size, seed)
					margins := keptMargins(b, g)
					b.StartTimer()
					countErrors(b, must(r.Game(b.Context(), g)), margins, counts)
					seed++
				}
				for name, count := range counts {
					b.ReportMetric(count, name)
				}
			})
		}
	}
}

// countErrors is given the margins of the game's last positions.
func countErrors(b *testing.B, review Review, margins []int, counts map[string]float64) {
	for i, e := range review.Moves[len(review.Moves)+1-len(margins):] {
		if e.Opening {
			continue
		}
		played, best := float64(-margins[i+1]), float64(margins[i])
		truth := compare(Scored{Score: played, Exact: true}, Scored{Score: best, Exact: true})
		if e.Exact && (e.Score != truth.Score || e.BestScore != truth.BestScore) {
			b.Errorf("got %+v, but the scores are %v and %v", e, truth.Score, truth.BestScore)
		}
		if e.Mistake != truth.Mistake {
			b.Logf("got %+v, but the scores are %v and %v", e, truth.Score, truth.BestScore)
		}
		for name, counted := range map[string]bool{
			"judged": true, "estimated": !e.Exact, "mistakes": truth.Mistake,
			"missed": truth.Mistake && !e.Mistake, "false": e.Mistake && !truth.Mistake,
		} {
			if counted {
				counts[name]++
			}
		}
	}
}

// levelGame is between levels 7 and 8. Every second one begins with four random moves, as a match's games do.
func levelGame(b *testing.B, game position.Game, size int, seed uint64) *pgn.Game {
	g, engine := randomGame(game, size, seed), newReviewer(b, 0).Engine
	g.Moves = g.Moves[:seed%2*4]
	for p := g.Final(); !p.Over(); p = g.Final() {
		options := engine.Options()
		options.Level, options.Seed = 7+(int(seed/2)+len(g.Moves))%2, seed
		must(0, engine.SetOptions(options))
		g.Moves = append(g.Moves, engine.Search(b.Context(), p, search.Limits{Nodes: MostNodes}, nil).Move)
	}
	g.Finish()
	return g
}

func keptMargins(b *testing.B, g *pgn.Game) (margins []int) {
	if *keptIn == "" {
		return solveBack(b, g)
	}
	key := sha256.Sum256(fmt.Append(nil, g.Start, g.Moves, judgeNodes))
	file := filepath.Join(*keptIn, fmt.Sprintf("%.8x.json", key))
	text, err := os.ReadFile(file)
	if err != nil {
		text = must(json.Marshal(solveBack(b, g)))
		must(0, os.WriteFile(file, text, 0o600))
	}
	must(0, json.Unmarshal(text, &margins))
	return margins
}

// solveBack is the margins of a game's positions, as far back from its end as the judge reaches.
func solveBack(b *testing.B, g *pgn.Game) []int {
	judge := must(solver.New(256, 1))
	defer judge.Close()
	margins := []int{g.Final().Margin()}
	for ply := range slices.Backward(g.Moves) {
		p := (&pgn.Game{Start: g.Start, Moves: g.Moves[:ply]}).Final()
		result := judge.Solve(b.Context(), p, solver.Request{MaxNodes: judgeNodes, Guess: -margins[0]})
		if !result.Exact() {
			break
		}
		margins = slices.Insert(margins, 0, result.Lower)
	}
	return margins
}
