package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"example.com/pig/internal/pigtest"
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
	return []scenario{{name: "sqlite", run: b.compare}, {name: "postgres", run: b.compare}}
}

// compare runs one pair: both binaries serve, each on a new database, and get the load in turns.
func (b *bench) compare(ctx context.Context, row string) (err error) {
	var pair [2]*setup
	for i, binary := range []string{b.binary, b.against} {
		pair[i] = &setup{row: row}
		database := b.newFile()
		if row == "postgres" {
			var postgres *pigtest.Postgres
			postgres, err = pigtest.StartPostgres()
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, postgres.Close()) }()
			pair[i].postgres = postgres.PID()
			database, err = postgres.NewDatabase()
			if err != nil {
				return err
			}
		}
		defer pair[i].close()
		withBinary := *b
		withBinary.binary = binary
		if err := withBinary.instances(ctx, pair[i], 1, database, b.key, asHost); err != nil {
			return err
		}
	}

	// On one thread the clients cost less, since none spins for work.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if _, err := playInTurns(ctx, pair, b.length/3); err != nil { // the warm-up
		return err
	}
	cost, err := playInTurns(ctx, pair, b.length)
	if err != nil {
		return err
	}
	b.results.add(row, ownCPU, cost[0])
	b.results.add(row, otherCPU, cost[1])
	b.results.add(row, cpuRatio, cost[0]/cost[1])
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
	heading := fmt.Sprintf("CPU for one move, against %s. Medians, with the least and the most. Pairs: %d of %s each, with %d clients.\n\n",
		b.against, b.runs, b.length, b.clients)
	return heading + b.results.table(namesOf(b.comparisons()), []string{ownCPU, otherCPU, cpuRatio})
}
