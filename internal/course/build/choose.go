package build

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/foothold/internal/player"
)

// The search ends after so many programs, or so many builds that have run out of time.
const maxTried, maxTimeouts = 32, 2

// engineAuthor is whom Foothold's own engine names in its reply to ugi.
const engineAuthor = "the Foothold authors"

const goAdvice = "A build has no network. If the bot imports anything but Go's standard library, " +
	"as the Go starter does, hand in go.mod and the vendor folder too. " +
	"In a folder beside your clone of foothold, these commands make them: " +
	"go mod init mybot; go mod edit -replace example.com/foothold=../foothold; go mod tidy; go mod vendor"

// job is the building of one submission.
type job struct {
	Builder
	root  string
	files files

	// outcomes has the builds that have been run, and trials the programs that have been tried, in order.
	outcomes map[string]outcome
	trials   []trial
	// unmade and unasked say that a project, and a program that looks like no bot, need a tool that the machine lacks.
	unmade, unasked error
	timeouts        int
	// failed is set if any build has, cramped if the disk was short of room meanwhile,
	// and overgrown if a build has written too much.
	failed, cramped, overgrown bool
}

// candidate may be the bot. It is a program, or else a project, which makes programs.
type candidate struct {
	path string
	// try gives the programs that answer.
	try func(context.Context) ([]trial, error)
}

// trial is a program that has been built, or has failed to be, and asked for ugi.
type trial struct {
	Bot
	// name is the file that ran, or that would have.
	name             string
	answers, crashed bool
}

func (t trial) broken() bool { return t.crashed || t.Fault != nil }

func isNamed(name string) bool {
	return slices.Contains([]string{"bot", "main", "__main__"}, strings.ToLower(stem(name)))
}

// rank is lower for a file nearer the top.
// A test, or a package's __init__.py, may answer only because it imports the bot.
func rank(name string) int {
	const last = 1000
	if isTest(name) || stem(name) == "__init__" {
		return last + strings.Count(name, "/")
	}
	return strings.Count(name, "/")
}

func (j *job) findBot(ctx context.Context) (trial, error) {
	var candidates []candidate
	for _, name := range j.files.runScripts() {
		candidates = append(candidates, j.program(name, &language{name: runScript, recipes: script}))
	}
	var notes []string
	if len(candidates) == 0 {
		if err := j.arrangeJava(); err != nil {
			return trial{}, err
		}
		candidates = j.programsAndProjects()
		notes = j.notesOnUnused()
	}
	answering, err := j.choose(ctx, candidates)
	if err != nil {
		return trial{}, err
	}
	chosen, err := j.settle(answering)
	chosen.Notes = append(chosen.Notes, notes...)
	j.tellOfHigherBots(&chosen.Bot)
	return chosen, err
}

// runScripts leaves out one that belongs to the tests of a program.
func (f files) runScripts() []string {
	hasProgram := len(f.names(func(name string) bool { return !isTest(name) && f.isProgram(name) })) > 0
	return f.names(func(name string) bool {
		return path.Base(name) == runScript && (!hasProgram || !isTest(name))
	})
}

// tellOfHigherBots is for a run.sh that may be only the starter's.
func (j *job) tellOfHigherBots(bot *Bot) {
	if bot.Language != runScript || bytes.Contains(j.files[bot.Program], []byte("..")) {
		return
	}
	higher := j.files.names(func(name string) bool { return rank(name) < rank(bot.Program) && j.speaksUGI(name) })
	if len(higher) > 0 {
		bot.Cautions = append(bot.Cautions, fmt.Sprintf("%s is graded, though %s, nearer the top, may be the bot.",
			list([]string{bot.Program}, ""), list(higher, "or")))
	}
}

func (j *job) notesOnUnused() (notes []string) {
	for _, name := range j.files.names(func(string) bool { return true }) {
		if path.Base(name) == buildScript {
			notes = append(notes, fmt.Sprintf("%s is not run, because there is no %s to go with it.", buildScript, runScript))
		} else if isNamed(name) && languageOf(name) != nil && len(bytes.TrimSpace(j.files[name])) == 0 {
			notes = append(notes, fmt.Sprintf("%.200q is empty.", name))
		}
	}
	return slices.Compact(notes)
}

// choose gives the programs that answer and lie nearest the top; and of those, any that are named bot or main.
func (j *job) choose(ctx context.Context, candidates []candidate) (answering []trial, err error) {
	unnamed := func(c candidate) int {
		if isProject(c.path) || isNamed(c.path) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(rank(a.path)-rank(b.path), unnamed(a)-unnamed(b))
	})
	var named []trial
	for i, c := range candidates {
		outranked := len(answering) > 0 && rank(c.path) > rank(candidates[i-1].path) || len(named) > 0 && unnamed(c) > 0
		if outranked || len(j.trials) >= maxTried || j.timeouts >= maxTimeouts || j.overgrown {
			break
		}
		found, err := c.try(ctx)
		if err != nil {
			return nil, err
		}
		answering = append(answering, found...)
		named = slices.DeleteFunc(slices.Clone(answering), func(t trial) bool { return !isNamed(t.name) })
	}
	if len(named) > 0 {
		return named, nil
	}
	return answering, nil
}

// settle makes one verdict of all that was tried.
func (j *job) settle(answering []trial) (trial, error) {
	var names []string
	for i, t := range answering {
		first := answering[0]
		isNamesake := path.Base(t.name) == path.Base(first.name)
		isCopy := isNamesake && j.files.sameCode(path.Dir(t.Program), path.Dir(first.Program))
		if i == 0 || !isCopy {
			names = append(names, t.name)
		}
	}
	var chosen trial
	switch {
	case len(names) > 1:
		chosen.Fault = faultf(Ambiguous, "It is not clear which file is the bot: it could be %s, which all answer ugi. "+
			"Hand in only one, name one of them bot, or add a %s that starts it.", list(names, "or"), runScript)
		return chosen, nil
	case len(names) == 1:
		chosen = answering[0]
	case j.unmade != nil:
		return chosen, j.unmade
	case j.unasked != nil && !slices.ContainsFunc(j.trials, func(t trial) bool { return j.looksLikeBot(t.name) }):
		return chosen, j.unasked
	case len(j.trials) > 0:
		chosen = slices.MaxFunc(j.trials, func(a, b trial) int { return j.likeness(a) - j.likeness(b) })
	case len(j.files) == 0:
		chosen.Fault = faultf(NoBot, "No bot was found: the submission has no files.")
	default:
		chosen.Fault = faultf(NoBot, "No bot was found: the submission has %s, but no program in Python, Java, C, C++, "+
			"JavaScript or Go, and no %s.", list(j.files.names(func(string) bool { return true }), "and"), runScript)
	}
	j.tellOfOthers(&chosen)
	return chosen, nil
}

// likeness says whose error a student most needs to see, when no program answers.
func (j *job) likeness(t trial) (score int) {
	for _, sign := range []bool{!isTest(t.name), isProject(t.Program), isNamed(t.name), t.broken(), j.speaksUGI(t.name)} {
		score *= 2
		if sign {
			score++
		}
	}
	return score
}

func (j *job) speaksUGI(name string) bool { return bytes.Contains(j.files[name], []byte("ugiok")) }

func (j *job) looksLikeBot(name string) bool { return isNamed(name) || j.speaksUGI(name) }

// tellOfOthers names what was passed over. If that looks like a bot, it may be the student's real work.
func (j *job) tellOfOthers(chosen *trial) {
	var silent, broken []string
	for _, t := range j.trials {
		if t.answers || t.name == chosen.name || t.name == chosen.Program {
			continue
		}
		silent = append(silent, t.name)
		if j.looksLikeBot(t.name) && !isTest(t.name) && (t.broken() || rank(t.name) < rank(chosen.Program)) {
			broken = append(broken, t.name)
		}
	}
	if len(silent) > 0 {
		chosen.Notes = append(chosen.Notes, fmt.Sprintf("Also tried, with no answer to ugi: %s.", list(silent, "and")))
	}
	if len(j.trials) >= maxTried {
		chosen.Notes = append(chosen.Notes, fmt.Sprintf("Only %d programs are tried: add a %s.", maxTried, runScript))
	}
	if len(broken) > 0 && chosen.answers {
		chosen.Cautions = append(chosen.Cautions, fmt.Sprintf("%s is graded, because %s did not build or answer.",
			list([]string{chosen.name}, ""), list(broken, "and")))
	}
}

func (j *job) program(name string, l *language) candidate {
	return candidate{path: name, try: func(ctx context.Context) ([]trial, error) {
		if err := j.lacks(ctx, l.tools...); err != nil {
			if j.looksLikeBot(name) { // No lesser program may be graded in its place.
				return nil, err
			}
			j.unasked = err
			return nil, nil
		}
		out := built
		if len(j.trials) > 0 {
			out = fmt.Sprint(built, len(j.trials))
		}
		t, err := j.tryRecipes(ctx, Bot{Program: name, Language: l.name}, l.recipes(j.files, name, out))
		if err == nil && l.name == runScript && !t.answers {
			err = j.lacks(ctx, j.toolsOfScripts(path.Dir(name))...)
		}
		return j.record(t), err
	}}
}

// record gives the trial back if it answers.
func (j *job) record(t trial) []trial {
	j.trials = append(j.trials, t)
	if t.answers {
		return []trial{t}
	}
	return nil
}

func (j *job) lacks(ctx context.Context, tools ...string) error {
	for _, tool := range tools {
		if err := j.Sandbox.Has(ctx, tool); err != nil {
			return err
		}
	}
	return nil
}

// toolsOfScripts are the usual ones that a folder's scripts name.
func (j *job) toolsOfScripts(folder string) []string {
	text := slices.Concat(j.files[path.Join(folder, buildScript)], []byte("\n"), j.files[path.Join(folder, runScript)])
	var tools []string
	for _, m := range toolInScript().FindAllSubmatch(text, -1) {
		tools = append(tools, string(m[1]))
	}
	return tools
}

// needs leaves out a tool that a script names and the machine lacks, since the bot has answered without it.
func (j *job) needs(ctx context.Context, bot Bot) []string {
	return slices.DeleteFunc([]string{"python3", "java", "node"}, func(tool string) bool {
		named := bot.Language == runScript && slices.Contains(j.toolsOfScripts(bot.Folder), tool)
		return !named && bot.Run[0] != tool || j.lacks(ctx, tool) != nil
	})
}

var toolInScript = pattern(`(?m)(?:^|[;&|]|^[^#\n]*\bexec|^#!\S*env)[ \t]*` +
	`(python3?|pypy3|javac?|node|gcc|(?:clan)?g\+\+|clang|c?make|go|cargo|rustc)(?:\s|$)`)

// tryRecipes gives the first that answers; or else the first that was built; or else the first.
func (j *job) tryRecipes(ctx context.Context, bot Bot, recipes []recipe) (best trial, err error) {
	asked := map[string]bool{}
	for i, r := range recipes {
		t := trial{Bot: bot, name: bot.Program}
		t.Folder, t.Run = r.folder, r.run
		if asked[fmt.Sprint(r.folder, r.run)] {
			break // It was built, and another build would start no better.
		}
		built, err := j.build(ctx, &t.Bot, r.build)
		if err == nil && t.Fault == nil {
			asked[fmt.Sprint(r.folder, r.run)] = true
			err = j.ask(ctx, &t)
		}
		if t.Fault != nil && bot.Language == goLanguage {
			t.Notes = []string{goAdvice}
		}
		if i == 0 || t.answers || best.Fault != nil && t.Fault == nil {
			best = t
		}
		if err != nil || built.passedLimit || t.Fault == nil && !t.crashed {
			return best, err
		}
	}
	return best, nil
}

// ask starts a program, and again if its failure may not be its own. A bot that is merely slow,
// as on a busy machine, gets longer before another is graded in its place.
func (j *job) ask(ctx context.Context, t *trial) error {
	config := j.config(t.Bot)
	hasRival := j.speaksUGI(t.name) && len(j.files.names(j.speaksUGI)) > 1
	for range 2 {
		bot, err := player.Launch(ctx, config)
		fault, isFault := errors.AsType[*player.Fault](err)
		if err == nil {
			if strings.HasPrefix(bot.Identity.Name, "Foothold ") && bot.Identity.Author == engineAuthor {
				t.Cautions = []string{"The bot calls itself Foothold, so it may be a copy of the engine."}
			}
			bot.Close(0)
		} else if !isFault {
			return err
		}
		t.answers = err == nil || fault.Awaited == "readyok"
		t.crashed = !t.answers && (fault.Err != nil || fault.Exit != nil && !fault.Exit.Success())
		if hasRival && !t.answers && fault.IsSilence() {
			config.Startup *= 3
		} else if !t.crashed || !fault.Doubtful {
			break
		}
	}
	return nil
}

// config leaves out the options, so that they cannot change which program is the bot.
func (j *job) config(bot Bot) player.Config {
	config := j.Launch
	config.Player = j.Player(bot, j.root)
	config.Options, config.BareFEN = nil, false
	return config
}
