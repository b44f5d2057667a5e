package database

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// A restored database mostly does not know that it is one. So the database records two things that a
// restore does not bring back: the place where it is served, and how many commits each instance has
// made. If either disagrees with the world outside, the database has gone back in time.
//
// A new epoch then begins. An epoch is a number that rises, by a random step so that two restores of
// one backup differ. Whatever names a point in the database's history includes it.

// History is the one row of its table.
type History struct {
	Epoch int64
	// Place is empty in a database that has not been served yet, which is trusted.
	Place string
	// ReseededEpoch is kept for package repo.
	ReseededEpoch int64
}

// TableName is for GORM.
func (History) TableName() string { return "history" }

// Instance is one run of the service.
type Instance struct {
	ID      int64 `gorm:"autoIncrement:false"`
	Commits int64
	// SeenAt is the time of its last counted commit, in Unix milliseconds.
	SeenAt   int64
	IsClosed bool
}

// RestoredFact marks a database as a backup, so that it begins a new epoch however it comes to be served.
func RestoredFact() Fact { return Fact{Name: "restored", Value: []byte{1}} }

const (
	// An instance commits at least once in heartbeatEvery. So a database that was left open and has been
	// silent for longestSilence may be a snapshot of a disk, which nothing else gives away.
	heartbeatEvery, longestSilence = time.Minute, 10 * time.Minute
	// instancesKeptFor is how long the row of an instance outlives its last commit.
	instancesKeptFor = 24 * time.Hour
)

// evidence is all that tells whether a database has gone back in time.
type evidence struct {
	stored History
	place  string
	// last is the instance that committed last.
	last     Instance
	isMarked bool
	// lacksCommits is set if the database has fewer commits than are known to have been made.
	lacksCommits bool
}

// gatherEvidence compares the database with an instance as it is known outside. That is the zero Instance if none is.
func (db *DB) gatherEvidence(tx *gorm.DB, known Instance) (e evidence, err error) {
	var marks, witnesses int64
	err = errors.Join(
		tx.Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate}).Take(&e.stored).Error,
		tx.Raw("SELECT ?", db.place()).Scan(&e.place).Error,
		tx.Order("seen_at DESC, is_closed").Limit(1).Find(&e.last).Error,
		tx.Model(&Fact{}).Where("name = ?", RestoredFact().Name).Count(&marks).Error,
		tx.Model(&Instance{}).Where("id = ? AND commits >= ?", known.ID, known.Commits).Count(&witnesses).Error,
	)
	if errors.Is(err, gorm.ErrRecordNotFound) {
		return e, fmt.Errorf("%w (its history is empty, as it is while a restore is under way)", ErrOutage)
	}
	e.isMarked, e.lacksCommits = marks > 0, known.ID != 0 && witnesses == 0
	return e, err
}

// signOfRestore says what gives a restore away, or "" if nothing does. Known is the epoch
// of an instance that is already running, and nil for one that is starting.
func (e evidence) signOfRestore(known *int64, now time.Time) string {
	silence := now.Sub(time.UnixMilli(e.last.SeenAt))
	switch {
	case e.isMarked:
		return "it is marked as a backup"
	case e.stored.Place != "" && e.stored.Place != e.place:
		return "it is a copy of the database that was last served"
	case known != nil && e.stored.Epoch > *known:
		return "" // another instance has noticed first
	case e.lacksCommits:
		return "it lacks commits that were made"
	case known == nil && !e.last.IsClosed && silence > longestSilence:
		return "it was not closed, and has been silent for longer than a restart takes"
	default:
		return ""
	}
}

// beginEpoch goes past both the stored epoch and the one that this instance knew.
func (e *evidence) beginEpoch(tx *gorm.DB, known int64) error {
	e.stored.Epoch = max(e.stored.Epoch, known) + 1 + rand.Int64N(math.MaxUint32)
	if err := tx.Delete(new(RestoredFact())).Error; err != nil {
		return err
	}
	return updateHistory(tx, "epoch", e.stored.Epoch)
}

func updateHistory(tx *gorm.DB, column string, value any) error {
	return tx.Model(&History{}).Where("TRUE").Update(column, value).Error
}

// addInstance gives this run a row, and removes those of runs that are long over.
func addInstance(tx *gorm.DB, id int64, now time.Time) error {
	if err := tx.Where("seen_at < ?", now.Add(-instancesKeptFor).UnixMilli()).Delete(&Instance{}).Error; err != nil {
		return err
	}
	// Naming the key fails until there is one. pg_restore makes it when all the data is in, and so is not disturbed.
	onceRestored := clause.OnConflict{Columns: []clause.Column{{Name: "id"}}, DoNothing: true}
	return tx.Clauses(onceRestored).Create(&Instance{ID: id, SeenAt: now.UnixMilli()}).Error
}

// moveHistory lets a copy of this file be served in its place. That counts as a restore only if serving the file would.
func (db *DB) moveHistory(source, target *gorm.DB) error {
	e, err := db.gatherEvidence(source, db.file.lastInstance())
	if err == nil && e.signOfRestore(nil, db.options.Now()) != "" {
		err = RestoredFact().Save(target)
	}
	return errors.Join(err, updateHistory(target, "place", ""), target.Exec("UPDATE instances SET is_closed = TRUE").Error)
}
