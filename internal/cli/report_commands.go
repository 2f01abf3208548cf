package cli

type reportCommands struct {
	Report reportCommand `cmd:"" help:"Join game records into standings, ratings, a gradebook or a web page."`
	Check  checkCommand  `cmd:"" help:"Test an engine of your own, and learn what to mend."`
}
