package proof

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync/atomic"
	"time"

	"example.com/foothold/internal/format/lemmas"
	"example.com/foothold/internal/format/textfile"
	"example.com/foothold/position"
	"example.com/foothold/search/certificate"
	"example.com/foothold/search/solver"
)

// OpenJournals gives the solver what the journals hold, and has each new lemma written to the first,
// which need not exist yet. A failed write is passed to fail.
func (r *Prover) OpenJournals(
	paths []string, p position.Position, notice func(string), fail func(error),
) (io.Closer, error) {
	for i, path := range paths {
		count := 0
		damaged, err := textfile.Parse(path, func(file io.Reader) (int, error) {
			return lemmas.Read(file, p, func(l solver.Lemma) {
				r.Solver.Recall(p, l)
				count++
			})
		})
		if i == 0 && errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		r.infof("recalled %d lemmas from %s", count, path)
		if damaged > 0 {
			notice(fmt.Sprintf("%s: %d lines are damaged or cut short, and their work will be done again",
				path, damaged))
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

// Slice is what one shard of a proof did.
type Slice struct {
	Status string `json:"status"`
	Shard  string `json:"shard"`
	Jobs   int    `json:"jobs"`
	Done   int    `json:"done"`
	Effort
}

func (s Slice) String() string {
	return fmt.Sprintf("%s shard %s jobs %d of %d %v", s.Status, s.Shard, s.Done, s.Jobs, s.Effort)
}

// Shard runs the jobs that a shard has. Neighbours cost about the same, so they are best dealt out in turn.
func (r *Prover) Shard(ctx context.Context, p position.Position, name string, has func(uint64) bool) (Slice, error) {
	ctx, cancel := r.limit(ctx)
	defer cancel()
	all, err := solver.Jobs(ctx, p, r.AtLeast)
	var jobs []solver.Job
	for i, job := range all {
		if has(uint64(i)) {
			jobs = append(jobs, job)
		}
	}
	slice := Slice{Status: "unfinished", Shard: name, Jobs: len(jobs)}
	if err != nil {
		return slice, fmt.Errorf("the proof is unfinished: %w", err)
	}
	for _, job := range jobs {
		result := r.run(ctx, job.Position, solver.Request{AtLeast: &job.AtLeast})
		slice.add(result)
		if !result.Settles(job.AtLeast) {
			return slice, unfinished(ctx)
		}
		slice.Done++
		r.infof("job %d of %d %v", slice.Done, slice.Jobs, slice.Effort)
	}
	slice.Status = "finished"
	return slice, nil
}

// Certify writes a proof of the bounds that were asked for: both, or the one that settles AtLeast.
func (r *Prover) Certify(ctx context.Context, out io.Writer, p position.Position, found Bounds) error {
	var claims []certificate.Claim
	if r.AtLeast == nil || found.Lower >= *r.AtLeast {
		claims = append(claims, certificate.Claim{Position: p, Side: p.Turn(), Margin: found.Lower})
	}
	if r.AtLeast == nil || found.Lower < *r.AtLeast {
		claims = append(claims, certificate.Claim{Position: p, Side: p.Turn().Other(), Margin: -found.Upper})
	}
	written := &lineCounter{out: out}
	defer r.showWritten(written)()
	if err := r.Solver.Certify(ctx, written, claims...); err != nil {
		return fmt.Errorf("the certificate was not written: %w", err)
	}
	return nil
}

// showWritten says now and then how much of a certificate is written, even while a long search writes nothing.
func (r *Prover) showWritten(written *lineCounter) (stop func()) {
	start, ticks, done := time.Now(), time.Tick(solver.StatusInterval), make(chan struct{})
	go func() {
		for {
			select {
			case <-done:
				return
			case <-ticks:
				elapsed := time.Since(start).Milliseconds()
				r.infof("written lines %d bytes %d time %d", written.lines.Load(), written.bytes.Load(), elapsed)
			}
		}
	}()
	return func() { done <- struct{}{} }
}

type lineCounter struct {
	out          io.Writer
	lines, bytes atomic.Int64
}

func (c *lineCounter) Write(text []byte) (int, error) {
	c.lines.Add(int64(bytes.Count(text, []byte("\n"))))
	c.bytes.Add(int64(len(text)))
	return c.out.Write(text)
}
