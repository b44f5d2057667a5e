package repo

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"example.com/pig/internal/domain"
)

// Results reads what finished games add up to: statistics, standings and ratings.
type Results struct{ *core }

func (Results) tables() []table {
	return []table{
		{name: "rating_changes", key: "player_id, id", goesWith: []link{{anAccount, "player_id"}}},
		{name: "transfers", key: "game, loser_id", goesWith: []link{{aFormerAccount, "winner_id"}, {aFormerAccount, "loser_id"}}},
		{name: "rivalries", key: "day, low, high", expired: func(now time.Time) clause.Expr { return gorm.Expr("day < ?", DayOf(now)-1) }},
	}
}

// resultRow is one seat of a finished game. Totals are added up from these rows on
// reading. An undone win and a deleted game take theirs away, so even a best turn stays right.
type resultRow struct {
	Game       int64
	Seat       int
	Host       int64
	PlayedAt   int64
	IsDay      bool
	Dice       domain.DiceKind
	Player     *int64
	Member     *int64
	Name       string
	NameKey    string
	ExternalID string
	Wins       int
	Score      int
	Turns      int
	Busts      int
	Points     int
	BestTurn   int
	LongestRun int
}

func (resultRow) TableName() string { return "results" }

// projectResults keeps a row for each seat of each finished game, unless it has been erased.
func projectResults(t *transaction) error {
	var added []resultRow
	for _, step := range t.steps {
		before, after := step.States()
		wasFinished := before != nil && before.Status == domain.Finished
		isFinished := after != nil && after.Status == domain.Finished
		if wasFinished {
			if err := t.tx.Where("game = ?", step.key).Delete(&resultRow{}).Error; err != nil {
				return err
			}
		}
		if isFinished {
			added = append(added, resultRowsOf(after)...)
		}
	}
	return insert(t.tx, added)
}

func resultRowsOf(game *domain.Game) []resultRow {
	host := keyOf(game.HostID)
	if game.Matched {
		host = 0 // it is in nobody's table of hosted games
	}
	rows := make([]resultRow, len(game.Seats))
	for i, seat := range game.Seats {
		tally := game.Tallies[i]
		rows[i] = resultRow{
			Game: keyOf(game.ID), Seat: i, Host: host, PlayedAt: game.Played().UnixMilli(), IsDay: game.IsDay,
			Name: seat.Name, NameKey: domain.NameKey(seat.Name), ExternalID: seat.ExternalID,
			Score: game.Score(i), Dice: game.Rules.Dice,
			Turns: tally.Turns, Busts: tally.Busts, Points: tally.Points, BestTurn: tally.BestTurn, LongestRun: tally.LongestRun,
		}
		rows[i].Member = orNull(keyOf(seat.MemberID))
		if seat.Kind == domain.PlayerSeat {
			rows[i].Player = new(keyOf(seat.AccountID))
		}
		if slices.Contains(game.Winners, i) {
			rows[i].Wins = 1
		}
	}
	return slices.DeleteFunc(rows, func(row resultRow) bool { return game.Seats[row.Seat].Erased })
}

// Totals adds up seats of finished games.
type Totals struct {
	Games, Wins, Score, Turns, Busts, Points, BestTurn, LongestRun int
}

// Merit gives what standings go by.
func (t Totals) Merit() domain.Merit {
	return domain.Merit{Games: t.Games, Wins: t.Wins, Score: t.Score}
}

// Plus adds more seats to the totals.
func (t Totals) Plus(more Totals) Totals {
	return Totals{
		Games: t.Games + more.Games, Wins: t.Wins + more.Wins, Score: t.Score + more.Score,
		Turns: t.Turns + more.Turns, Busts: t.Busts + more.Busts, Points: t.Points + more.Points,
		BestTurn: max(t.BestTurn, more.BestTurn), LongestRun: max(t.LongestRun, more.LongestRun),
	}
}

const totalsColumns = `COUNT(*) AS games, COALESCE(SUM(wins), 0) AS wins, COALESCE(SUM(score), 0) AS score,
	COALESCE(SUM(turns), 0) AS turns, COALESCE(SUM(busts), 0) AS busts, COALESCE(SUM(points), 0) AS points,
	COALESCE(MAX(best_turn), 0) AS best_turn, COALESCE(MAX(longest_run), 0) AS longest_run`

// TotalsOf adds up the seats in which an account played as itself, with one kind of dice unless that is empty.
func (s Results) TotalsOf(ctx context.Context, accountID string, dice domain.DiceKind) (totals Totals, err error) {
	err = s.db.ReadAtLength(ctx, func(db *gorm.DB) error {
		return db.Model(&resultRow{}).Select(totalsColumns).Where("player = ?", keyOf(accountID)).Where(&resultRow{Dice: dice}).Scan(&totals).Error
	})
	return totals, err
}
