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
		{name: "reports", key: "id", goesWith: []link{{anAccount, "reporter_id"}, {aFormerAccount, "player_id"}}},
	}
}

// Ban stops an account from now on. It is then among the
// [Moderation.BanCleanupPending] until [Moderation.SaveBanCleanup] says that it is out
// of its games. Banning an account again changes only its reason and its message, if they are given.
func (s Moderation) Ban(ctx context.Context, id, reason, message string) error {
	return s.writeAnyAccount(ctx, id, Receipt{}, func(tx *gorm.DB, row *accountRow) error {
		if row.BannedAt != nil {
			return tx.Model(row).Updates(accountRow{BanReason: reason, BanMessage: message, BanCleanupPending: true}).Error
		}
		if err := row.saveBand(tx, -1); err != nil {
			return err
		}
		if err := s.noteTokenEnded(tx, row); err != nil { // which has every instance look at its open requests
			return err
		}
		if err := cancelSeeksOf(tx, row.ID); err != nil {
			return err
		}
		ban := accountRow{BannedAt: new(stored.Millis(s.now())), BanReason: reason, BanMessage: message, BanCleanupPending: true}
		return tx.Model(row).Updates(ban).Error
	})
}

// LiftBan lets an account play again, and puts it back on the leaderboard.
func (s Moderation) LiftBan(ctx context.Context, id string) error {
	return s.writeAnyAccount(ctx, id, Receipt{}, func(tx *gorm.DB, row *accountRow) error {
		if row.BannedAt == nil {
			return nil
		}
		row.BannedAt, row.BanReason, row.BanMessage, row.BanCleanupPending = nil, "", "", false
		if err := row.saveBand(tx, 1); err != nil {
			return err
		}
		return tx.Model(row).Select("banned_at", "ban_reason", "ban_message", "ban_cleanup_pending").Updates(row).Error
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
	Hash               []byte `gorm:"primaryKey"`
	AccountID, Message string
}

// banFormerIdentities bans the identities that an account had when it was deleted.
func banFormerIdentities(tx *gorm.DB, player *accountRow, message string) error {
	return tx.Exec(`INSERT INTO banned_identities (hash, account_id, message)
		SELECT hash, ?, ? FROM former_identities JOIN former_players ON former_players.id = player_id
		WHERE player_id = ? AND left_at >= deleted_at
		ON CONFLICT (hash) DO UPDATE SET message = COALESCE(NULLIF(excluded.message, ''), banned_identities.message)`,
		player.PublicID, message, player.ID).Error
}

// BanDeleted keeps the identities of a deleted account from making another.
func (s Moderation) BanDeleted(ctx context.Context, id, message string) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return banFormerIdentities(tx, &accountRow{ID: keyOf(id), PublicID: id}, message)
	})
}

func checkNotBanned(tx *gorm.DB, i domain.Identity) error {
	var bans []bannedIdentity
	if err := tx.Where("hash = ?", i.Hash()).Find(&bans).Error; err != nil || len(bans) == 0 {
		return err
	}
	return domain.RefuseBanned(bans[0].Message)
}

// LiftBanOfDeleted lets the identities of a deleted account sign in again.
func (s Moderation) LiftBanOfDeleted(ctx context.Context, id string) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Where("account_id = ?", id).Delete(&bannedIdentity{}).Error })
}
