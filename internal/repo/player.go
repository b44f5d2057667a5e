package repo

import (
	"context"
	"crypto/sha256"
	"errors"
	"slices"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// Player is a stored account. It may be shared through the cache, so nobody changes one.
type Player struct {
	ID   string
	Name string
	// Tokens are the hash of the token in use, then those of replacements that have not been used yet.
	Tokens  []TokenHash
	Deleted bool
}

// TokenHash is the only form in which a token is stored.
type TokenHash = [sha256.Size]byte

// DeletedName stands for the name of a deleted account.
const DeletedName = "Deleted player"

// An account is leaving from when it is deleted until its games are settled.
const (
	playerActive  = "active"
	playerLeaving = "leaving"
	playerDeleted = "deleted"
)

type playerRow struct {
	ID         int64 `gorm:"autoIncrement:false"`
	PublicID   string
	Name       string
	Tokens     []byte
	State      string
	Rating     float64
	RatedGames int
	RatedWins  int
}

func (playerRow) TableName() string { return "players" }

func (row *playerRow) player() *Player {
	player := &Player{ID: row.PublicID, Name: row.Name, Deleted: row.State != playerActive}
	for hash := range slices.Chunk(row.Tokens, sha256.Size) {
		player.Tokens = append(player.Tokens, TokenHash(hash))
	}
	return player
}

func (row *playerRow) set(player *Player) {
	row.Name, row.Tokens = player.Name, nil
	for _, hash := range player.Tokens {
		row.Tokens = append(row.Tokens, hash[:]...)
	}
}

// CreatePlayer stores a new account.
func (s *Store) CreatePlayer(ctx context.Context, player *Player) error {
	row := playerRow{ID: keyOf(player.ID), PublicID: player.ID, State: playerActive, Rating: domain.FirstRating}
	row.set(player)
	return s.write(ctx, func(tx *gorm.DB) error { return tx.Create(&row).Error })
}

// Player loads an account, deleted or not. It gives nil if there is none.
func (s *Store) Player(_ context.Context, id string) (*Player, error) {
	key := keyOf(id)
	player, ok := s.players.Get(key)
	if !ok {
		var err error
		if player, err = s.playerReads.start(key).wait(); err != nil {
			return nil, err
		}
	}
	if player == nil || player.ID != id {
		return nil, nil
	}
	return player, nil
}

// Names looks up what accounts are called now.
func (s *Store) Names(_ context.Context, ids []string) (domain.Names, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	names := make(domain.Names, len(ids))
	var missing []string
	for _, id := range ids {
		if _, seen := names[id]; seen {
			continue
		}
		if player, ok := s.players.Get(keyOf(id)); ok {
			names[id] = player.Name
		} else {
			names[id], missing = DeletedName, append(missing, id)
		}
	}
	for chunk := range slices.Chunk(missing, batchSize) {
		for _, read := range each(each(chunk, keyOf), s.playerReads.start) {
			player, err := read.wait()
			if err != nil {
				return nil, err
			}
			if player != nil {
				names[player.ID] = player.Name
			}
		}
	}
	return names, nil
}

func (s *Store) readPlayers(keys []int64) (map[int64]*Player, error) {
	if !s.Shared() {
		s.playerWrites.RLock()
		defer s.playerWrites.RUnlock()
	}
	var rows []playerRow
	err := s.read(context.Background(), func(db *gorm.DB) error {
		return db.Select("id, public_id, name, tokens, state").Where("id IN ?", keys).Find(&rows).Error
	})
	players := make(map[int64]*Player, len(rows))
	for i := range rows {
		players[rows[i].ID] = rows[i].player()
		if !s.Shared() {
			s.players.Add(rows[i].ID, players[rows[i].ID])
		}
	}
	return players, err
}

var errAccountGone = domain.Refuse(domain.Unauthenticated, "This account has been deleted.")

func lockPlayer(tx *gorm.DB, id string) (*playerRow, error) {
	var row playerRow
	err := tx.Clauses(forUpdate()).Where("id = ? AND state = ?", keyOf(id), playerActive).Take(&row).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		return nil, errAccountGone
	}
	return &row, err
}

// writePlayer changes an account's row. The cache forgets the account first and
// cannot learn it again until the commit, so a revoked token never outlives it.
func (s *Store) writePlayer(ctx context.Context, id string, change func(tx *gorm.DB, row *playerRow) error) error {
	if !s.Shared() {
		s.playerWrites.Lock()
		defer s.playerWrites.Unlock()
		s.players.Remove(keyOf(id))
	}
	return s.write(ctx, func(tx *gorm.DB) error {
		row, err := lockPlayer(tx, id)
		if err != nil {
			return err
		}
		if err := change(tx, row); err != nil {
			return err
		}
		return tx.Model(row).Select("name", "tokens", "state").Updates(row).Error
	})
}

// UpdatePlayer changes an account's name or tokens, as they are at that moment.
// With a key it refuses another request's key, but a repeat makes the change again.
func (s *Store) UpdatePlayer(ctx context.Context, id string, key *Key, change func(*Player) error) error {
	update := func(receipt *Receipt) error {
		return s.writePlayer(ctx, id, func(tx *gorm.DB, row *playerRow) error {
			player := row.player()
			if err := change(player); err != nil {
				return err
			}
			row.set(player)
			return s.storeReceipts(tx, receipt)
		})
	}
	err := update(key.Receipt(id, 0, 0))
	if errors.Is(err, ErrKeyTaken) {
		if _, err = s.receipt(ctx, key); err == nil {
			return update(nil)
		}
	}
	return err
}

// DeletePlayer forgets an account's name, tokens and webhooks. The account is
// then among the [Store.Leavers] until [Store.PlayerLeft] says that its games are settled.
func (s *Store) DeletePlayer(ctx context.Context, id string) error {
	return s.writePlayer(ctx, id, func(tx *gorm.DB, row *playerRow) error {
		row.Name, row.Tokens, row.State = DeletedName, nil, playerLeaving
		var hooks []int64
		if err := tx.Model(&webhookRow{}).Where("owner = ?", row.ID).Pluck("id", &hooks).Error; err != nil {
			return err
		}
		return deleteWebhooks(tx, hooks...)
	})
}

// Leavers lists deleted accounts whose games have not all been settled.
func (s *Store) Leavers(ctx context.Context) (ids []string, err error) {
	err = s.read(ctx, func(db *gorm.DB) error {
		return db.Model(&playerRow{}).Where("state = 'leaving'").Limit(batchSize).Pluck("public_id", &ids).Error
	})
	return ids, err
}

// PlayerLeft records that a deleted account's games are settled.
func (s *Store) PlayerLeft(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *gorm.DB) error {
		return tx.Model(&playerRow{ID: keyOf(id)}).Where("state = ?", playerLeaving).Update("state", playerDeleted).Error
	})
}
