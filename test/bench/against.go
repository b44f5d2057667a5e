package main

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"
)

// turnLength is how long one binary of a pair plays before the other does. The machine's
// speed drifts over seconds, so with short turns the drift falls on both alike.
const turnLength = 150 * time.Millisecond

// The columns of a comparison. On PostgreSQL they include the database's CPU.
const (
	ownCPU   = "CPU µs"
	otherCPU = "the other binary's CPU µs"
	cpuRatio = "ratio"
)

// comparisons stand in for the usual scenarios when there is a binary to compare against.
func (b *bench) comparisons() []scenario {
	return []scenario{
		{name: "sqlite", run: b.compare},
		{name: "postgres", run: b.compare},
		{name: "two-streams-evening", run: b.inTurn(firstCPU)},
		{name: "restart", run: b.inTurn(allBack)},
		{name: "postgres-restart", run: b.inTurn(allBack)},
	}
}

// compare runs one pair: both binaries serve, each on a new database, and get the load in turns.
func (b *bench) compare(ctx context.Context, row string) error {
	own, other := &setup{row: row}, &setup{row: row}
	return b.withDatabase(own, row == "postgres", func(database string) error {
		if err := b.instances(ctx, own, 1, database, b.key, asHost); err != nil {
			return err
		}
		return b.withDatabase(other, row == "postgres", func(database string) error {
			if err := b.with(b.against).instances(ctx, other, 1, database, b.key, asHost); err != nil {
				return err
			}
			return b.comparePair(ctx, row, [2]*setup{own, other})
		})
	})
}

// with gives a bench that measures another binary, and keeps its own results.
func (b *bench) with(binary string) *bench {
	other := *b
	other.binary, other.against, other.results = binary, "", results{}
	other.mostTables = b.tables
	return &other
}

// inTurn compares one figure of a usual scenario, for which the two binaries have the machine one after the other.
func (b *bench) inTurn(column string) func(ctx context.Context, row string) error {
	return func(ctx context.Context, row string) error {
		var figures [2]float64
		for i, binary := range []string{b.binary, b.against} {
			alone := b.with(binary)
			scenarios := alone.scenarios()
			if err := scenarios[slices.Index(namesOf(scenarios), row)].run(ctx, row); err != nil {
				return err
			}
			figures[i] = alone.results[cell{row, column}][0]
		}
		b.addComparison(row, figures)
		return nil
	}
}

func (b *bench) addComparison(row string, figures [2]float64) {
	b.results.add(row, ownCPU, figures[0])
	b.results.add(row, otherCPU, figures[1])
	b.results.add(row, cpuRatio, figures[0]/figures[1])
}

func (b *bench) comparePair(ctx context.Context, row string, pair [2]*setup) error {
	// On one thread the clients cost less, since none spins for work.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if _, err := playInTurns(ctx, pair, b.length/3); err != nil { // the warm-up
		return err
	}
	cost, err := playInTurns(ctx, pair, b.length)
	if err != nil {
		return err
	}
	b.addComparison(row, cost)
	return nil
}

// playInTurns loads each of a pair for a time, and gives the microseconds of CPU that a move cost each.
func playInTurns(ctx context.Context, pair [2]*setup, length time.Duration) (cost [2]float64, err error) {
	var (
		before [2]map[string]float64
		moves  [2]int
	)
	for i, s := range pair {
		before[i], err = s.cpu()
		if err != nil {
			return cost, err
		}
	}
	for played := time.Duration(0); played < length; played += turnLength {
		for i, s := range pair {
			made, err := s.crowd.play(ctx, turnLength, 0)
			if err != nil {
				return cost, err
			}
			moves[i] += len(made)
		}
	}
	for i, s := range pair {
		after, err := s.cpu()
		if err != nil {
			return cost, err
		}
		seconds := after[serverCPU] - before[i][serverCPU] + after[postgresCPU] - before[i][postgresCPU]
		cost[i] = seconds * 1e6 / float64(moves[i])
	}
	return cost, nil
}

func (b *bench) comparisonReport() string {
	heading := fmt.Sprintf("CPU for one move, or for a restart its milliseconds, against %s. Medians, with the least and the most. Pairs: %d of %s each, with %d clients.\n\n",
		b.against, b.runs, b.length, b.clients)
	return heading + b.results.table(namesOf(b.comparisons()), []string{ownCPU, otherCPU, cpuRatio})
}
