package database

import (
	"strconv"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// In gives the condition that a column has one of these keys. PostgreSQL gets them as
// one array, since IN would have it prepare and plan a statement for each number of keys.
func (db *DB) In(column string, keys []int64) clause.Expr {
	if !db.Shared() {
		return gorm.Expr(column+" IN ?", keys)
	}
	array := []byte{'{'}
	for i, key := range keys {
		if i > 0 {
			array = append(array, ',')
		}
		array = strconv.AppendInt(array, key, 10)
	}
	// The subquery hides the array's length, or the planner would think a fresh plan for each call worth its while.
	return gorm.Expr(column+" = ANY(CAST((SELECT CAST(? AS BIGINT[])) AS BIGINT[]))", string(array)+"}")
}
