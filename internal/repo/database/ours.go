package database

import (
	"errors"
	"slices"

	"gorm.io/gorm"
)

var (
	errForeign = errors.New("it is another program's database: name a new one")
	errNotOurs = errors.New("it is not a Pig database")
)

// The queries that list the columns of the tables by which we know our own database.
const (
	sqliteColumns = `SELECT t.name AS owner, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.name IN ('migrations', 'games', 'facts', 'marks') ORDER BY c.cid`
	postgresColumns = `SELECT relname AS owner, attname AS name FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
		WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
		AND relname IN ('migrations', 'games', 'facts', 'marks') AND attnum > 0 AND NOT attisdropped ORDER BY attnum`
)

// schemaVersion gives 0 for a database with none of our tables, and refuses one
// in which another program has tables of the same names. It only reads.
func (db *DB) schemaVersion(tx *gorm.DB) (version int, err error) {
	var found []struct{ Owner, Name string }
	if err := tx.Raw(db.dialect.columns).Scan(&found).Error; err != nil || len(found) == 0 {
		return 0, err
	}
	columns := map[string][]string{}
	for _, column := range found {
		columns[column.Owner] = append(columns[column.Owner], column.Name)
	}
	factColumns := []string{"name", "value"}
	hasFacts := slices.Equal(columns["facts"], factColumns) || slices.Equal(columns["marks"], factColumns)
	if !hasFacts || columns["games"] == nil || !slices.Equal(columns["migrations"], []string{"version"}) {
		return 0, errForeign
	}
	if err := tx.Model(appliedMigration{}).Select("COALESCE(MAX(version), 0)").Scan(&version).Error; err != nil {
		return 0, err
	}
	if version == 0 {
		return 0, errForeign
	}
	return version, nil
}
