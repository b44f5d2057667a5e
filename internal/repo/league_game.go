package repo

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// leagueGameRow says that a game counts for a league.
type leagueGameRow struct {
	League   int64
	Game     int64
	PublicID string
	Round    int
	IsOver   bool
	PlayedAt int64
}

func (leagueGameRow) TableName() string { return "league_games" }

// leagueSeatRow is one seat of a league's game. It names the member as the game does, so a merge rewrites none.
type leagueSeatRow struct {
	League   int64
	Member   int64
	Game     int64
	Round    int
	Opens    bool
	PlayedAt int64
	// These are 0 unless the game is finished.
	Games, Wins, Score int
}

func (leagueSeatRow) TableName() string { return "league_seats" }

// lockLeagues holds the leagues in whose games the steps seat members, so that no merge
// comes between this check and the commit. A merge in its turn checks once it holds the league.
func (t *transaction) lockLeagues() error {
	var (
		games   []*domain.Game
		leagues []int64
	)
	for _, step := range t.steps {
		seatsMembers := step.Before == nil || step.After != nil && !slices.Equal(step.Before.Seats, step.After.Seats)
		if step.Game().LeagueID != "" && seatsMembers {
			games, leagues = append(games, &step.After.Game), append(leagues, keyOf(step.After.LeagueID))
		}
	}
	if len(games) == 0 {
		return nil
	}
	var merged []leagueMemberRow
	err := errors.Join(
		t.tx.Model(&leagueRow{}).Clauses(forUpdate()).Where(t.store.db.In("id", leagues)).Order("id").Pluck("id", new([]int64)).Error,
		t.tx.Where("merged_into <> '' AND ?", t.store.db.In("league_id", leagues)).Find(&merged).Error,
	)
	if err != nil || len(merged) == 0 {
		return err
	}
	people := domain.People{Members: membersByID(merged)}
	for _, game := range games {
		if err := game.CheckMembersSitOnce(people); err != nil {
			return err
		}
	}
	return nil
}

// projectLeagues keeps the rows from which a league's rounds, pairings and standings are read.
func projectLeagues(t *transaction) error {
	byLeague := map[int64][]*Step{}
	var keys []int64
	for _, step := range t.steps {
		if league := keyOf(step.Game().LeagueID); league != 0 && !step.onlyPlays() {
			byLeague[league] = append(byLeague[league], step)
			keys = append(keys, league)
		}
	}
	slices.Sort(keys)
	for _, league := range slices.Compact(keys) {
		if err := t.projectLeague(league, byLeague[league]); err != nil {
			return err
		}
	}
	return nil
}

func (t *transaction) projectLeague(league int64, steps []*Step) error {
	var exists int64
	if err := t.tx.Model(&leagueRow{}).Where("id = ?", league).Count(&exists).Error; err != nil {
		return err
	}
	if exists == 0 && slices.ContainsFunc(steps, func(step *Step) bool { return step.Before == nil }) {
		return errNoLeague
	}
	if exists == 0 {
		return nil // its games outlive it
	}
	var (
		games []leagueGameRow
		seats []leagueSeatRow
	)
	for _, step := range steps {
		if step.After != nil {
			games = append(games, leagueGameRowOf(&step.After.Game))
			seats = append(seats, leagueSeatRowsOf(&step.After.Game)...)
		}
		if step.Before == nil {
			continue
		}
		members := each(step.Before.Seats, func(seat domain.Seat) int64 { return keyOf(seat.MemberID) })
		err := t.tx.Where("league = ? AND ? AND game = ?", league, t.store.db.In("member", members), step.key).Delete(&leagueSeatRow{}).Error
		if err != nil {
			return err
		}
	}
	gameKeys := each(steps, func(step *Step) int64 { return step.key })
	if err := t.tx.Where("league = ? AND ?", league, t.store.db.In("game", gameKeys)).Delete(&leagueGameRow{}).Error; err != nil {
		return err
	}
	if err := insert(t.tx, games); err != nil {
		return err
	}
	return insert(t.tx, seats)
}

func leagueGameRowOf(game *domain.Game) leagueGameRow {
	return leagueGameRow{
		League: keyOf(game.LeagueID), Game: keyOf(game.ID), PublicID: game.ID, Round: game.LeagueRound,
		IsOver: game.Status.Over(), PlayedAt: game.Played().UnixMilli(),
	}
}

// leagueSeatRowsOf relies on a league's game starting as it is launched, since it has no open seat.
func leagueSeatRowsOf(game *domain.Game) []leagueSeatRow {
	rows := make([]leagueSeatRow, len(game.Seats))
	for i, seat := range game.Seats {
		rows[i] = leagueSeatRow{
			League: keyOf(game.LeagueID), Member: keyOf(seat.MemberID), Game: keyOf(game.ID),
			Round: game.LeagueRound, Opens: game.Sides[0].Seats[0] == i, PlayedAt: game.Played().UnixMilli(),
		}
		if game.Status == domain.Finished {
			rows[i].Games, rows[i].Score = 1, game.Score(i)
		}
		if slices.Contains(game.Winners, i) {
			rows[i].Wins = 1
		}
	}
	return rows
}

// startRounds counts each round that a change launches, unless the league has changed or the round before is still being played.
func startRounds(tx *gorm.DB, changes []*Change) error {
	for _, change := range changes {
		league := change.RoundOf
		if league == nil {
			continue
		}
		if err := updateLeague(tx, league); err != nil {
			return err
		}
		if err := checkRoundOver(tx, league.ID, league.Rounds-1); err != nil {
			return err
		}
	}
	return nil
}

// CheckRoundOver refuses to go on from a round that has tables in play.
func (s Leagues) CheckRoundOver(ctx context.Context, leagueID string, number int) error {
	return s.db.Read(ctx, func(db *gorm.DB) error { return checkRoundOver(db, leagueID, number) })
}

func checkRoundOver(db *gorm.DB, leagueID string, number int) error {
	if number == 0 {
		return nil
	}
	inPlay := db.Model(&leagueGameRow{}).Where("league = ? AND round = ? AND NOT is_over", keyOf(leagueID), number)
	return checkCount(inPlay, func(tables int) error { return domain.CheckRoundOver(number, tables) })
}

// LeagueSeat is one member's place in one of a league's games.
type LeagueSeat struct {
	MemberID string
	// Game is the same for the seats of one game.
	Game  int64
	Round int
	Opens bool
}

// Seats gives the seats of up to so many of a league's latest games, in no order.
func (s Leagues) Seats(ctx context.Context, league *domain.League, games int) (seats []LeagueSeat, err error) {
	key, ids := keyOf(league.ID), memberIDsByKey(league)
	err = s.db.ReadAtLength(ctx, func(db *gorm.DB) error {
		tooOld := db.Model(&leagueGameRow{}).Select("game").Where("league = ?", key).Order("game DESC").Offset(games).Limit(1)
		query := db.Model(&leagueSeatRow{}).Select("member, game, round, opens").Where("league = ? AND game > COALESCE((?), 0)", key, tooOld)
		seats = nil
		return eachRow(query, func(found *sql.Rows) error {
			var (
				member int64
				seat   LeagueSeat
			)
			err := found.Scan(&member, &seat.Game, &seat.Round, &seat.Opens)
			seat.MemberID = ids[member]
			seats = append(seats, seat)
			return err
		})
	})
	return seats, err
}

// memberIDsByKey gives the member that each entry of a roster now stands for.
func memberIDsByKey(league *domain.League) map[int64]string {
	ids := make(map[int64]string, len(league.Members))
	for _, member := range league.Members {
		ids[keyOf(member.ID)] = cmp.Or(member.MergedInto, member.ID)
	}
	return ids
}

// Totals adds up the games, wins and final scores of each member's finished games, by the member's id.
func (s Leagues) Totals(ctx context.Context, league *domain.League, counted domain.Counted) (map[string]Totals, error) {
	var rows []struct {
		Member int64
		Totals
	}
	err := s.db.ReadAtLength(ctx, func(db *gorm.DB) error {
		return onlyCounted(db.Model(&leagueSeatRow{}), counted).
			Select("member, SUM(games) AS games, SUM(wins) AS wins, SUM(score) AS score").
			Where("league = ?", keyOf(league.ID)).Group("member").Scan(&rows).Error
	})
	ids, totals := memberIDsByKey(league), map[string]Totals{}
	for _, row := range rows {
		totals[ids[row.Member]] = totals[ids[row.Member]].Plus(row.Totals)
	}
	return totals, err
}

// haveMet reports whether any of some entries of a roster has sat in a game with any of some others.
func (s *core) haveMet(db *gorm.DB, leagueID string, some, others []string) (met bool, err error) {
	gamesOf := func(entries []string) *gorm.DB {
		return db.Model(&leagueSeatRow{}).Select("game").Where("league = ? AND ?", keyOf(leagueID), s.db.In("member", each(entries, keyOf)))
	}
	err = db.Raw("SELECT EXISTS (? INTERSECT ?)", gamesOf(some), gamesOf(others)).Scan(&met).Error
	return met, err
}
