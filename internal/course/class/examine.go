package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/foothold/internal/analysis/review"
	"example.com/foothold/internal/course/class/submission"
	"example.com/foothold/internal/course/grade"
	"example.com/foothold/internal/format/pgn"
	"example.com/foothold/internal/player"
	"example.com/foothold/search"
)

const (
	// trialAttempts gives a bot that fails its trial a second chance, since the machine was busy with builds.
	trialAttempts = 2
	// reviewedGames are searched with reviewNodes for each position.
	reviewedGames = 6
	reviewNodes   = 8_000
)

// player says how a student's bot is started.
func (r *run) player(s *student) player.Player {
	command := s.recipe.Run
	// These two size their heaps by the machine's memory, and would pass the cap with garbage alone.
	if heap := r.Match.Memory / 2; s.recipe.Language == submission.Java && heap > 0 {
		command = slices.Insert(slices.Clone(command), 1, fmt.Sprintf("-Xmx%dm", heap), "-XX:+UseSerialGC", "-XX:-UsePerfData")
	} else if s.recipe.Language == submission.JavaScript && heap > 0 {
		command = slices.Insert(slices.Clone(command), 1, fmt.Sprintf("--max-old-space-size=%d", heap))
	}
	spec := r.sandbox.Bot(r.botFolder(s), cmp.Or(s.build, &build{}).Bytes, s.recipe.Folder, command)
	return player.Player{
		Name: s.label, Command: spec.Command, Folder: spec.Folder, Wrap: spec.Wrap,
		Memory: r.Match.Memory, Processes: spec.Processes, BareFEN: r.BareFEN,
	}
}

// launch is for a bot that runs outside the match, which would otherwise give it the options.
func (r *run) launch(s *student) player.Config {
	config := player.Config{Player: r.player(s), Start: r.Match.Start, Allowances: r.Match.Allowances}
	config.Options = r.Match.Options
	return config
}

// trial is whether a bot starts and answers a first request for a move, rightly or not.
// One that does not would hold up each of its games, and only lend the others points.
type trial struct {
	Status    Status `json:"status"`
	Problem   string `json:"problem,omitempty"`
	LastWords string `json:"last_words,omitempty"`
}

func (r *run) trialKey(s *student) string {
	return s.version + "+" + digest(r.launchKey(), r.Match.Limit)
}

func (r *run) tryOne(ctx context.Context, s *student) (err error) {
	for range trialAttempts {
		if s.trial, err = r.try(ctx, s); err == nil && s.trial.Status == OK || ctx.Err() != nil {
			break
		}
	}
	if err != nil || ctx.Err() != nil {
		return r.excuseUnlessFatal(ctx, s, err)
	}
	return r.store.save(trialsKind, r.trialKey(s), s.trial)
}

func (r *run) try(ctx context.Context, s *student) (*trial, error) {
	config := r.launch(s)
	config.Grace = max(config.Grace, config.Deadline) // To be late is to lose a game, not one's place.
	status := NoStart
	b, err := player.Launch(ctx, config)
	if err == nil {
		defer b.Close(0)
		if status, err = NoMove, b.NewGame(ctx, 1); err == nil {
			_, err = b.Move(ctx, player.NewTurn(r.Match.Start, nil, r.Match.Limit))
		}
		if err != nil {
			err = b.Dismiss(ctx, err)
		}
	}
	fault, isFault := errors.AsType[*player.Fault](err)
	switch {
	case err == nil || isFault && fault.How == pgn.IllegalMove:
		return &trial{Status: OK}, nil
	case !isFault:
		return nil, err
	}
	problem := map[Status]string{NoStart: "the bot did not start: ", NoMove: "the bot started, but made no first move: "}[status]
	if fault.Awaited != "" || fault.Exited {
		problem += "it "
	}
	return &trial{status, sentence(problem + strings.ReplaceAll(fault.Reason, r.botFolder(s), ".")), fault.LastWords}, nil
}

func (r *run) gradeKey(s *student) string {
	return s.version + "+" + digest(r.launchKey(), r.Exam.Key())
}

// ungraded recalls the stored grades. A bot that failed its trial is graded too, since the check says more of why.
func (r *run) ungraded() []*student {
	return r.where(func(s *student) bool {
		if s.trial == nil || s.status == NotRun {
			return false
		}
		s.grade = load[grade.Result](r.store, gradesKind, r.gradeKey(s))
		return s.grade == nil && r.inShard(s.key)
	})
}

func (r *run) gradeAll(ctx context.Context, todo []*student) error {
	return r.each(ctx, r.foreground(), "grading", todo, func(ctx context.Context, s *student) error {
		exam, err := r.exam()
		if err != nil {
			return err
		}
		if s.grade, err = exam.Grade(ctx, r.launch(s), nil); err != nil {
			return r.excuseUnlessFatal(ctx, s, err)
		}
		return r.store.save(gradesKind, r.gradeKey(s), s.grade)
	})
}

// reviewAll looks for each bot's worst moves in its games against the yardsticks, which no classmate's resubmission changes.
func (r *run) reviewAll(ctx context.Context, games []*game, l lane) error {
	chosen, keys := map[*student][]*pgn.Game{}, map[*student]string{}
	for _, g := range games {
		for side, e := range g.entrants {
			if s := e.student; s != nil && g.entrants[1-side].student == nil && len(chosen[s]) < reviewedGames {
				chosen[s], keys[s] = append(chosen[s], g.record), s.version+"+"+digest(keys[s], g.key, g.record.Moves)
			}
		}
	}
	todo := r.where(func(s *student) bool {
		if chosen[s] != nil {
			s.review = load[review.Summary](r.store, reviewsKind, keys[s])
		}
		return chosen[s] != nil && s.review == nil
	})
	return r.each(ctx, l, "reviewing", todo, func(ctx context.Context, s *student) error {
		engine, err := search.New(search.DefaultOptions())
		if err != nil {
			return err
		}
		defer engine.Close()
		summary, err := review.Reviewer{Engine: engine, Nodes: reviewNodes}.Player(ctx, chosen[s], s.player)
		if err != nil || ctx.Err() != nil {
			return err
		}
		s.review = &summary
		return r.store.save(reviewsKind, keys[s], summary)
	})
}
