package repo

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/repo/stored"
)

// leagueGameRow says that a game counts for a league.
type leagueGameRow struct {
	League   int64
	Game     int64
	PublicID string
	Round    int
	IsOver   bool
	PlayedAt int64
	IsDay    bool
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
	IsDay    bool
	// These are 0 unless the game is finished.
	Games, Wins, Score int
}

func (leagueSeatRow) TableName() string { return "league_seats" }

// lockLeagues holds the leagues in whose games the steps seat members, so that no merge or new owner
// comes between these checks and the commit. A merge in its turn checks once it holds the league.
func (t *transaction) lockLeagues() error {
	var (
		steps   []*Step
		leagues []int64
	)
	for _, step := range t.steps {
		if step.seatsMembers() {
			steps, leagues = append(steps, step), append(leagues, keyOf(step.After.LeagueID))
		}
	}
	if len(steps) == 0 {
		return nil
	}
	var (
		rows   []leagueRow
		merged []leagueMemberRow
	)
	err := errors.Join(
		t.tx.Select("id, owner_id").Clauses(forUpdate()).Where(t.store.db.In("id", leagues)).Order("id").Find(&rows).Error,
		t.tx.Where("merged_into <> '' AND ?", t.store.db.In("league_id", leagues)).Find(&merged).Error,
	)
	if err != nil {
		return err
	}
	people := domain.People{Members: membersByID(merged)}
	for i, step := range steps {
		league := slices.IndexFunc(rows, func(row leagueRow) bool { return row.ID == leagues[i] })
		if league < 0 {
			continue // its games outlive it
		}
		err := cmp.Or(
			t.checkHost(step, rows[league].OwnerID), step.After.CheckMembersSitOnce(people), t.checkOneTableEach(step, people))
		if err != nil {
			return err
		}
	}
	return nil
}

func (step *Step) seatsMembers() bool {
	return step.After != nil && step.After.LeagueID != "" &&
		(step.Before == nil || !slices.Equal(step.Before.Seats, step.After.Seats))
}

// checkOneTableEach refuses an amendment that brings in a member from another table of the round.
func (t *transaction) checkOneTableEach(step *Step, people domain.People) error {
	game := step.After
	if step.Before == nil || game.LeagueRound == 0 {
		return nil
	}
	for i, seat := range game.Seats {
		member := people.MemberOf(seat)
		if seat.Erased || member == people.MemberOf(step.Before.Seats[i]) {
			continue
		}
		entries := []int64{keyOf(member)}
		for _, entry := range people.Members {
			if entry.MergedInto == member {
				entries = append(entries, keyOf(entry.ID))
			}
		}
		var elsewhere int64
		err := t.tx.Model(&leagueSeatRow{}).Where("league = ? AND member IN ?", keyOf(game.LeagueID), entries).
			Where("round = ? AND game <> ?", game.LeagueRound, step.key).Count(&elsewhere).Error
		if err != nil {
			return err
		}
		if elsewhere > 0 {
			return domain.RefuseSecondSeat(seat.Name, game.LeagueRound)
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
		IsOver: game.Status.Over(), PlayedAt: game.Played().UnixMilli(), IsDay: game.IsDay,
	}
}

// leagueSeatRowsOf relies on a league's game starting as it is launched, since it has no open seat.
func leagueSeatRowsOf(game *domain.Game) []leagueSeatRow {
	rows := make([]leagueSeatRow, len(game.Seats))
	for i, seat := range game.Seats {
		rows[i] = leagueSeatRow{
			League: keyOf(game.LeagueID), Member: keyOf(seat.MemberID), Game: keyOf(game.ID),
			Round: game.LeagueRound, Opens: game.Sides[0].Seats[0] == i,
			PlayedAt: game.Played().UnixMilli(), IsDay: game.IsDay,
		}
		if game.Status == domain.Finished {
			rows[i].Games, rows[i].Score = 1, game.Score(i)
		}
		if slices.Contains(game.Winners, i) {
			rows[i].Wins = 1
		}
	}
	return slices.DeleteFunc(rows, func(row leagueSeatRow) bool { return row.Member == 0 }) // which are erased
}

// LeagueSeat is one member's place in one of a league's games.
type LeagueSeat struct {
	MemberID string
	// Game is the same for the seats of one game.
	Game  int64
	Round int
	Opens bool
	// CalledOff is set if the game was abandoned before any turn.
	CalledOff bool
}

// Seats gives the seats of up to so many of a league's latest games, in no order.
func (s Leagues) Seats(ctx context.Context, league *domain.League, games int) (seats []LeagueSeat, err error) {
	key, ids := keyOf(league.ID), memberIDsByKey(league)
	err = s.db.ReadAtLength(ctx, func(db *gorm.DB) error {
		tooOld := db.Model(&leagueGameRow{}).Select("game").Where("league = ?", key).Order("game DESC").Offset(games).Limit(1)
		query := db.Model(&leagueSeatRow{}).Select("member, game, round, opens").Where("league = ? AND game > COALESCE((?), 0)", key, tooOld)
		calledOff, err := calledOffAfter(db, key, tooOld)
		if err != nil {
			return err
		}
		seats = nil
		return eachRow(query, func(found *sql.Rows) error {
			var (
				member int64
				seat   LeagueSeat
			)
			err := found.Scan(&member, &seat.Game, &seat.Round, &seat.Opens)
			seat.MemberID, seat.CalledOff = ids[member], calledOff[seat.Game]
			seats = append(seats, seat)
			return err
		})
	})
	return seats, err
}

// calledOffAfter finds a league's games that were abandoned before any turn, among those after the one that a query gives.
func calledOffAfter(db *gorm.DB, league int64, tooOld *gorm.DB) (map[int64]bool, error) {
	calledOff := map[int64]bool{}
	abandoned := db.Raw(`SELECT game, state FROM league_games CROSS JOIN games
		WHERE league = ? AND game > COALESCE((?), 0) AND games.id = game AND status || '' = ?`, league, tooOld, domain.Abandoned)
	return calledOff, eachRow(abandoned, func(found *sql.Rows) error {
		var row gameRow
		err := found.Scan(&row.ID, &row.Snapshot)
		game, damage := stored.DecodeGame(row.Snapshot)
		calledOff[row.ID] = damage == nil && !game.HasBeenPlayed()
		return err
	})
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

// haveMet reports whether any of some entries of a roster has sat in a game or a round with any of some others.
func (s *core) haveMet(db *gorm.DB, leagueID string, some, others []string) (met bool, err error) {
	gamesOf := func(entries []string) *gorm.DB {
		return db.Model(&leagueSeatRow{}).Select("round, CASE WHEN round = 0 THEN game ELSE 0 END").
			Where("league = ? AND ?", keyOf(leagueID), s.db.In("member", each(entries, keyOf)))
	}
	err = db.Raw("SELECT EXISTS (? INTERSECT ?)", gamesOf(some), gamesOf(others)).Scan(&met).Error
	return met, err
}
