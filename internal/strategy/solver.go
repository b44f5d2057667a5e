package strategy

import (
	"context"

	"example.com/pig/internal/admission"
	"example.com/pig/internal/domain"
)

// Solver answers questions about play. It is safe for concurrent use, and
// answers that need a table wait until [Solver.Run] has solved it.
type Solver struct {
	dice   map[string]*dice
	tables *tables
}

// SolverStats describes the cache of tables.
type SolverStats struct {
	Tables int
	Bytes  int64
	// Hits and Misses count the requests for a table. Shed counts all that were refused for load.
	Hits, Misses, Shed uint64
}

// NewSolver makes a Solver with no tables yet.
func NewSolver() *Solver {
	s := &Solver{dice: map[string]*dice{}, tables: newTables(cacheBytes)}
	for _, variant := range domain.Variants() {
		s.dice[variant.Key] = newDice(variant)
	}
	return s
}

// Run solves tables, one at a time, until ctx ends. Call it once. After it
// returns, whatever needs a new table is refused as unavailable.
func (s *Solver) Run(ctx context.Context) { s.RunThrough(ctx, nil) }

// RunThrough is [Solver.Run] for a server: solving takes turns at the gate with the other large jobs.
func (s *Solver) RunThrough(ctx context.Context, g *admission.Gate) { s.tables.work(ctx, g) }

// Solved gets a value after a table has been solved. It is for one listener, which then asks [Solver.BotReady] again.
func (s *Solver) Solved() <-chan struct{} { return s.tables.solved }

// Stats gives the state of the cache.
func (s *Solver) Stats() SolverStats {
	s.tables.mu.Lock()
	defer s.tables.mu.Unlock()
	return s.tables.stats
}
