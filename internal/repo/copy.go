package repo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"gorm.io/gorm"

	"example.com/pig/internal/repo/database"
)

// Copy copies everything from a SQLite file, which must not be serving, into an
// empty database. It is one transaction, and gives the number of rows. The file is left as it is.
func Copy(ctx context.Context, from, to Options) (rows int, err error) {
	file, version, err := database.Inspect(ctx, from.Database)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	used, err := isUsed(ctx, to.Database)
	if err != nil {
		return 0, err
	}
	if used {
		return 0, errTargetUsed
	}
	if err := file.Lock(); err != nil {
		return 0, fmt.Errorf("cannot copy %s: %w", from.Database, err)
	}
	migrations, err := loadMigrations()
	if err != nil {
		return 0, err
	}
	if version < len(migrations) {
		return copyOlder(ctx, from, to)
	}
	from.ReadOnly = true
	return copyStore(ctx, from, to)
}

var errTargetUsed = errors.New("the target database is not empty")

const anyRow = "SELECT EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM webhooks)"

// isUsed reports whether a database has any of our rows, in any schema. It changes nothing.
func isUsed(ctx context.Context, name string) (used bool, err error) {
	db, version, err := database.Inspect(ctx, name)
	if err != nil {
		return false, err
	}
	if version > 0 {
		err = db.Read(ctx, func(db *gorm.DB) error { return db.Raw(anyRow).Scan(&used).Error })
	}
	return used, errors.Join(err, db.Close())
}

// copyOlder migrates a scratch copy of the file, so that the release which wrote it can still serve it.
func copyOlder(ctx context.Context, from, to Options) (rows int, err error) {
	folder, err := os.MkdirTemp(filepath.Dir(from.Database), "pig-copy-")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	scratch := filepath.Join(folder, "pig.db")
	if err := database.Snapshot(ctx, from.Database, scratch); err != nil {
		return 0, err
	}
	from.Database = scratch
	return copyStore(ctx, from, to)
}

func copyStore(ctx context.Context, from, to Options) (rows int, err error) {
	source, err := Open(ctx, from)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	target, err := Open(ctx, to)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, target.Close()) }()

	err = target.db.WriteAtLength(ctx, func(tx *gorm.DB) error {
		return source.db.Read(ctx, func(db *gorm.DB) (err error) {
			rows, err = copyTables(db, tx)
			if err != nil {
				return err
			}
			return source.db.CopyHistory(ctx, tx)
		})
	})
	return rows, err
}

func copyTables(from, to *gorm.DB) (rows int, err error) {
	var occupied bool
	if err := to.Raw(anyRow).Scan(&occupied).Error; err != nil {
		return 0, err
	}
	if occupied {
		return 0, errTargetUsed
	}
	for _, filledByMigrations := range []string{"facts", "player_days"} {
		if err := to.Exec("DELETE FROM " + filledByMigrations).Error; err != nil {
			return 0, err
		}
	}
	for _, copyRows := range tableCopiers() {
		copied, err := copyRows(from, to)
		if err != nil {
			return 0, err
		}
		rows += copied
	}
	return rows, nil
}

// tableCopiers has one entry for each table, those that others refer to first.
func tableCopiers() []func(from, to *gorm.DB) (int, error) {
	return []func(from, to *gorm.DB) (int, error){
		copyTable[accountRow],
		copyTable[Token],
		copyTable[Link],
		copyTable[recoveryCode],
		copyTable[Identity],
		copyTable[Report],
		copyTable[searchTerm],
		copyTable[bannedIdentity],
		copyTable[playerDay],
		copyTable[AuditEntry],
		copyTable[RatingChange],
		copyTable[ratingBand],
		copyTable[gameRow],
		copyTable[moveRow],
		copyTable[checkpointRow],
		copyTable[deletedGame],
		copyTable[deletedWebhook],
		copyTable[deletedPlayer],
		copyTable[Block],
		copyTable[Seek],
		copyTable[feedItem],
		copyTable[feedHead],
		copyTable[leagueRow],
		copyTable[leagueMemberRow],
		copyTable[leagueGameRow],
		copyTable[leagueSeatRow],
		copyTable[deletedLeague],
		copyTable[keeperRow],
		copyTable[keeperCodeRow],
		copyTable[participantRow],
		copyTable[receiptRow],
		copyTable[resultRow],
		copyTable[rivalryRow],
		copyTable[countRow],
		copyTable[webhookRow],
		copyTable[OldSecret],
		copyTable[deliveryRow],
		copyTable[queueRow],
		copyTable[database.Fact],
	}
}

func copyTable[Row any](from, to *gorm.DB) (copied int, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("copy %T: %w", *new(Row), err)
		}
	}()
	cursor, err := from.Model(new(Row)).Rows()
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, cursor.Err(), cursor.Close()) }()
	var page []Row
	for cursor.Next() {
		var row Row
		if err := from.ScanRows(cursor, &row); err != nil {
			return 0, err
		}
		page = append(page, row)
		copied++
		if len(page) < pageSize {
			continue
		}
		if err := insert(to, page); err != nil {
			return 0, err
		}
		page = page[:0]
	}
	return copied, insert(to, page)
}
