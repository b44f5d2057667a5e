package repo

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.com/pig/internal/domain"
)

// Keepers stores who keeps score for a game or a league.
type Keepers struct{ *core }

func (Keepers) tables() []table {
	return []table{
		{name: "keeper_codes", key: "subject", goesWith: []link{{aGame, "subject"}, {aLeague, "subject"}}},
		{name: "keepers", key: "subject, player_id", goesWith: []link{{aGame, "subject"}, {aLeague, "subject"}, {anAccount, "player_id"}}},
	}
}

type keeperRow struct {
	Subject   int64 `gorm:"primaryKey;autoIncrement:false"`
	PlayerID  int64 `gorm:"primaryKey;autoIncrement:false"`
	CreatedAt time.Time
}

func (keeperRow) TableName() string { return "keepers" }

// keeperCodeRow has the one code that makes an account a subject's keeper.
type keeperCodeRow struct {
	Key     int64          `gorm:"column:subject;primaryKey;autoIncrement:false"`
	Subject domain.Subject `gorm:"embedded"`
	Code    string
}

func (keeperCodeRow) TableName() string { return "keeper_codes" }

// SetCode gives a subject a code in place of the one that it had. For a game, the caller holds the game's lock.
func (s Keepers) SetCode(ctx context.Context, subject domain.Subject, code string, key *domain.IdempotencyKey) error {
	row := keeperCodeRow{Key: keyOf(subject.PublicID), Subject: subject, Code: code}
	s.games.Remove(row.Key)
	return s.writeOnce(ctx, key, subject.PublicID, func(tx *gorm.DB) error {
		// Either statement holds the subject's row, so that it cannot be deleted meanwhile.
		var err error
		if subject.IsLeague {
			err = mustAffect(tx.Model(&leagueRow{ID: row.Key}).Update("public_id", subject.PublicID), 1, errNoLeague)
		} else {
			err = mustAffect(tx.Model(&gameRow{ID: row.Key}).Update("has_keeper_code", true), 1, errNoGame)
		}
		if err != nil {
			return err
		}
		return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&row).Error
	})
}

var errNoKeeperCode = domain.Refuse(domain.NotFound, "No game or league has this code. It may have been replaced: ask the owner for a new one.")

// Code gives a subject's present code, by the key of the subject's row.
func (s Keepers) Code(ctx context.Context, key int64) (subject domain.Subject, code string, err error) {
	return s.findKeeperCode(ctx, "subject = ?", key)
}

// SubjectOfCode finds what a code is for.
func (s Keepers) SubjectOfCode(ctx context.Context, code string) (domain.Subject, error) {
	subject, _, err := s.findKeeperCode(ctx, "code = ?", code)
	return subject, err
}

func (s *core) findKeeperCode(ctx context.Context, condition string, value any) (domain.Subject, string, error) {
	row, err := read(ctx, s, func(db *gorm.DB) (keeperCodeRow, error) {
		return take[keeperCodeRow](db.Where(condition, value), errNoKeeperCode)
	})
	return row.Subject, row.Code, err
}

// Add makes an account the keeper of what a code is for, and puts the games that are in play in its feed.
// Adding twice is adding once.
func (s Keepers) Add(ctx context.Context, subject domain.Subject, code, accountID string, key *domain.IdempotencyKey) error {
	row := keeperRow{Subject: keyOf(subject.PublicID), PlayerID: keyOf(accountID), CreatedAt: s.now()}
	return s.writeOnce(ctx, key, subject.PublicID, func(tx *gorm.DB) error {
		if err := lockAccount(tx, accountID); err != nil {
			return err
		}
		// Holding the code's row makes those who use it take turns.
		if err := mustAffect(tx.Model(&keeperCodeRow{}).Where("code = ?", code).Update("code", code), 1, errNoKeeperCode); err != nil {
			return err
		}
		keepers, err := s.keepersOf(tx, []int64{row.Subject})
		if err != nil || slices.Contains(keepers[row.Subject], accountID) {
			return err
		}
		if err := domain.CheckKeeperQuota(len(keepers[row.Subject])); err != nil {
			return err
		}
		if err := tx.Create(&row).Error; err != nil {
			return err
		}
		games := []int64{row.Subject}
		if subject.IsLeague {
			inPlay := tx.Model(&leagueGameRow{}).Where("league = ? AND NOT is_over", row.Subject)
			if err := inPlay.Order("game DESC").Limit(sweepChunk).Pluck("game", &games).Error; err != nil {
				return err
			}
		}
		return s.addToFeeds(tx, each(games, func(game int64) feedItem { return feedItem{Player: row.PlayerID, Game: game} }))
	})
}

// Remove ends an account's keeping, if it keeps. If newCode is not empty it replaces the subject's code, which the
// account knows. The subject's games are then removed from the account's feed, unless it still has them in another way.
func (s Keepers) Remove(ctx context.Context, subject domain.Subject, accountID, newCode string) error {
	row := keeperRow{Subject: keyOf(subject.PublicID), PlayerID: keyOf(accountID)}
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := holdSubject(tx, subject); err != nil {
			return err
		}
		deleted := tx.Where("subject = ? AND player_id = ?", row.Subject, row.PlayerID).Delete(&keeperRow{})
		if deleted.Error != nil || deleted.RowsAffected == 0 || newCode == "" {
			return deleted.Error
		}
		return tx.Model(&keeperCodeRow{Key: row.Subject}).Update("code", newCode).Error
	})
	if err != nil {
		return err
	}
	// This is done even if there was no such keeper, so that a second request finishes what a crash cut short.
	if subject.IsLeague {
		return s.removeLeagueFromFeed(ctx, row.Subject, row.PlayerID)
	}
	game, err := Games(s).Get(ctx, subject.PublicID)
	if err != nil || game.IsFollowedBy(accountID) {
		return err
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		var listed int64
		err := tx.Model(&feedItem{}).Where("player = ? AND game = ? AND removed_id IS NULL", row.PlayerID, row.Subject).Count(&listed).Error
		if err != nil || listed == 0 {
			return err
		}
		return s.addToFeeds(tx, []feedItem{s.removal(row.PlayerID, game.ID)})
	})
}

// holdSubject locks a subject's row.
// A league also gets a new revision, so that a change which was permitted before is judged again.
func holdSubject(tx *gorm.DB, subject domain.Subject) error {
	key := keyOf(subject.PublicID)
	if subject.IsLeague {
		return tx.Model(&leagueRow{ID: key}).Update("revision", gorm.Expr("revision + 1")).Error
	}
	return tx.Model(&gameRow{}).Clauses(forUpdate()).Where("id = ?", key).Pluck("id", new([]int64)).Error
}

// checkKeepers refuses a change by a keeper who has been removed, banned or deleted since it was permitted.
// It holds the keeper's row, so a removal that has been answered comes after all of that keeper's changes.
func checkKeepers(t *transaction) error {
	type keeping struct {
		account      string
		game, league int64
	}
	checked := map[keeping]bool{}
	for _, step := range t.steps {
		game := step.Game()
		asked := keeping{account: step.by, league: keyOf(game.LeagueID)}
		refusal := error(domain.ErrNoKeeper)
		isKeeper := step.by != "" && step.by != game.HostID
		if step.Before != nil {
			asked.game, refusal, isKeeper = step.key, ErrStale, game.IsKeptBy(step.by) // it may have a seat too
		}
		if !isKeeper || !game.mayHaveKeepers() || checked[asked] {
			continue
		}
		checked[asked] = true
		var isBanned []bool
		err := activeKeepers(t.tx).Clauses(clause.Locking{Strength: clause.LockingStrengthShare, Table: clause.Table{Name: "keepers"}}).
			Where("subject IN (?, ?) AND player_id = ?", asked.game, asked.league, keyOf(step.by)).Pluck("banned_at IS NOT NULL", &isBanned).Error
		switch {
		case err != nil:
			return err
		case len(isBanned) == 0:
			return refusal
		case isBanned[0]:
			return domain.RefuseBanned("")
		}
	}
	return nil
}

// removeLeagueFromFeed leaves the games that the account keeps one by one. It cannot sit in any, since their seats are members.
func (s *core) removeLeagueFromFeed(ctx context.Context, league, player int64) error {
	return s.inChunks(ctx, func(tx *gorm.DB) (more bool, err error) {
		var ids []string
		err = tx.Model(&leagueGameRow{}).
			Joins("JOIN feed_items ON player = ? AND feed_items.game = league_games.game AND removed_id IS NULL", player).
			Where("league = ? AND NOT EXISTS (SELECT 1 FROM keepers WHERE subject = league_games.game AND player_id = ?)", league, player).
			Where("NOT EXISTS (SELECT 1 FROM leagues WHERE id = league AND owner_id = ?)", player).
			Where("EXISTS (SELECT 1 FROM players WHERE id = ? AND state = 'active')", player).
			Limit(sweepChunk).Pluck("public_id", &ids).Error
		if err != nil {
			return false, err
		}
		return len(ids) == sweepChunk, s.addToFeeds(tx, each(ids, func(id string) feedItem { return s.removal(player, id) }))
	})
}

// List lists a subject's keepers, the earliest first.
func (s Keepers) List(ctx context.Context, subject domain.Subject) ([]domain.Keeper, error) {
	return find[[]domain.Keeper](ctx, s.core, func(db *gorm.DB) *gorm.DB {
		return activeKeepers(db).Select("public_id AS id, name, keepers.created_at").
			Where("subject = ?", keyOf(subject.PublicID)).Order("keepers.created_at, player_id")
	})
}

func activeKeepers(db *gorm.DB) *gorm.DB {
	return db.Model(&keeperRow{}).Joins("JOIN players ON players.id = keepers.player_id AND players.state = 'active'")
}

// keepersOf gives the ids of each subject's keepers.
func (s *core) keepersOf(db *gorm.DB, subjects []int64) (map[int64][]string, error) {
	var rows []struct {
		Subject  int64
		PublicID string
	}
	err := activeKeepers(db).Select("subject, public_id").Where(s.db.In("subject", subjects)).Scan(&rows).Error
	keepers := map[int64][]string{}
	for _, row := range rows {
		keepers[row.Subject] = append(keepers[row.Subject], row.PublicID)
	}
	return keepers, err
}

// mayHaveKeepers is false for most games, which spares their moves a query.
func (g *Game) mayHaveKeepers() bool { return g.hasKeeperCode || g.LeagueID != "" }

// LoadKeepers fills in the keepers of games that nobody else has been given yet. It skips nil ones.
func (s Games) LoadKeepers(ctx context.Context, games ...*Game) error {
	games = slices.DeleteFunc(slices.Clone(games), func(game *Game) bool { return game == nil || !game.mayHaveKeepers() })
	if len(games) == 0 {
		return nil
	}
	var subjects []int64
	for _, game := range games {
		subjects = append(subjects, keyOf(game.ID), keyOf(game.LeagueID))
	}
	return s.db.Read(ctx, func(db *gorm.DB) error {
		keepers, err := s.keepersOf(db, subjects)
		for _, game := range games {
			game.Keepers = slices.Concat(keepers[keyOf(game.ID)], keepers[keyOf(game.LeagueID)])
		}
		return err
	})
}
