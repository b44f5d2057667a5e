package repo

import (
	"context"
	"crypto/sha256"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
)

// Ban stops an account from now on. It is then among the [Store.Withdrawing] until [Store.SaveWithdrawn] says that
// it is out of its games. Banning an account again changes only its reason, if one is given.
func (s *Store) Ban(ctx context.Context, id, reason string) error {
	return s.writeAnyPlayer(ctx, id, nil, func(tx *gorm.DB, row *accountRow) error {
		if row.BannedAt != nil {
			return tx.Model(row).Updates(accountRow{BanReason: reason, Withdrawing: true}).Error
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
		return tx.Model(row).Updates(accountRow{BannedAt: new(millis(s.now())), BanReason: reason, Withdrawing: true}).Error
	})
}

// LiftBan lets an account play again, and puts it back on the leaderboard.
func (s *Store) LiftBan(ctx context.Context, id string) error {
	return s.writeAnyPlayer(ctx, id, nil, func(tx *gorm.DB, row *accountRow) error {
		if row.BannedAt == nil {
			return nil
		}
		row.BannedAt, row.BanReason, row.Withdrawing = nil, "", false
		if err := row.saveBand(tx, 1); err != nil {
			return err
		}
		return tx.Model(row).Select("banned_at", "ban_reason", "withdrawing").Updates(row).Error
	})
}

// Withdrawing finds the banned accounts that may still be in games.
func (s *Store) Withdrawing(ctx context.Context, limit int) (tasks []jobs.Task, err error) {
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		return db.Model(&accountRow{}).Select("id AS key, id AS fairness_key").Where("withdrawing").Limit(limit).Scan(&tasks).Error
	})
	return tasks, err
}

// BanOf gives the id of the account with a key, and when it was banned.
func (s *Store) BanOf(ctx context.Context, key int64) (accountID string, since time.Time, err error) {
	var rows []accountRow
	err = s.db.Read(ctx, func(db *gorm.DB) error { return db.Where("id = ? AND banned_at IS NOT NULL", key).Find(&rows).Error })
	if err != nil {
		return "", time.Time{}, err
	}
	if len(rows) == 0 {
		return "", time.Time{}, ErrNoPlayer
	}
	return rows[0].PublicID, timeOf(*rows[0].BannedAt), nil
}

// SaveWithdrawn records that an account is out of its games, unless its ban is another than the one since this time.
func (s *Store) SaveWithdrawn(ctx context.Context, accountID string, since time.Time) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return tx.Model(&accountRow{ID: keyOf(accountID)}).Where("banned_at = ?", millis(since)).Update("withdrawing", false).Error
	})
}

// bannedIdentity outlives an account that was deleted while it was banned. Otherwise its user could delete it and sign in afresh.
type bannedIdentity struct {
	Hash      []byte `gorm:"primaryKey"`
	AccountID string
}

func (i Identity) hash() []byte {
	sum := sha256.Sum256([]byte(i.Issuer + "\x00" + i.Subject))
	return sum[:]
}

// keepIdentitiesBanned is for a banned account that is being deleted.
func keepIdentitiesBanned(tx *gorm.DB, player *accountRow) error {
	var identities []Identity
	if err := tx.Where("player_id = ?", player.ID).Find(&identities).Error; err != nil {
		return err
	}
	return insert(tx, each(identities, func(i Identity) bannedIdentity { return bannedIdentity{Hash: i.hash(), AccountID: player.PublicID} }))
}

func (i Identity) checkNotBanned(tx *gorm.DB) error {
	var found int64
	if err := tx.Model(&bannedIdentity{}).Where("hash = ?", i.hash()).Count(&found).Error; err != nil {
		return err
	}
	if found > 0 {
		return domain.ErrBanned
	}
	return nil
}

// LiftBanOfDeleted lets the identities of a deleted account sign in again. It fails with [ErrNoPlayer] if none was banned.
func (s *Store) LiftBanOfDeleted(ctx context.Context, id string) error {
	if keyOf(id) <= 0 {
		return ErrNoPlayer
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		result := tx.Where("account_id = ?", id).Delete(&bannedIdentity{})
		if result.Error == nil && result.RowsAffected == 0 {
			return ErrNoPlayer
		}
		return result.Error
	})
}
