package repo

import (
	"context"
	"strconv"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// pageOfKeys picks one page of the rows of a query, by a column of keys.
type pageOfKeys struct {
	column, cursor string
	limit          int
	oldestFirst    bool
}

const cursorBase = 36

// cursorOf gives the cursor of the page that follows a row.
func cursorOf(key int64) string { return strconv.FormatInt(key, cursorBase) }

// readPage gives a page of a query's rows, with the cursor of the next page if there is one.
func readPage[Row any](ctx context.Context, c *core, p pageOfKeys, keyOfRow func(Row) int64,
	query func(db *gorm.DB) *gorm.DB,
) (rows []Row, next string, err error) {
	err = c.db.Read(ctx, func(db *gorm.DB) error {
		rows, next, err = findPage(query(db), p, keyOfRow)
		return err
	})
	return rows, next, err
}

func findPage[Row any](query *gorm.DB, p pageOfKeys, keyOfRow func(Row) int64) (rows []Row, next string, err error) {
	beyond, order := " < ?", " DESC"
	if p.oldestFirst {
		beyond, order = " > ?", " ASC"
	}
	if p.cursor != "" {
		last, err := strconv.ParseInt(p.cursor, cursorBase, 64)
		if err != nil || last <= 0 {
			return nil, "", domain.ErrBadCursor
		}
		query = query.Where(p.column+beyond, last)
	}
	err = query.Order(p.column + order).Limit(p.limit + 1).Find(&rows).Error
	rows, next = cutPage(rows, p.limit, func(last Row) string { return cursorOf(keyOfRow(last)) })
	return rows, next, err
}

// cutPage takes the rows of a query that asked for one more than a page, and gives the cursor of the next page if that one came.
func cutPage[Row any](rows []Row, limit int, cursorAfter func(last Row) string) (page []Row, next string) {
	if len(rows) <= limit {
		return rows, ""
	}
	return rows[:limit], cursorAfter(rows[limit-1])
}
