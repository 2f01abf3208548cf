package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"example.com/foothold/internal/format/lemmas"
	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
	"example.com/foothold/search/solver"
)

// longProofFlags keep, split and certify a proof.
type longProofFlags struct {
	Journal     []string `group:"Long proofs" type:"path" sep:"none" placeholder:"FILE" help:"Keep hard results in this file, and go on from those in it. Repeat it to read more files: only the first is written."`
	Shard       string   `group:"Long proofs" placeholder:"I/N" help:"Do only slice I of N of the work, into the journal. A last run without it reads all the journals and finishes."`
	Certificate string   `group:"Long proofs" type:"path" placeholder:"FILE" help:"Write a proof that \"foothold verify\" can check. Only for Towers."`
	Overwrite   bool     `group:"Long proofs" help:"Replace the --certificate file."`
}

func (f longProofFlags) checkFiles() error {
	old, err := os.Stat(f.Certificate)
	taken := err == nil && old.Mode().IsRegular() && old.Size() > 0
	switch {
	case f.Certificate == standardStream || slices.Contains(f.Journal, standardStream):
		return usagef("--certificate and --journal need the name of a file, not -")
	case f.Certificate != "" && slices.Contains(f.Journal, f.Certificate), taken && slices.ContainsFunc(f.Journal, isFile(old)):
		return usagef("--certificate and --journal need different files")
	case taken && !f.Overwrite:
		return usagef("%s is already there: add --overwrite to replace it", f.Certificate)
	case f.Overwrite && f.Certificate == "":
		return usagef("--overwrite is only for --certificate: to begin a journal afresh, name a new file")
	}
	return nil
}

// openJournal gives the solver what the journals hold, and has each new lemma written. A failed write ends the work through fail.
func (r *prover) openJournal(paths []string, p position.Position, s streams, fail context.CancelCauseFunc) (*lemmas.Journal, error) {
	for i, path := range paths {
		file, err := os.Open(path)
		if i == 0 && errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		count := 0
		damaged, err := lemmas.Read(file, p, func(l solver.Lemma) {
			r.solver.Recall(p, l)
			count++
		})
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		fmt.Fprintf(s.err, "info recalled %d lemmas from %s\n", count, path)
		if damaged > 0 {
			s.notice(fmt.Sprintf("%s: %d lines are damaged or cut short, and their work will be done again", path, damaged))
		}
	}
	journal, err := lemmas.Append(paths[0], p)
	r.onLemma = func(l solver.Lemma) {
		if err := journal.Add(l); err != nil {
			fail(err)
		}
	}
	return journal, err
}

// shardResult is what one slice of a proof did.
type shardResult struct {
	Status string `json:"status"`
	Shard  string `json:"shard"`
	Jobs   int    `json:"jobs"`
	Done   int    `json:"done"`
	Nodes  uint64 `json:"nodes"`
	Time   int64  `json:"time"`
}

// proveShard runs every Nth job. Neighbours cost about the same, so that evens out the slices.
func (r *prover) proveShard(ctx context.Context, p position.Position, atLeast *int, shard, shards int) (shardResult, error) {
	all, err := solver.Jobs(ctx, p, atLeast)
	var jobs []solver.Job
	for i, job := range all {
		if i%shards == shard-1 {
			jobs = append(jobs, job)
		}
	}
	result := shardResult{Status: "unfinished", Shard: fmt.Sprintf("%d/%d", shard, shards), Jobs: len(jobs)}
	if err != nil {
		return result, err
	}
	var spent solver.Result
	for _, job := range jobs {
		found := r.run(ctx, job.Position, solver.Request{AtLeast: &job.AtLeast})
		spent.Nodes, spent.Elapsed = spent.Nodes+found.Nodes, spent.Elapsed+found.Elapsed
		if result.Nodes, result.Time = spent.Nodes, spent.Elapsed.Milliseconds(); !found.Settles(job.AtLeast) {
			return result, context.Cause(ctx)
		}
		result.Done++
		fmt.Fprintf(r.progress, "info job %d of %d %s\n", result.Done, result.Jobs, effort(spent))
	}
	result.Status = "finished"
	return result, nil
}

func (r shardResult) print(out io.Writer) {
	fmt.Fprintf(out, "%s shard %s jobs %d of %d nodes %d time %d\n", r.Status, r.Shard, r.Done, r.Jobs, r.Nodes, r.Time)
}

// showStatus gives each move of the line in hand with how many of its position's moves are behind it.
func (r *prover) showStatus(status solver.Status) {
	var path strings.Builder
	for _, branch := range status.Path {
		fmt.Fprintf(&path, " %v %d/%d", branch.Move, branch.Refuted+1, branch.Total)
	}
	fmt.Fprintf(r.progress, "info testing %d %s at%s\n", status.AtLeast, effort(solver.Result{Nodes: status.Nodes, Elapsed: status.Elapsed}), &path)
}

// claims is the bounds that the user asked for: both, or the one that settles --at-least.
func (s solution) claims(p position.Position) []certificate.Claim {
	lower := certificate.Claim{Position: p, Side: p.Turn(), Margin: s.Lower}
	upper := certificate.Claim{Position: p, Side: p.Turn().Other(), Margin: -s.Upper}
	switch {
	case s.atLeast == nil:
		return []certificate.Claim{lower, upper}
	case s.Lower >= *s.atLeast:
		return []certificate.Claim{lower}
	default:
		return []certificate.Claim{upper}
	}
}
