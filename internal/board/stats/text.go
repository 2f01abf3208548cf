package stats

import (
	"fmt"
	"io"
	"strings"
)

// WriteText prints the statistics for a person.
func (s *Summary) WriteText(w io.Writer) {
	if s.Games == 0 {
		fmt.Fprint(w, "No games yet. Finish one against the computer, in foothold play or foothold serve.\n\n")
	}
	for _, board := range s.Boards {
		fmt.Fprintf(w, "%s %d×%d\n\n", board.Game.Title(), board.Size, board.Size)
		board.Unaided.write(w, "On your own")
		board.Assisted.write(w, "With undo, hints, analysis or a set-up position")
		board.Trend.write(w)
		fmt.Fprintf(w, "  Level %d suits you next.\n\n", board.NextLevel)
	}
	fmt.Fprintf(w, "The games are kept in %s\n", s.File)
}

// WriteSkipped names the records that were left out, if any were.
func (s *Summary) WriteSkipped(w io.Writer) {
	for _, why := range s.Unreadable {
		fmt.Fprintln(w, "Left out:", why)
	}
	if more := s.Skipped - len(s.Unreadable); more > 0 {
		fmt.Fprintf(w, "Left out: %d more\n", more)
	}
}

func (r Results) write(w io.Writer, title string) {
	if r.Games == 0 {
		return
	}
	width := 11
	for _, each := range r.Opponents {
		width = max(width, len(each.Opponent.String()))
	}
	columns := fmt.Sprint("  %-", width, "v %-6v %5v %5v %5v %6v %11v\n")
	row := func(opponent any, colour string, t Tally) {
		margin := signed(t.MeanMargin, 1)
		if t.Resigned == t.Games {
			margin = "-"
		}
		fmt.Fprintf(w, columns, opponent, colour, t.Games, t.Wins, t.Draws, t.Losses, margin)
	}
	fmt.Fprintf(w, "  %s\n", title)
	fmt.Fprintf(w, columns, "Opponent", "Colour", "Games", "Wins", "Draws", "Losses", "Mean margin")
	for _, each := range r.Opponents {
		row(each.Opponent, each.Colour, each.Tally)
	}
	if len(r.Opponents) > len(r.Colours) {
		for _, each := range r.Colours {
			row("all", each.Colour, each.Tally)
		}
	}
	if len(r.Colours) > 1 {
		row("all", "both", r.Tally)
	}
	if r.Resigned > 0 {
		fmt.Fprintf(w, "  Resigned: %d, among the losses but not in the margins.\n", r.Resigned)
	}
	fmt.Fprintln(w)
}

func (t Trend) write(w io.Writer) {
	if t.Recent.Games < 2 {
		return
	}
	fmt.Fprint(w, "  Latest margins:")
	for _, margin := range t.Margins[len(t.Margins)-t.Recent.Games:] {
		fmt.Fprint(w, " ", signed(float64(margin), 0))
	}
	fmt.Fprintf(w, "\n  Trend: a mean of %s in the last %d", signed(t.Recent.MeanMargin, 1), t.Recent.Games)
	if t.Earlier.Games > 0 {
		fmt.Fprintf(w, ", after %s in the %d before", signed(t.Earlier.MeanMargin, 1), t.Earlier.Games)
	}
	fmt.Fprintln(w, ".")
}

// signed gives a sign to any margin but one that is written as zero.
func signed(margin float64, decimals int) string {
	text := fmt.Sprintf("%+.*f", decimals, margin)
	if strings.Trim(text, "+-0.") == "" {
		return text[1:]
	}
	return text
}
