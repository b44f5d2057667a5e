package database

import (
	"strconv"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// In gives the condition that a column has one of these keys. They go as one
// value, since a plain IN is a statement to prepare and plan for each number of keys.
func (db *DB) In(column string, keys []int64) clause.Expr {
	var list []byte
	for i, key := range keys {
		if i > 0 {
			list = append(list, ',')
		}
		list = strconv.AppendInt(list, key, 10)
	}
	if !db.Shared() {
		return gorm.Expr(column+" IN (SELECT value FROM json_each(?))", "["+string(list)+"]")
	}
	// The subquery hides the array's length, or PostgreSQL would think a fresh plan for each call worth its while.
	return gorm.Expr(column+" = ANY(CAST((SELECT CAST(? AS BIGINT[])) AS BIGINT[]))", "{"+string(list)+"}")
}
