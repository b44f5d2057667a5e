package repo

import (
	"context"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
	"example.com/pig/internal/repo/stored"
)

// Moderation stores reports, bans and the audit log, and finds accounts for the operator.
type Moderation struct{ *core }

func (Moderation) tables() []table {
	return []table{
		{name: "search_terms", key: "term, player_id", goesWith: []link{{anAccount, "player_id"}}},
		{name: "reports", key: "id", goesWith: []link{{anAccount, "reporter_id"}, {anAccount, "player_id"}}},
	}
}

// Ban stops an account from now on. It is then among the
// [Moderation.BanCleanupPending] until [Moderation.SaveBanCleanup] says that it is out
// of its games. Banning an account again changes only its reason, if one is given.
func (s Moderation) Ban(ctx context.Context, id, reason string) error {
	return s.writeAnyAccount(ctx, id, Receipt{}, func(tx *gorm.DB, row *accountRow) error {
		if row.BannedAt != nil {
			return tx.Model(row).Updates(accountRow{BanReason: reason, BanCleanupPending: true}).Error
		}
		if err := row.saveBand(tx, -1); err != nil {
			return err
		}
		if err := s.noteTokenEnded(tx, row); err != nil { // which has every instance look at its open requests
			return err
		}
		if err := cancelSeekOf(tx, row.ID); err != nil {
			return err
		}
		return tx.Model(row).Updates(accountRow{BannedAt: new(stored.Millis(s.now())), BanReason: reason, BanCleanupPending: true}).Error
	})
}

// LiftBan lets an account play again, and puts it back on the leaderboard.
func (s Moderation) LiftBan(ctx context.Context, id string) error {
	return s.writeAnyAccount(ctx, id, Receipt{}, func(tx *gorm.DB, row *accountRow) error {
		if row.BannedAt == nil {
			return nil
		}
		row.BannedAt, row.BanReason, row.BanCleanupPending = nil, "", false
		if err := row.saveBand(tx, 1); err != nil {
			return err
		}
		return tx.Model(row).Select("banned_at", "ban_reason", "ban_cleanup_pending").Updates(row).Error
	})
}

// BanCleanupPending finds the banned accounts that may still be in games.
func (s Moderation) BanCleanupPending(ctx context.Context, search jobs.Search) ([]jobs.Task, error) {
	return find[[]jobs.Task](ctx, s.core, func(db *gorm.DB) *gorm.DB {
		return db.Model(&accountRow{}).Select("id AS key, id AS fairness_key").Where("ban_cleanup_pending").Limit(search.Limit)
	})
}

// BanOf gives the id of the account with a key, and when it was banned.
func (s Moderation) BanOf(ctx context.Context, key int64) (accountID string, since time.Time, err error) {
	rows, err := find[[]accountRow](ctx, s.core, func(db *gorm.DB) *gorm.DB { return db.Where("id = ? AND banned_at IS NOT NULL", key) })
	if err != nil {
		return "", time.Time{}, err
	}
	if len(rows) == 0 {
		return "", time.Time{}, ErrNoAccount
	}
	return rows[0].PublicID, stored.TimeOf(*rows[0].BannedAt), nil
}

// SaveBanCleanup records that an account is out of its games, unless its ban is another than the one since this time.
func (s Moderation) SaveBanCleanup(ctx context.Context, accountID string, since time.Time) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return tx.Model(&accountRow{ID: keyOf(accountID)}).Where("banned_at = ?", stored.Millis(since)).
			Update("ban_cleanup_pending", false).Error
	})
}

// bannedIdentity outlives an account that was deleted while it was banned. Otherwise its user could delete it and sign in afresh.
type bannedIdentity struct {
	Hash      []byte `gorm:"primaryKey"`
	AccountID string
}

// keepIdentitiesBanned is for a banned account that is being deleted.
func keepIdentitiesBanned(tx *gorm.DB, player *accountRow) error {
	identities, err := identitiesOf(tx, player.ID)
	if err != nil {
		return err
	}
	return insert(tx, each(identities, func(i domain.Identity) bannedIdentity {
		return bannedIdentity{Hash: i.Hash(), AccountID: player.PublicID}
	}))
}

func checkNotBanned(tx *gorm.DB, i domain.Identity) error {
	var found int64
	if err := tx.Model(&bannedIdentity{}).Where("hash = ?", i.Hash()).Count(&found).Error; err != nil {
		return err
	}
	if found > 0 {
		return domain.ErrBanned
	}
	return nil
}

// LiftBanOfDeleted lets the identities of a deleted account sign in again. It fails with [ErrNoAccount] if none was banned.
func (s Moderation) LiftBanOfDeleted(ctx context.Context, id string) error {
	if keyOf(id) <= 0 {
		return ErrNoAccount
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		result := tx.Where("account_id = ?", id).Delete(&bannedIdentity{})
		if result.Error == nil && result.RowsAffected == 0 {
			return ErrNoAccount
		}
		return result.Error
	})
}
