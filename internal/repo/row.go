package repo

import (
	"context"
	"database/sql"
	"errors"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// pageSize is how many rows background work reads at a time.
const pageSize = 128

// insert is Create for a list that may be empty.
func insert[Row any](tx *gorm.DB, rows []Row) error {
	if len(rows) == 0 {
		return nil
	}
	return tx.Create(&rows).Error
}

// eachRow calls scan for each row of a query. It is for the queries of every move, where GORM's reflection would show.
func eachRow(query *gorm.DB, scan func(row *sql.Rows) error) (err error) {
	rows, err := query.Rows()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Err(), rows.Close()) }()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return nil
}

// mustAffect turns a statement that touched fewer rows than it was meant to into an error.
func mustAffect(result *gorm.DB, rows int, otherwise error) error {
	if result.Error == nil && result.RowsAffected != int64(rows) {
		return otherwise
	}
	return result.Error
}

// forUpdate locks the rows that a query finds. SQLite, with its one writer, ignores it.
func forUpdate() clause.Locking { return clause.Locking{Strength: clause.LockingStrengthUpdate} }

// orNull stores the zero value as NULL, which keeps it out of partial indexes.
func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// read runs queries that give one value.
func read[T any](ctx context.Context, c *core, query func(db *gorm.DB) (T, error)) (value T, err error) {
	err = c.db.Read(ctx, func(db *gorm.DB) error {
		value, err = query(db)
		return err
	})
	return value, err
}

// find gives the rows of one query.
func find[Rows any](ctx context.Context, c *core, query func(db *gorm.DB) *gorm.DB) (rows Rows, err error) {
	err = c.db.Read(ctx, func(db *gorm.DB) error { return query(db).Find(&rows).Error })
	return rows, err
}

// checkCount has the domain judge how many rows a query finds.
func checkCount(query *gorm.DB, check func(rows int) error) error {
	var rows int64
	if err := query.Count(&rows).Error; err != nil {
		return err
	}
	return check(int(rows))
}

// take gives the one row that a query finds, and fails with missing if there is none.
func take[Row any](query *gorm.DB, missing error) (row Row, err error) {
	err = query.Take(&row).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		err = missing
	}
	return row, err
}

func each[From, To any](from []From, convert func(From) To) []To {
	if len(from) == 0 {
		return nil
	}
	to := make([]To, len(from))
	for i := range from {
		to[i] = convert(from[i])
	}
	return to
}
