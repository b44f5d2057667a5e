package repo

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/jobs"
)

// Seek is an account's wish for a game against whoever wants the same.
type Seek struct {
	ID       int64 `gorm:"autoIncrement:false"`
	PublicID string
	PlayerID int64
	Status   domain.SeekStatus
	// Pool is the same for all seeks with the same terms.
	Pool  int64
	Terms domain.Terms `gorm:"embedded"`
	// GameID is set once it is matched.
	GameID    string
	CreatedAt time.Time
	ExpiresAt time.Time
	// BotsAt is when it will take bots for want of people, if it ever will.
	BotsAt *time.Time
	// LookAt is when the matcher should next look at it.
	LookAt time.Time
}

// seekIsWaiting repeats the condition of the partial indexes to the letter, so that the planner can use them.
const seekIsWaiting = "status = 'waiting'"

var errNoSeek = domain.Refuse(domain.NotFound, "You have no such seek. They are kept for a day.")

// CreateSeek stores a seek, and cancels the account's earlier one. It fails with [ErrKeyTaken] if the key has been used.
func (s *Store) CreateSeek(ctx context.Context, accountID string, seek *Seek, checkQuota bool, key *Key) error {
	hash := fnv.New64a()
	_, _ = fmt.Fprintf(hash, "%v", seek.Terms) // a hash never fails
	seek.ID, seek.PlayerID, seek.Pool = keyOf(seek.PublicID), keyOf(accountID), int64(hash.Sum64())
	create := func(tx *gorm.DB) error {
		if err := s.saveReceipts(tx, key.Receipt(seek.PublicID, 0, 0)); err != nil {
			return err
		}
		if err := lockPlayer(tx, accountID); err != nil {
			return err
		}
		games, err := countUnfinished(tx, accountID)
		if err != nil {
			return err
		}
		if err := domain.CheckGameQuota(games + 1); checkQuota && err != nil {
			return err
		}
		if err := cancelSeekOf(tx, seek.PlayerID); err != nil {
			return err
		}
		return tx.Create(seek).Error
	}
	return s.withRoom(ctx, seek.bytes(), func() error { return s.db.Write(ctx, create) })
}

// cancelSeekOf cancels an account's seek, if it has one that waits.
func cancelSeekOf(tx *gorm.DB, player int64) error {
	return tx.Model(&Seek{}).Where("player_id = ?", player).Where(seekIsWaiting).Update("status", domain.SeekCancelled).Error
}

// CancelSeek cancels an account's seek, unless it is no longer waiting.
func (s *Store) CancelSeek(ctx context.Context, accountID, id string) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return tx.Model(&Seek{}).Where("id = ? AND public_id = ? AND player_id = ?", keyOf(id), id, keyOf(accountID)).
			Where(seekIsWaiting).Where("expires_at > ?", s.now().UTC()).Update("status", domain.SeekCancelled).Error
	})
}

// Seek loads one of an account's seeks.
func (s *Store) Seek(ctx context.Context, accountID, id string) (Seek, error) {
	seek, err := s.SeekByKey(ctx, keyOf(id))
	if err == nil && (seek.PublicID != id || seek.PlayerID != keyOf(accountID)) {
		return Seek{}, errNoSeek
	}
	return seek, err
}

// SeekByKey loads a seek by the key of its row, as an [Outcome] gives it.
func (s *Store) SeekByKey(ctx context.Context, key int64) (seek Seek, err error) {
	err = s.db.Read(ctx, func(db *gorm.DB) error { return db.Where("id = ?", key).Take(&seek).Error })
	if errors.Is(err, gorm.ErrRecordNotFound) {
		err = errNoSeek
	}
	return seek, err
}

// DuePools finds the pools that have a seek to look at. Each pool counts as an account, so that pools take turns.
func (s *Store) DuePools(ctx context.Context, limit int) ([]jobs.Task, error) {
	var pools []int64
	err := s.db.Read(ctx, func(db *gorm.DB) error {
		return db.Model(&Seek{}).Where(seekIsWaiting).Where("look_at <= ?", s.now().UTC()).Order("look_at").Limit(limit).Pluck("pool", &pools).Error
	})
	return each(pools, func(pool int64) jobs.Task { return jobs.Task{Key: pool, FairnessKey: pool} }), err
}

// Seeker is a waiting seek, with what the matcher must know of its account.
type Seeker struct {
	Seek      `gorm:"embedded"`
	AccountID string
	Rating    float64
	// Avoids has the PlayerID of each seeker that a block, either way, keeps it apart from.
	Avoids []int64 `gorm:"-"`
}

// Seekers gives a pool's waiting seeks, the longest waiting first: up to limit
// of the oldest, and as many again of those that are due to be looked at.
func (s *Store) Seekers(ctx context.Context, pool int64, limit int) (seekers []*Seeker, err error) {
	var blocks []Block
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		waiting := db.Model(&Seek{}).Select("seeks.*, players.public_id AS account_id, rating").
			Joins("JOIN players ON players.id = seeks.player_id").
			Where("pool = ?", pool).Where(seekIsWaiting).Order("seeks.id").Limit(limit).Session(&gorm.Session{})
		if err := waiting.Scan(&seekers).Error; err != nil || len(seekers) < 2 {
			return err
		}
		if len(seekers) == limit {
			var due []*Seeker
			if err := waiting.Where("seeks.id > ? AND look_at <= ?", seekers[limit-1].ID, s.now().UTC()).Scan(&due).Error; err != nil {
				return err
			}
			seekers = append(seekers, due...)
		}
		players := each(seekers, func(seeker *Seeker) int64 { return seeker.PlayerID })
		blocks, err = blocksAmong(db, players, players)
		return err
	})
	avoids := map[int64][]int64{}
	for _, block := range blocks {
		avoids[block.PlayerID] = append(avoids[block.PlayerID], block.BlockedID)
		avoids[block.BlockedID] = append(avoids[block.BlockedID], block.PlayerID)
	}
	for _, seeker := range seekers {
		seeker.Avoids = avoids[seeker.PlayerID]
	}
	return seekers, err
}

// SeeksOf gives those of an account's seeks that are still kept and have a key above after, oldest first.
func (s *Store) SeeksOf(ctx context.Context, accountID string, after int64, limit int) (seeks []Seek, err error) {
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		return db.Where("player_id = ? AND id > ?", keyOf(accountID), after).Order("id").Limit(limit).Find(&seeks).Error
	})
	return seeks, err
}

// SaveUnmatched stores the Status and LookAt of seeks that the matcher has looked at, unless they are no longer waiting.
func (s *Store) SaveUnmatched(ctx context.Context, seeks []Seek) error {
	if len(seeks) == 0 {
		return nil
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		for _, seek := range seeks {
			if err := tx.Model(&Seek{ID: seek.ID}).Where(seekIsWaiting).Updates(Seek{Status: seek.Status, LookAt: seek.LookAt}).Error; err != nil {
				return err
			}
		}
		return nil
	})
}

// projectSeeks marks the seeks that a new game answers. It fails with [ErrStale] if
// one of them has been cancelled, or matched by another instance, since it was read.
func projectSeeks(t *transaction) error {
	for _, step := range t.steps {
		if len(step.Seeks) == 0 {
			continue
		}
		result := t.tx.Model(&Seek{}).Where("id IN ?", step.Seeks).Where(seekIsWaiting).
			Where("expires_at > ?", t.store.now().UTC()).
			Updates(Seek{Status: domain.SeekMatched, GameID: step.After.ID})
		if err := mustAffect(result, len(step.Seeks), ErrStale); err != nil {
			return err
		}
	}
	return nil
}
