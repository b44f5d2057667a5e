package repo

import (
	"context"
	"errors"
	"fmt"

	"gorm.io/gorm"
)

// Copy copies everything from a SQLite file, which must not be serving, into an
// empty database. It is one transaction, and gives the number of rows.
func Copy(ctx context.Context, from, to Options) (rows int, err error) {
	err = withExisting(ctx, from, func(source *Store) error {
		target, err := Open(ctx, to)
		if err != nil {
			return err
		}
		rows, err = source.copyTo(ctx, target)
		return errors.Join(err, target.Close())
	})
	return rows, err
}

func (s *Store) copyTo(ctx context.Context, target *Store) (rows int, err error) {
	err = target.writer.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		var occupied bool
		err := tx.Raw("SELECT EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM webhooks)").Scan(&occupied).Error
		if err != nil {
			return err
		}
		if occupied {
			return errors.New("the target database is not empty")
		}
		if err := tx.Exec("DELETE FROM marks").Error; err != nil {
			return err
		}
		for _, table := range []func(from, to *gorm.DB) (int, error){
			copyTable[playerRow], copyTable[gameRow], copyTable[moveRow], copyTable[memberRow], copyTable[receiptRow],
			copyTable[resultRow], copyTable[rivalryRow], copyTable[countRow], copyTable[webhookRow],
			copyTable[deliveryRow], copyTable[queueRow], copyTable[markRow],
		} {
			copied, err := table(s.reader.WithContext(ctx), tx)
			if err != nil {
				return err
			}
			rows += copied
		}
		return nil
	})
	return rows, err
}

func copyTable[Row interface{ TableName() string }](from, to *gorm.DB) (copied int, err error) {
	var model Row
	defer func() {
		if err != nil {
			err = fmt.Errorf("copy %s: %w", model.TableName(), err)
		}
	}()
	cursor, err := from.Model(&model).Rows()
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, cursor.Err(), cursor.Close()) }()
	var batch []Row
	for cursor.Next() {
		var row Row
		if err := from.ScanRows(cursor, &row); err != nil {
			return 0, err
		}
		if batch, copied = append(batch, row), copied+1; len(batch) == batchSize {
			if err := insert(to, batch); err != nil {
				return 0, err
			}
			batch = batch[:0]
		}
	}
	return copied, insert(to, batch)
}
