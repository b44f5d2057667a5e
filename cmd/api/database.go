package main

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"example.com/pig/internal/app"
	"example.com/pig/internal/repo"
	"example.com/pig/internal/repo/database"
)

type backupCmd struct {
	databaseFlag
	File string `arg:"" help:"The file to write. It must not exist."`
}

func (c *backupCmd) Run(ctx context.Context, con console) error {
	if err := database.CopyFile(ctx, c.Database, c.File); err != nil {
		return err
	}
	con.say("Copied %s to %s.", c.Database, c.File)
	return nil
}

type restoreCmd struct {
	databaseFlag
	File string `arg:"" optional:"" help:"A SQLite backup to copy to --database, which must not exist. Leave it out for a database that other tools have just restored."`
}

func (c *restoreCmd) Run(ctx context.Context, con console) error {
	if err := c.markRestored(ctx); err != nil {
		return err
	}
	service, err := app.Open(ctx, app.Config{Database: c.Database, Log: slog.New(slog.NewTextHandler(con.err, nil)), Now: time.Now})
	if err != nil {
		return err
	}
	con.say("Restored. Games that play on with a new seed: %d.", service.Reseeded)
	return service.Close()
}

// markRestored leaves the database marked as restored, so that a crash from here on cannot leave an old seed in use.
func (c *restoreCmd) markRestored(ctx context.Context) error {
	if c.File == "" {
		return repo.MarkRestored(ctx, storeOptions(c.Database))
	}
	if repo.IsPostgres(c.Database) {
		return errors.New("a file restores to a SQLite database: load a dump with pg_restore and then run restore without a file")
	}
	return database.CopyFile(ctx, c.File, c.Database)
}

type copyCmd struct {
	databaseFlag
	To string `arg:"" help:"The postgres:// URL of an empty database."`
}

func (c *copyCmd) Run(ctx context.Context, con console) error {
	if repo.IsPostgres(c.Database) || !repo.IsPostgres(c.To) {
		return errors.New("copy goes from the SQLite file in --database to a postgres:// URL")
	}
	rows, err := repo.Copy(ctx, storeOptions(c.Database), storeOptions(c.To))
	if err != nil {
		return err
	}
	con.say("Copied %d rows. Serve from PostgreSQL now, and not from %s again.", rows, c.Database)
	return nil
}
