package repo

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.com/pig/internal/domain"
)

type leagueRow struct {
	ID        int64 `gorm:"autoIncrement:false"`
	PublicID  string
	OwnerID   int64
	Owner     *accountRow
	Name      string
	Rules     domain.Rules      `gorm:"embedded"`
	Members   []leagueMemberRow `gorm:"foreignKey:LeagueID"`
	Rounds    int
	Revision  int
	CreatedAt time.Time
}

func (leagueRow) TableName() string { return "leagues" }

type leagueMemberRow struct {
	ID         int64 `gorm:"autoIncrement:false"`
	PublicID   string
	LeagueID   int64
	Name       string
	ExternalID string
	Active     bool
	MergedInto string
}

func (leagueMemberRow) TableName() string { return "league_members" }

func (row leagueMemberRow) member() domain.Member {
	return domain.Member{ID: row.PublicID, Name: row.Name, ExternalID: row.ExternalID, Active: row.Active, MergedInto: row.MergedInto}
}

func leagueRowOf(league *domain.League) leagueRow {
	return leagueRow{
		ID: keyOf(league.ID), PublicID: league.ID, OwnerID: keyOf(league.OwnerID), Name: league.Name,
		Rules: league.Rules, Rounds: league.Rounds, Revision: league.Revision, CreatedAt: league.CreatedAt,
	}
}

var errNoLeague = domain.Refuse(domain.NotFound, "There is no such league. It may have been deleted.")

// League loads a league with its roster and its keepers. The caller may change what it is given.
func (s *Store) League(ctx context.Context, id string) (*domain.League, error) {
	league, err := s.LeagueByKey(ctx, keyOf(id))
	if err == nil && league.ID != id {
		return nil, errNoLeague
	}
	return league, err
}

// LeagueByKey loads a league by the key of its row. Keys can be guessed, so this is only for those that the store gave out.
func (s *Store) LeagueByKey(ctx context.Context, key int64) (*domain.League, error) {
	var (
		row     leagueRow
		keepers map[int64][]string
	)
	// The league's own row is read first. So a roster that is newer than its revision fails the next save, as it should.
	err := s.db.Read(ctx, func(db *gorm.DB) (err error) {
		inOrder := func(db *gorm.DB) *gorm.DB { return db.Order("id") }
		if err := db.Preload("Owner").Preload("Members", inOrder).Where("id = ?", key).Take(&row).Error; err != nil {
			return err
		}
		keepers, err = s.keepersOf(db, []int64{key})
		return err
	})
	if errors.Is(err, gorm.ErrRecordNotFound) || err == nil && row.Owner.State != playerActive {
		return nil, errNoLeague
	}
	if err != nil {
		return nil, err
	}
	return &domain.League{
		ID: row.PublicID, OwnerID: row.Owner.PublicID, Name: row.Name, Rules: row.Rules, Members: each(row.Members, leagueMemberRow.member),
		Keepers: keepers[key], Rounds: row.Rounds, Revision: row.Revision, CreatedAt: row.CreatedAt.UTC(),
	}, nil
}

// MemberByKey loads a member by the key of its row.
func (s *Store) MemberByKey(ctx context.Context, key int64) (domain.Member, error) {
	var row leagueMemberRow
	err := s.db.Read(ctx, func(db *gorm.DB) error { return db.Where("id = ?", key).Take(&row).Error })
	if errors.Is(err, gorm.ErrRecordNotFound) {
		err = errNoLeague
	}
	return row.member(), err
}

// LeagueIDs lists the leagues that an account owns or keeps score for, newest first, with the cursor of the next page if there is one.
func (s *Store) LeagueIDs(ctx context.Context, accountID, cursor string, limit int) (ids []string, next string, err error) {
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		const theirs = "id IN (SELECT id FROM leagues WHERE owner_id = ? UNION SELECT subject FROM keepers WHERE player_id = ?)"
		query, err := newestFirst(db.Model(&leagueRow{}).Where(theirs, keyOf(accountID), keyOf(accountID)), "id", cursor)
		if err != nil {
			return err
		}
		return query.Limit(limit+1).Pluck("public_id", &ids).Error
	})
	ids, next = cutPage(ids, limit, func(last string) string { return cursorOf(keyOf(last)) })
	return ids, next, err
}

// CreateLeague stores a new league. It fails with [ErrKeyTaken] if the key has been used.
func (s *Store) CreateLeague(ctx context.Context, league *domain.League, checkQuota bool, key *Key) error {
	row := leagueRowOf(league)
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := s.saveReceipts(tx, key.Receipt(league.ID, 0, 0)); err != nil {
			return err
		}
		if err := lockPlayer(tx, league.OwnerID); err != nil {
			return err
		}
		var owned int64
		if err := tx.Model(&leagueRow{}).Where("owner_id = ?", row.OwnerID).Count(&owned).Error; err != nil {
			return err
		}
		if err := domain.CheckLeagueQuota(int(owned)); err != nil && checkQuota {
			return err
		}
		if err := tx.Create(&row).Error; err != nil {
			return err
		}
		return saveMembers(tx, row.ID, league.Members)
	})
}

// SaveLeague stores a league that was loaded and changed, and those of its members that are new or different.
// It fails with [ErrStale] if another change came first.
func (s *Store) SaveLeague(ctx context.Context, league *domain.League, changed []domain.Member, receipt *Receipt) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := s.saveReceipts(tx, receipt); err != nil {
			return err
		}
		if err := updateLeague(tx, league); err != nil {
			return err
		}
		return saveMembers(tx, keyOf(league.ID), changed)
	})
}

// SaveMerge is [Store.SaveLeague] for a change that has merged two members.
// It looks for a game in which both sat while it holds the league, so that none can be launched meanwhile.
func (s *Store) SaveMerge(ctx context.Context, league *domain.League, changed []domain.Member, merge domain.Merge) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := updateLeague(tx, league); err != nil {
			return err
		}
		met, err := s.haveMet(tx, league.ID, merge.Entries, merge.IntoEntries)
		if err != nil {
			return err
		}
		if err := merge.Check(met); err != nil {
			return err
		}
		return saveMembers(tx, keyOf(league.ID), changed)
	})
}

func updateLeague(tx *gorm.DB, league *domain.League) error {
	row := leagueRowOf(league)
	row.Revision++
	result := tx.Select("*").Omit(clause.Associations).Where("revision = ?", league.Revision).Updates(&row)
	return mustAffect(result, 1, ErrStale)
}

func saveMembers(tx *gorm.DB, league int64, members []domain.Member) error {
	rows := each(members, func(m domain.Member) leagueMemberRow {
		return leagueMemberRow{
			ID: keyOf(m.ID), PublicID: m.ID, LeagueID: league, Name: m.Name, ExternalID: m.ExternalID, Active: m.Active, MergedInto: m.MergedInto,
		}
	})
	return insert(tx.Clauses(clause.OnConflict{UpdateAll: true}).Session(&gorm.Session{}), rows)
}

// DeleteLeague deletes a league and its roster. Its games stay, as its owner's.
func (s *Store) DeleteLeague(ctx context.Context, id string) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error { return deleteLeague(tx, keyOf(id)) })
}

func deleteLeague(tx *gorm.DB, key int64) error {
	if err := tx.Delete(&leagueRow{ID: key}).Error; err != nil {
		return err
	}
	if err := tx.Where("league_id = ?", key).Delete(&leagueMemberRow{}).Error; err != nil {
		return err
	}
	if err := deleteKeepers(tx, key); err != nil {
		return err
	}
	return remainsOfLeagues().scheduleCleanup(tx, key)
}

// DeleteLeaguesOf deletes the leagues of a deleted account, each in a transaction of its own.
func (s *Store) DeleteLeaguesOf(ctx context.Context, ownerID string) error {
	return s.inChunks(ctx, func(tx *gorm.DB) (more bool, err error) {
		var keys []int64
		if err := tx.Model(&leagueRow{}).Where("owner_id = ?", keyOf(ownerID)).Limit(1).Pluck("id", &keys).Error; err != nil || len(keys) == 0 {
			return false, err
		}
		return true, deleteLeague(tx, keys[0])
	})
}

// AccountsIn looks up the accounts, and the members of leagues, that it takes to show some games and events.
// The events are those of the first game.
func (s *Store) AccountsIn(ctx context.Context, events []domain.Event, games ...*Game) (domain.Accounts, error) {
	var accountIDs, memberIDs []string
	for _, game := range games {
		accountIDs = append(accountIDs, domain.AccountsIn(&game.Game, events)...)
		memberIDs = append(memberIDs, domain.MembersIn(&game.Game, events)...)
		events = nil
	}
	accounts, err := s.Accounts(ctx, accountIDs)
	if err != nil || len(memberIDs) == 0 {
		return accounts, err
	}
	var rows []leagueMemberRow
	err = s.db.Read(ctx, func(db *gorm.DB) error { return db.Where(s.db.In("id", each(memberIDs, keyOf))).Find(&rows).Error })
	if accounts == nil {
		accounts = domain.Accounts{}
	}
	for _, row := range rows {
		accounts[row.PublicID] = domain.Account{Name: row.Name, MergedInto: row.MergedInto}
	}
	return accounts, err
}
