package repo

import (
	"context"

	"gorm.io/gorm"

	"example.com/pig/internal/repo/database"
)

const gamesTopic, accountsTopic database.Topic = "games", "accounts"

// FollowGames calls changed for each game that another instance tells of, until ctx ends. It can miss some.
func (s Feeds) FollowGames(ctx context.Context, changed func(id string)) {
	s.db.Follow(ctx, gamesTopic, changed)
}

// FollowAccounts does the same for the accounts whose feeds or seeks change.
func (s Feeds) FollowAccounts(ctx context.Context, changed func(id string)) {
	s.db.Follow(ctx, accountsTopic, changed)
}

// GameVersions gives the version of each of these games that exists. It is for a [Store.Shared] database only.
func (s Feeds) GameVersions(ctx context.Context, ids []string) (map[string]int, error) {
	return s.versionsIn(ctx, "games", "version", ids)
}

// versionsIn reads one column of the rows with these public ids, in one query however many they are.
func (s *core) versionsIn(ctx context.Context, table, column string, ids []string) (map[string]int, error) {
	var rows []struct {
		ID      int64
		Version int
	}
	err := s.db.Read(ctx, func(db *gorm.DB) error {
		return db.Table(table).Select("id, " + column + " AS version").Where(s.db.In("id", each(ids, keyOf))).Scan(&rows).Error
	})
	byKey := make(map[int64]int, len(rows))
	for _, row := range rows {
		byKey[row.ID] = row.Version
	}
	versions := make(map[string]int, len(rows))
	for _, id := range ids {
		if version, found := byKey[keyOf(id)]; found {
			versions[id] = version
		}
	}
	return versions, err
}
