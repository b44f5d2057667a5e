package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"gorm.io/gorm"
)

// CopyTo puts this file's rows in the place of those of a database with the same schema, and gives their number.
// It follows the schema, in whose order a table comes after those that it refers to.
func (db *DB) CopyTo(ctx context.Context, target *gorm.DB) (rows int, err error) {
	err = db.ReadSnapshot(ctx, func(source *gorm.DB) error {
		var tables []string
		err := source.Table("sqlite_schema").Where("type = 'table'").Order("rowid").Pluck("name", &tables).Error
		if err != nil {
			return err
		}
		for _, table := range tables {
			if !target.Migrator().HasTable(table) {
				continue // another program's, such as Litestream's
			}
			copied, err := copyTable(source, target, table)
			if err != nil {
				return fmt.Errorf("copy %s: %w", table, err)
			}
			rows += copied
		}
		return db.moveHistory(source, target)
	})
	return rows, err
}

func copyTable(source, target *gorm.DB, table string) (copied int, err error) {
	if err := target.Exec("DELETE FROM " + table).Error; err != nil { // migrations fill some
		return 0, err
	}
	rows, err := source.Table(table).Rows()
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, rows.Err(), rows.Close()) }()
	for {
		page, err := readRows(rows, postgresRows)
		if err != nil || len(page) == 0 {
			return copied, err
		}
		copied += len(page)
		if err := target.Table(table).Create(page).Error; err != nil {
			return 0, err
		}
	}
}

// readRows gives up to so many rows, by the names of their columns.
func readRows(rows *sql.Rows, most int) (page []map[string]any, err error) {
	for len(page) < most && rows.Next() {
		columns, err := rows.ColumnTypes()
		if err != nil {
			return nil, err
		}
		values := make([]any, len(columns))
		for i := range values {
			values[i] = new(any)
		}
		if err := rows.Scan(values...); err != nil {
			return nil, err
		}
		row := make(map[string]any, len(columns))
		for i, column := range columns {
			row[column.Name()] = *values[i].(*any)
			if number, isNumber := row[column.Name()].(int64); isNumber && column.DatabaseTypeName() == "BOOLEAN" {
				row[column.Name()] = number != 0 // SQLite has no booleans
			}
		}
		page = append(page, row)
	}
	return page, nil
}
