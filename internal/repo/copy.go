package repo

import (
	"context"
	"errors"
	"fmt"

	"gorm.io/gorm"

	"example.com/pig/internal/repo/database"
)

// Copy copies everything from a SQLite file, which must not be serving, into an
// empty database. It is one transaction, and gives the number of rows.
func Copy(ctx context.Context, from, to Options) (rows int, err error) {
	from.MustExist = true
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
			return err
		})
	})
	return rows, err
}

func copyTables(from, to *gorm.DB) (rows int, err error) {
	const anyRow = "SELECT EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM webhooks)"
	var occupied bool
	if err := to.Raw(anyRow).Scan(&occupied).Error; err != nil {
		return 0, err
	}
	if occupied {
		return 0, errors.New("the target database is not empty")
	}
	if err := to.Exec("DELETE FROM facts").Error; err != nil {
		return 0, err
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
		copyTable[playerRow],
		copyTable[Token],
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
		copyTable[memberRow],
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
