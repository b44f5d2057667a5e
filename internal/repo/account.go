package repo

import (
	"context"
	"database/sql"
	"errors"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// Player is a stored account. It may be shared through the cache, so nobody changes one.
type Player struct {
	ID string
	domain.Account
	// Tokens have only the fields that it takes to recognise one: ID, Hash and ReplacesID.
	Tokens []Token
}

// An account is leaving from when it is deleted until its games are settled.
const (
	playerActive  = "active"
	playerLeaving = "leaving"
	playerDeleted = "deleted"
)

type accountRow struct {
	ID         int64 `gorm:"autoIncrement:false"`
	PublicID   string
	Name       string
	State      string
	Rating     float64
	RatedGames int
	RatedWins  int
	// DeletionCursor is the cursor of the games that a leaving account has still to settle.
	DeletionCursor string
	// TokenEndedAt is when one of its tokens last ended.
	TokenEndedAt *int64
	// BannedAt is set while it is banned, and Withdrawing until it is then out of its games.
	BannedAt    *int64
	BanReason   string
	Withdrawing bool
	LastSeenDay int64
}

func (accountRow) TableName() string { return "players" }

func (row *accountRow) account() domain.Account {
	return domain.Account{Name: row.Name, Deleted: row.State != playerActive, Banned: row.BannedAt != nil}
}

// CreatePlayer stores a new account with its first token.
func (s *Store) CreatePlayer(ctx context.Context, id, name string, token Token) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error { return createPlayer(tx, id, name, token) })
}

func createPlayer(tx *gorm.DB, id, name string, token Token) error {
	row := accountRow{ID: keyOf(id), PublicID: id, Name: name, State: playerActive, Rating: domain.FirstRating, LastSeenDay: dayOf(tx.NowFunc())}
	if err := tx.Create(&row).Error; err != nil {
		return err
	}
	token.PlayerID = row.ID
	if err := tx.Create(&token).Error; err != nil {
		return err
	}
	if err := insert(tx, searchTermsOf(keyOf(id), id, name)); err != nil {
		return err
	}
	return playerDay{Day: row.LastSeenDay, Created: 1, Active: 1}.add(tx)
}

// Player loads an account, deleted or not. It gives nil if there is none.
func (s *Store) Player(ctx context.Context, id string) (player *Player, err error) {
	player, cached := s.players.get(keyOf(id))
	if !cached {
		player, err = s.playerLoader.Load(s.db.WaitBudget(ctx), keyOf(id))
	}
	if player == nil || player.ID != id {
		return nil, err
	}
	return player, nil
}

// Accounts looks up what accounts are now. One that is not there counts as deleted.
func (s *Store) Accounts(ctx context.Context, ids []string) (domain.Accounts, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	accounts := make(domain.Accounts, len(ids))
	var missing []int64
	for _, id := range ids {
		if _, seen := accounts[id]; seen {
			continue
		}
		if player, ok := s.players.get(keyOf(id)); ok {
			accounts[id] = player.Account
			continue
		}
		accounts[id] = domain.Account{Name: domain.DeletedName, Deleted: true}
		missing = append(missing, keyOf(id))
	}
	players, err := s.playerLoader.LoadAll(s.db.WaitBudget(ctx), missing)
	for _, player := range players {
		accounts[player.ID] = player.Account
	}
	return accounts, err
}

// readPlayers joins the tokens in, since Preload would cost every request a second trip to the database.
func (s *Store) readPlayers(keys []int64) (map[int64]*Player, error) {
	players := make(map[int64]*Player, len(keys))
	add := func(found *sql.Rows) error {
		var (
			row   accountRow
			token Token
		)
		if err := found.Scan(&row.ID, &row.PublicID, &row.Name, &row.State, &row.BannedAt, &token.ID, &token.Hash, &token.ReplacesID); err != nil {
			return err
		}
		player := players[row.ID]
		if player == nil {
			player = &Player{ID: row.PublicID, Account: row.account()}
			players[row.ID] = player
		}
		if token.ID != "" {
			player.Tokens = append(player.Tokens, token)
		}
		return nil
	}
	generation := s.players.generation()
	err := s.db.Read(context.Background(), func(db *gorm.DB) error {
		return eachRow(db.Raw(`SELECT players.id, public_id, name, state, banned_at, COALESCE(tokens.id, ''), hash, replaces_id
			FROM players LEFT JOIN tokens ON tokens.player_id = players.id WHERE ?`, s.db.In("players.id", keys)), add)
	})
	if err != nil {
		return nil, err
	}
	if !s.Shared() {
		s.players.fill(generation, players)
	}
	return players, nil
}

var errAccountGone = domain.Refuse(domain.Unauthenticated, "This account has been deleted.")

// lockPlayer locks the row of an account that is still in use, and is not banned.
func lockPlayer(tx *gorm.DB, id string) error {
	row, err := lockAnyPlayer(tx, id)
	if err == nil && row.BannedAt != nil {
		return domain.ErrBanned
	}
	return err
}

func lockAnyPlayer(tx *gorm.DB, id string) (*accountRow, error) {
	var row accountRow
	err := tx.Clauses(forUpdate()).Where("id = ? AND state = ?", keyOf(id), playerActive).Take(&row).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		return nil, errAccountGone
	}
	return &row, err
}

// writePlayer runs a transaction that changes an account or its tokens, with the account locked and out of the cache.
func (s *Store) writePlayer(ctx context.Context, id string, receipt *Receipt, change func(tx *gorm.DB, row *accountRow) error) error {
	return s.writeAnyPlayer(ctx, id, receipt, func(tx *gorm.DB, row *accountRow) error {
		if row.BannedAt != nil {
			return domain.ErrBanned
		}
		return change(tx, row)
	})
}

// writeAnyPlayer is writePlayer for what may also be done to a banned account.
func (s *Store) writeAnyPlayer(ctx context.Context, id string, receipt *Receipt, change func(tx *gorm.DB, row *accountRow) error) error {
	endWrite := s.players.beginWrite(keyOf(id))
	defer endWrite()
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := s.saveReceipts(tx, receipt); err != nil {
			return err
		}
		row, err := lockAnyPlayer(tx, id)
		if err != nil {
			return err
		}
		return change(tx, row)
	})
}

// RenamePlayer changes an account's name. A banned one is refused, unless it is the operator who asks.
func (s *Store) RenamePlayer(ctx context.Context, id, name string, byOperator bool) error {
	return s.writeAnyPlayer(ctx, id, nil, func(tx *gorm.DB, row *accountRow) error {
		if row.BannedAt != nil && !byOperator {
			return domain.ErrBanned
		}
		if err := tx.Model(row).Update("name", name).Error; err != nil {
			return err
		}
		return saveSearchTerms(tx, id, name)
	})
}

// DeletePlayer forgets an account's name, and all that it has but its games. The account is
// then among the [Store.Leavers] until [Store.SaveLeaver] says that its games are settled.
func (s *Store) DeletePlayer(ctx context.Context, id string) error {
	return s.writeAnyPlayer(ctx, id, nil, func(tx *gorm.DB, row *accountRow) error {
		if err := row.saveBand(tx, -1); err != nil {
			return err
		}
		if row.BannedAt != nil {
			if err := keepIdentitiesBanned(tx, row); err != nil {
				return err
			}
		}
		if err := s.noteTokenEnded(tx, row); err != nil {
			return err
		}
		forgotten := accountRow{Name: domain.DeletedName, State: playerLeaving}
		if err := tx.Model(row).Select("name", "state", "banned_at", "ban_reason", "withdrawing").Updates(forgotten).Error; err != nil {
			return err
		}
		if err := tx.Where("player_id = ?", row.ID).Delete(&Token{}).Error; err != nil {
			return err
		}
		if err := cancelSeekOf(tx, row.ID); err != nil {
			return err
		}
		// The sweep looks again in any case, since a move in flight may yet add to the feed.
		if _, err := remainsOfPlayers().deleteChunk(tx, row.ID); err != nil {
			return err
		}
		if err := remainsOfPlayers().scheduleCleanup(tx, row.ID); err != nil {
			return err
		}
		var hooks []int64
		if err := tx.Model(&webhookRow{}).Where("owner = ?", row.ID).Pluck("id", &hooks).Error; err != nil {
			return err
		}
		if err := deleteWebhooks(tx, hooks...); err != nil {
			return err
		}
		return playerDay{Day: dayOf(s.now()), Deleted: 1}.add(tx)
	})
}
