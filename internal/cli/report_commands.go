package cli

type reportCommands struct {
	Report reportCommand `cmd:"" help:"Join game records into standings, ratings, a gradebook or a web page."`
}
