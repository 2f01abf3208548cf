package review

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/position"
)

const legend = "A score is the mover's final margin, in cells. ~ marks an estimate; the rest are exact."

// PrintJSON writes the review of the numbered game as one line.
func (r Reviewer) PrintJSON(ctx context.Context, w io.Writer, g *pgn.Game, number int) error {
	review, err := r.Game(ctx, g)
	if err != nil {
		return err
	}
	review.Number = number
	return json.NewEncoder(w).Encode(review)
}

// Print writes the review of the numbered game.
func (r Reviewer) Print(ctx context.Context, w io.Writer, g *pgn.Game, number int) error {
	game, size := g.Start.Game(), g.Start.Size()
	fmt.Fprintf(w, "Game %d: %s %d×%d, %q (%s) against %q (%s)\n", number, game.Title(), size, size,
		g.Players[position.Player1], game.Colour(position.Player1), g.Players[position.Player2], game.Colour(position.Player2))
	fmt.Fprintf(w, "%s\n\n", legend)
	review, err := r.Game(ctx, g)
	if err != nil {
		return err
	}
	printRow(w, "", "Side", "Move", "Score", "Lost", "Best", "")
	for _, entry := range review.Moves {
		printEntry(w, entry)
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
	switch {
	case e.Opening:
		remark = "opening"
	case e.Mistake && e.Reply != nil && *e.Reply != position.Pass:
		remark = fmt.Sprint("mistake, punished by ", *e.Reply)
	case e.Mistake:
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

// Outcome says who has won a finished game, and by how much.
func Outcome(final position.Position) string {
	winner := position.Player1
	if final.Result() == position.Player2Wins {
		winner = position.Player2
	}
	own, other := final.Pieces(winner).Count(), final.Pieces(winner.Other()).Count()
	if own == other {
		return fmt.Sprintf("A draw, %d to %d.", own, other)
	}
	return fmt.Sprintf("%s wins by %d, %d to %d.", final.Game().Colour(winner), own-other, own, other)
}

func ending(g *pgn.Game) string {
	switch {
	case g.Termination == pgn.Normal:
		return Outcome(g.Final())
	case g.Result == position.Unfinished:
		return "The game is unfinished."
	default:
		return fmt.Sprintf("The record gives %s, by %q.", pgn.ResultText(g.Result), g.Termination)
	}
}
