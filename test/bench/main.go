// Command bench measures the service beside a bare Echo handler and boardgame.io,
// and judges the targets of docs/performance.md. It needs Linux, PostgreSQL and Node.js.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"example.com/pig/internal/pigtest"
)

// bench is one use of the command.
type bench struct {
	only, env                  []string
	runs, clients, rate, games int
	tables, mostTables         int
	length, pace, screenLimit  time.Duration
	key                        keys
	binary, against            string
	profiles, keep             string

	root, folder string
	log          *log.Logger
	results      results
}

// scenario adds one run's figures to the results.
type scenario struct {
	name string
	run  func(ctx context.Context, row string) error
	// once is for one that takes long and varies little.
	once bool
}

func namesOf(scenarios []scenario) (names []string) {
	for _, s := range scenarios {
		names = append(names, s.name)
	}
	return names
}

func (b *bench) scenarios() []scenario {
	if b.against != "" {
		return b.comparisons()
	}
	return []scenario{
		{name: "sqlite", run: func(ctx context.Context, row string) error { return b.onSQLite(ctx, row, b.key, asHost) }},
		{name: "sqlite-short", run: func(ctx context.Context, row string) error { return b.onSQLite(ctx, row, b.key, asBlindHost) }},
		{name: "sqlite-v4", run: func(ctx context.Context, row string) error { return b.onSQLite(ctx, row, randomKeys, asHost) }},
		{name: "postgres", run: func(ctx context.Context, row string) error { return b.onPostgres(ctx, row, 1) }},
		{name: "postgres-2", run: func(ctx context.Context, row string) error { return b.onPostgres(ctx, row, 2) }},
		{name: "bare", run: b.bare},
		{name: "peer", run: b.peer},
		{name: "304", run: b.unchanged},
		{name: "evening", run: b.evening(eveningKind{})},
		{name: "two-streams-evening", run: b.evening(eveningKind{twoStreams: true})},
		{name: "postgres-evening", run: b.evening(eveningKind{onPostgres: true})},
		{name: "floor-evening", run: b.floorEvening},
		{name: "peer-evening", run: b.peerEvening},
		{name: "restart", run: b.restart(false)},
		{name: "postgres-restart", run: b.restart(true)},
		{name: "stored", run: b.stored},
		{name: "long", run: b.long},
		{name: "memory", run: b.memory, once: true},
		{name: "crowded", run: b.crowded, once: true},
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	if stop(); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) parse(args []string, help io.Writer) error {
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(help)
	only := flags.String("only", "", "what to run, from "+strings.Join(namesOf(b.scenarios()), ",")+" (default: all)")
	keyKind := flags.String("keys", "v7", "idempotency keys: v7 (time-ordered UUIDs) or v4 (random ones, as sqlite-v4 always has)")
	flags.IntVar(&b.runs, "runs", 3, "how many times to run each")
	flags.DurationVar(&b.length, "time", 5*time.Second, "how long to run flat out; the warm-up takes a third as long and the fixed rate half")
	flags.IntVar(&b.clients, "clients", 64, "connections")
	flags.IntVar(&b.rate, "rate", 1000, "moves a second for the latency at a fixed rate; 0 leaves that out")
	flags.IntVar(&b.games, "games", 100_000, "the smaller number of stored games; the sizes of long, memory and crowded follow it")
	flags.IntVar(&b.tables, "tables", 1000, "the games with which an evening begins, and those in play at a restart")
	flags.IntVar(&b.mostTables, "most-tables", 60_000, "the games at which an evening ends, if it gets so far")
	flags.DurationVar(&b.pace, "pace", 3*time.Second, "the time between a game's moves in an evening")
	flags.DurationVar(&b.screenLimit, "screen-limit", 100*time.Millisecond, "the p99 from a move to the opponent's screen that ends an evening")
	flags.StringVar(&b.binary, "binary", "", "the service to measure (default: build ./cmd/api)")
	flags.StringVar(&b.against, "against", "", "another `binary`: only compare with it the CPU of a move, and a restart")
	flags.StringVar(&b.profiles, "profile", "", "a `folder` for a CPU profile of the service under each load")
	flags.StringVar(&b.keep, "keep", "", "a `folder` that keeps the filled databases for the next time")
	flags.Func("env", "a `NAME=value` for the service; may be repeated", func(v string) error {
		b.env = append(b.env, v)
		return nil
	})
	if err := flags.Parse(args); err != nil {
		return err
	}
	names := namesOf(b.scenarios())
	b.only = names
	if *only != "" {
		b.only = strings.Split(*only, ",")
	}
	b.key = map[string]keys{"v7": orderedKeys, "v4": randomKeys}[*keyKind]
	switch {
	case flags.NArg() > 0 || slices.ContainsFunc(b.only, func(name string) bool { return !slices.Contains(names, name) }):
		return fmt.Errorf("choose with -only from %s", strings.Join(names, ","))
	case b.key == nil:
		return errors.New("-keys is v7 or v4")
	case b.runs < 1 || b.clients < 1 || b.length <= 0 || min(b.tables, b.mostTables) < 1 || b.pace <= 0 || b.rate < 0 || b.games < leastGames:
		return fmt.Errorf("-runs, -clients, -time, -tables, -most-tables and -pace must be above 0, -rate 0 or more, and -games %d or more", leastGames)
	default:
		return nil
	}
}

// run takes the scenarios in turn, round after round, so that a slow spell of the machine falls on them all.
func run(ctx context.Context, args []string, out, progress io.Writer) (err error) {
	b := &bench{results: results{}, log: log.New(progress, "", log.Ltime)}
	if err := b.parse(args, progress); err != nil {
		return err
	}
	if b.root, err = pigtest.Root(); err != nil {
		return err
	}
	if b.folder, err = os.MkdirTemp("", "pig-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.folder)) }()
	b.keep = cmp.Or(b.keep, b.folder)
	if b.binary == "" {
		if b.binary, err = b.build(ctx, "cmd/api"); err != nil {
			return err
		}
	}
	for round := 1; round <= b.runs; round++ {
		for _, s := range b.scenarios() {
			if !slices.Contains(b.only, s.name) || s.once && round > 1 {
				continue
			}
			b.log.Printf("run %d of %d: %s", round, b.runs, s.name)
			if err := s.run(ctx, s.name); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	_, err = io.WriteString(out, b.report())
	return err
}
