package player

import (
	"fmt"
	"strings"
	"time"

	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/format/textfile"
)

const maxLineLength = 400

// What says what the bot did, in words that can follow its name, as in "exited with status 1".
// Only if no process was started is it a sentence of its own, such as "there is no file bot.py".
func (f *Fault) What() string {
	switch {
	case f.How == pgn.IllegalMove && f.Word == "":
		return "sent bestmove with no move after it"
	case f.How == pgn.IllegalMove:
		return textfile.OneLine(fmt.Sprintf("sent bestmove %.20s: %.400v", f.Word, f.Err))
	case f.Err != nil:
		return textfile.OneLine(f.Err.Error())
	case f.Exited:
		return f.ending()
	}
	what := fmt.Sprintf("sent no %s within %v", f.Awaited, f.Waited.Round(time.Millisecond))
	switch {
	case f.How == pgn.NoStart:
		what += " of its launch"
	case f.newGame:
		what += " of uginewgame"
	case f.How == pgn.TimeForfeit:
		what += fmt.Sprintf(", which includes %v of grace", f.Grace)
	}
	return what
}

func (f *Fault) ending() string {
	ending := "closed its standard output"
	if f.Exit != nil {
		ending = f.Exit.String()
	}
	if f.Awaited == "bestmove" {
		return ending
	}
	return ending + " before it sent " + f.Awaited
}

// Error is [Fault.What] with the likeliest cause, for where there is room for one line only.
func (f *Fault) Error() string {
	switch {
	case f.repeated:
		return f.What() + " (that was its last move too: it may have answered one go twice)"
	case len(f.stderr) > 0:
		return fmt.Sprintf("%s (stderr: %.120s)", f.What(), textfile.OneLine(tellingLine(f.stderr)))
	case f.IsSilence() && !f.builtIn:
		return f.What() + " (flush the output after every line)"
	}
	return f.What()
}

// tellingLine is the line of a stack trace that names the error, or else the last.
func tellingLine(stderr []string) string {
	telling := stderr[len(stderr)-1]
	for _, line := range stderr {
		lower := strings.ToLower(line)
		names := strings.Contains(lower, "error") || strings.Contains(lower, "exception") ||
			strings.Contains(lower, "panic")
		if names && line == strings.TrimLeft(line, " \t") {
			telling = line
		}
	}
	return telling
}

// Section indents a bot's lines under a title, without the codes that could drive a terminal.
func Section(title string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString(title + ":\n")
	for _, line := range lines {
		fmt.Fprintf(&text, "    %.*s\n", maxLineLength, textfile.Printable(line))
	}
	return text.String()
}
