package review

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"example.com/foothold/internal/board/play"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

const legend = "A score is the mover's final margin, in cells. ~ marks an estimate; the rest are exact."

// PrintJSON writes the review of the numbered game as one line.
func (r Reviewer) PrintJSON(ctx context.Context, w io.Writer, g *pgn.Game, number int) error {
	review, err := r.Game(ctx, g, func(Entry) {})
	if err != nil {
		return err
	}
	review.Number = number
	return json.NewEncoder(w).Encode(review)
}

// Print writes the review of the numbered game, a move at a time.
func (r Reviewer) Print(ctx context.Context, w io.Writer, g *pgn.Game, number int) error {
	game, size := g.Start.Game(), g.Start.Size()
	fmt.Fprintf(w, "Game %d: %s %d×%d, %q (%s) against %q (%s)\n", number, game.Title(), size, size,
		g.Players[position.Player1], game.Colour(position.Player1), g.Players[position.Player2], game.Colour(position.Player2))
	fmt.Fprintf(w, "%s\n\n", legend)
	printRow(w, "", "Side", "Move", "Score", "Lost", "Best", "")
	review, err := r.Game(ctx, g, func(e Entry) { printEntry(w, e) })
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "\n%s\n", ending(g))
	for _, side := range review.Sides {
		fmt.Fprintf(w, "%-6s mistakes %d, cells lost %s\n", side.Colour+":", side.Mistakes, cells(side.Lost, side.Exact, ""))
	}
	fmt.Fprintln(w)
	return nil
}

func printEntry(w io.Writer, e Entry) {
	var lost, best, remark string
	if e.Loss > 0 {
		lost, best = cells(e.Loss, e.Exact, ""), fmt.Sprintf("%v %s", e.Best, cells(e.BestScore, e.Exact, "+"))
	}
	if e.Mistake {
		remark = "mistake"
	}
	printRow(w, fmt.Sprint(e.Number, "."), e.Colour, e.Move, cells(e.Score, e.Exact, "+"), lost, best, remark)
}

func printRow(w io.Writer, columns ...any) {
	fmt.Fprintln(w, strings.TrimRight(fmt.Sprintf("%3v %-5v  %-4v  %6v  %5v  %-9v  %v", columns...), " "))
}

// cells writes an exact number whole, and an estimate to a tenth. The flag is fmt's.
func cells(number float64, exact bool, flag string) string {
	if number == 0 {
		flag = ""
	}
	if exact {
		return fmt.Sprintf("%"+flag+".0f", number)
	}
	return fmt.Sprintf("~%"+flag+".1f", number)
}

func ending(g *pgn.Game) string {
	switch {
	case g.Termination == pgn.Normal:
		return play.Outcome(g.Final())
	case g.Result == position.Unfinished:
		return "The game is unfinished."
	default:
		return fmt.Sprintf("The record gives %s, by %q.", pgn.ResultText(g.Result), g.Termination)
	}
}
