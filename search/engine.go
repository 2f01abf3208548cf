package search

import (
	"context"
	"math/rand/v2"

	"example.com/foothold/eval/network"
	"example.com/foothold/position"
	"example.com/foothold/search/internal/memory"
	"example.com/foothold/search/mcts"
	"example.com/foothold/search/solver"
)

// Engine searches positions, and remembers what it learns from one move to the
// next. It serves one caller at a time.
type Engine struct {
	options Options
	random  *rand.Rand
	// weights is those of EvalFile, or nil for the embedded ones.
	weights *network.Network

	// The rest is made by the first search that needs it.
	table   *table
	solver  *solver.Solver
	workers []*worker
	// tree is the room of [MCTS]. It takes the place of the three above.
	tree *memory.Block[mcts.Node]
	// board is what the tables and workers have learned about.
	board board
}

// board is a game and a size.
type board struct {
	game position.Game
	size int
}

// New makes an engine. It is cheap: no table is allocated until a search needs it.
func New(options Options) (*Engine, error) {
	e := &Engine{}
	if err := e.SetOptions(options); err != nil {
		return nil, err
	}
	return e, nil
}

// Options is the options in force.
func (e *Engine) Options() Options { return e.options }

// SetOptions changes the options. On an error the old ones stay.
func (e *Engine) SetOptions(options Options) error {
	old := e.options
	if err := options.check(old); err != nil {
		return err
	}
	if options.EvalFile != old.EvalFile {
		if err := e.loadWeights(options.EvalFile); err != nil {
			return err
		}
	}
	e.options = options
	if options.Hash != old.Hash || options.Threads != old.Threads {
		e.Close()
	}
	if options.Strategy != old.Strategy || options.Level != old.Level {
		e.forget()
	}
	if e.random == nil || options.Seed != old.Seed {
		e.reseed()
	}
	return nil
}

func (e *Engine) loadWeights(path string) (err error) {
	var weights *network.Network
	if path != "" {
		if weights, err = network.LoadAny(path); err != nil {
			return err
		}
	}
	e.weights = weights
	e.forget()
	return nil
}

// evaluator is a new one if the position has a learned evaluation, and otherwise nil.
func (e *Engine) evaluator(p position.Position) *network.Evaluator {
	switch {
	case !network.Exists(p):
		return nil
	case p.Game() == position.Cotanak && e.options.Level < MaxLevel:
		return nil // These levels' handicaps are set for the formula.
	case e.weights != nil && e.weights.Covers(p):
		return e.weights.NewEvaluator()
	}
	return network.BuiltIn(p.Game()).NewEvaluator()
}

// NewGame makes the engine search as a new one with the same options would.
func (e *Engine) NewGame() {
	e.forget()
	e.reseed()
}

// Close frees the tables at once. A later search allocates them again.
func (e *Engine) Close() {
	e.freeTree()
	if e.table != nil {
		e.table.block.Free()
	}
	if e.solver != nil {
		e.solver.Close()
	}
	e.table, e.solver, e.workers, e.board = nil, nil, nil, board{}
}

// Search chooses a move, which is legal however soon the limits or ctx end the
// search. If progress is not nil, it is called on the caller's goroutine with
// each new finding; unless the game is over, its last call has the final lines.
func (e *Engine) Search(ctx context.Context, p position.Position, limits Limits, progress func(Result)) Result {
	if p.Over() {
		return Result{Move: position.NoMove}
	}
	if progress == nil {
		progress = func(Result) {}
	}
	method := definitions[e.options.Strategy].method
	if method == byPlayouts {
		limits = playoutLimits(p, limits, e.options.MoveOverhead)
	}
	budget := newBudget(ctx, p, limits, e.options.MoveOverhead)
	defer budget.close()
	moves := rootMoves(p, limits.Moves)
	switch method {
	case byPlayouts:
		return e.searchByPlayouts(p, budget, progress)
	case byDeepening:
		return e.searchBest(p, moves, budget, progress)
	default:
		return e.searchClassic(p, moves, budget, progress)
	}
}

// Solve runs the exact solver, whatever the strategy and level, on the engine's threads and table.
func (e *Engine) Solve(ctx context.Context, p position.Position, request solver.Request) solver.Result {
	e.turnTo(p)
	if e.solver == nil {
		e.solver = shrinkToFit(e.options.Hash-e.options.Hash/tableShare, func(mebibytes int) (*solver.Solver, error) {
			return solver.New(mebibytes, e.options.usableThreads())
		})
	}
	return e.solver.Solve(ctx, p, request)
}

// SolvedLine is the best play after the latest [Engine.Solve], as far as its table knows it.
func (e *Engine) SolvedLine(ctx context.Context, p position.Position, result solver.Result) []position.Move {
	if e.solver == nil {
		return nil
	}
	return e.solver.Line(ctx, p, result)
}

// HashFull is the share of the tables in use, in thousandths.
func (e *Engine) HashFull() int {
	full := 0
	if e.table != nil {
		full += e.table.full()
	}
	if e.solver != nil {
		full += (tableShare - 1) * e.solver.HashFull()
	}
	return full / tableShare
}

// tableShare gives the search's table one part in so many of Hash. The solver gets the rest.
const tableShare = 4

// prepare makes the table and workers that [Best] needs.
func (e *Engine) prepare(p position.Position) {
	e.turnTo(p)
	if e.table == nil {
		e.table = shrinkToFit(e.options.Hash*(memory.MiB/tableShare), newTable)
	}
	for len(e.workers) < e.options.usableThreads() {
		e.workers = append(e.workers, &worker{table: e.table})
	}
	for _, w := range e.workers {
		if w.evaluator == nil {
			w.evaluator = e.evaluator(p)
		}
	}
	e.table.age()
}

// shrinkToFit halves a size until it can be allocated. The size was checked
// when it was set, but memory can run short since, and a small table beats no move.
func shrinkToFit[T any](size int, allocate func(int) (T, error)) T {
	for ; ; size /= 2 {
		made, err := allocate(size)
		if err == nil {
			return made
		}
		if size <= 1 {
			panic(err) // Go's own heap is about to fail too.
		}
	}
}

// turnTo readies the engine to fill its tables, and forgets what was learned on another board.
func (e *Engine) turnTo(p position.Position) {
	e.freeTree()
	if next := (board{p.Game(), p.Size()}); next != e.board {
		e.forget()
		e.board = next
	}
}

func (e *Engine) forget() {
	if e.board == (board{}) {
		return
	}
	e.board = board{}
	if e.table != nil {
		e.table.clear()
	}
	if e.solver != nil {
		e.solver.Clear()
	}
	for _, w := range e.workers {
		w.history, w.evaluator = history{}, nil
	}
}

func (e *Engine) reseed() { e.random = e.options.Random() }
