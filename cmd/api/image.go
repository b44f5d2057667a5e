package main

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
)

// imageDatabase is set by the linker in the Dockerfile, to the SQLite file on the image's volume.
var imageDatabase string

// setImageDefaults fills in our own variables, where they are unset, from those that hosting platforms set.
// Outside the image it does nothing, since PORT and DATABASE_URL may be meant for another program.
func setImageDefaults() error {
	if imageDatabase == "" {
		return nil
	}
	database := imageDatabase
	if _, err := os.Stat(imageDatabase); errors.Is(err, fs.ErrNotExist) { // a file that has games is never left behind
		database = cmp.Or(os.Getenv("DATABASE_URL"), imageDatabase)
	}
	return errors.Join(
		os.Setenv("PIG_ADDR", cmp.Or(os.Getenv("PIG_ADDR"), ":"+cmp.Or(os.Getenv("PORT"), "8080"))),
		os.Setenv("PIG_DATABASE", cmp.Or(os.Getenv("PIG_DATABASE"), database)),
	)
}
