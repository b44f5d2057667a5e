package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"example.com/pig/internal/repo"
	"example.com/pig/internal/repo/database"
	"example.com/pig/internal/wire"
)

type verifyCmd struct {
	databaseFlag
	Sources  []string `arg:"" optional:"" help:"A game's URL; or files with its JSON and its events' (- for standard input); or a database. Without any, --database."`
	SeedHash string   `help:"The seed_hash that you noted when the game began."`
	Save     string   `placeholder:"FILE" help:"Also write the game and its events to a file that verify reads."`
}

func (c *verifyCmd) Run(ctx context.Context, con console) error {
	switch {
	case len(c.Sources) == 0:
		return c.database(ctx, con, c.Database)
	case len(c.Sources) == 1 && isDatabase(c.Sources[0]):
		return c.database(ctx, con, c.Sources[0])
	}
	var saved record
	for _, source := range c.Sources {
		if err := saved.read(ctx, source); err != nil {
			return err
		}
	}
	if saved.Game == nil {
		return errors.New("that holds events but no game: give the game's JSON too, or its URL")
	}
	if c.Save != "" {
		data, err := json.MarshalIndent(saved, "", " ")
		if err == nil {
			err = os.WriteFile(c.Save, append(data, '\n'), 0o600)
		}
		if err != nil {
			return err
		}
	}
	dice, err := wire.Verify(saved.Game, saved.Events, c.SeedHash)
	if err != nil {
		return err
	}
	con.say("OK: game %s follows the rules through all %d events.", saved.Game.ID, len(saved.Events))
	if fairness := saved.Game.Fairness; fairness != nil && len(fairness.Seeds) > 1 {
		for _, later := range fairness.Seeds[1:] {
			con.say("The service was restored during it, and promised a new seed from throw %d: %s.", later.FromThrow, later.SeedHash)
		}
	}
	switch {
	case saved.Game.Fairness == nil:
		con.say("It was played with real dice, so there is no seed to check them against.")
	case c.SeedHash == "":
		con.say("All %d dice match the seed. Give --seed-hash to prove that the seed is the one promised at the start.", dice)
	default:
		con.say("All %d dice match the seed, and the seed matches the hash that you noted.", dice)
	}
	return nil
}

func (c *verifyCmd) database(ctx context.Context, con console, database string) (err error) {
	if c.SeedHash != "" || c.Save != "" {
		return errors.New("--seed-hash and --save go with one game: give its URL or its JSON")
	}
	options := storeOptions(database)
	options.ReadOnly = true
	store, err := repo.Open(ctx, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	wrong := 0
	games, err := store.Verify(ctx, func(fault error) {
		wrong++
		con.say("%v", fault)
	})
	if err != nil {
		return err
	}
	if wrong > 0 {
		return fmt.Errorf("%d faults found, with %d games checked", wrong, games)
	}
	con.say("OK: %d games checked. Each log follows the rules and its seed, and gives its snapshot and its results.", games)
	return nil
}

func isDatabase(source string) bool {
	const sqliteHeader = "SQLite format 3\x00"
	if info, err := os.Stat(source); err != nil || !info.Mode().IsRegular() { // a pipe can be read only once
		return !database.IsFile(source) && !strings.HasPrefix(source, "http")
	}
	file, err := os.Open(source)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	header := make([]byte, len(sqliteHeader))
	_, err = file.Read(header)
	return err == nil && string(header) == sqliteHeader
}
