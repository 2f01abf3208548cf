package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// command is a row of the first page of help. Kong is given only the one that is run, so that it starts at once.
type command struct {
	audience, name, summary string
	// grammar points to a struct of kong's tags, which has a Run method.
	grammar any
}

const (
	others = "Others" // They share one line of the first page.
	hidden = ""
)

func commands() []command {
	return []command{
		{"Players", "serve", "Play and analyse in the browser.", new(serveCommand)},
		{"Players", "play", "Play in the terminal.", new(playCommand)},
		{"Players", "review", "Show the cells that each move of a game lost.", new(reviewCommand)},
		{"Players", "stats", "Show your results against the computer.", new(statsCommand)},

		{"Students", "new", "Write the skeleton of a bot, for you to fill in.", new(newCommand)},
		{"Students", "check", "Test a bot of your own, and learn what to mend.", new(checkCommand)},
		{"Students", "grade", "Grade a bot's search, and name its likely bug.", new(gradeCommand)},
		{"Students", "tree", "Show the textbook search of a position.", new(treeCommand)},
		{"Students", "perft", "Count move sequences, to check a move generator.", new(perftCommand)},
		{"Students", "positions", "Write solved positions, to learn or test from.", new(positionsCommand)},

		{"Teachers", "class", "Build, grade and rank a class's submissions.", new(classCommand)},
		{"Teachers", "match", "Play a match or a tournament between any players.", new(matchCommand)},
		{"Teachers", "report", "Join game records into ratings, grades or a web page.", new(reportCommand)},

		{"Authors", "engine", "Speak UGI and UCI. This runs if no command is given.", new(engineCommand)},
		{"Authors", "gtp", "Speak GTP, for GoGui.", new(gtpCommand)},
		{"Authors", "solve", "Prove a position's final margin under perfect play.", new(solveCommand)},
		{"Authors", "verify", "Check the certificate of a proof.", new(verifyCommand)},

		{others, "bench", "Run a fixed set of searches, and show the nodes and the speed.", new(benchCommand)},
		{others, "book", "Make an opening book.", new(bookCommand)},
		{others, "train", "Learn an evaluation from self-play.", new(trainCommand)},
		{others, "completion", "Print the script that makes a shell complete these commands.", new(completionCommand)},

		{hidden, "gradescope", "Build and grade one submission, for Gradescope.", new(gradescopeCommand)},
		{hidden, "sandbox", "Run a command in the sandbox, in the current folder.", new(sandboxCommand)},
		{hidden, "complete", "List the completions of a command line.", new(completeCommand)},
	}
}

// commandNamed is a list of one command, or of none.
func commandNamed(name string) []command {
	return slices.DeleteFunc(commands(), func(c command) bool { return c.name != name })
}

// printOverview is the first page of help, which fits one screen.
func printOverview(out io.Writer) {
	fmt.Fprint(out, `Foothold plays, solves and teaches Age of Çotanak and Towers of Influence.
Usage: foothold COMMAND [flags]. For flags and examples: foothold COMMAND --help

`)
	var above string
	var rest []string
	for _, c := range commands() {
		switch c.audience {
		case hidden:
		case others:
			rest = append(rest, c.name)
		case above:
			fmt.Fprintf(out, "%-10s%-11s%s\n", "", c.name, c.summary)
		default:
			fmt.Fprintf(out, "%-10s%-11s%s\n", c.audience, c.name, c.summary)
			above = c.audience
		}
	}
	fmt.Fprintf(out, "%-10s%s, --version\n\n", others, strings.Join(rest, ", "))
	fmt.Fprintln(out, "The exit status is 0 for success, 1 for a failure, and 2 for wrong usage.")
}
