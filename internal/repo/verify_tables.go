package repo

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/schema"

	"example.com/pig/internal/domain"
)

// projectedTables are those that have rows for each game. Most have no index by
// game, so each is read once, and a game's rows are compared by a checksum.
var projectedTables = [...]string{"participants", "results", "league_games", "league_seats", "seat_ids"}

// checksums has the sum of the hashes of one game's rows, for each of the projectedTables.
type checksums [len(projectedTables)]uint32

func (c *checksums) add(table string, row any) {
	text, _ := json.Marshal(row) // never fails for numbers and texts
	c[slices.Index(projectedTables[:], table)] += crc32.ChecksumIEEE(text)
}

// projections is what the projectedTables hold.
type projections struct {
	sums map[int64]checksums
	// leagues has the keys of those that exist. The rows of others are being swept.
	leagues map[int64]bool
}

func readProjections(db *gorm.DB) (projections, error) {
	p := projections{sums: map[int64]checksums{}, leagues: map[int64]bool{}}
	var leagues []int64
	// Format 1 also set only_bots on games that are not in play, where nothing reads it.
	members := db.Select("player, game, status, played_at, is_day, (only_bots AND status = 'playing') AS only_bots")
	ofLeagues := db.Where("league IN (SELECT id FROM leagues)").Session(&gorm.Session{})
	err := errors.Join(
		db.Model(&leagueRow{}).Pluck("id", &leagues).Error,
		sumTable(members, p.sums, func(row participantRow) int64 { return row.Game }),
		sumTable(db, p.sums, func(row resultRow) int64 { return row.Game }),
		sumTable(db, p.sums, func(row seatIDRow) int64 { return row.Game }),
		sumTable(ofLeagues, p.sums, func(row leagueGameRow) int64 { return row.Game }),
		sumTable(ofLeagues, p.sums, func(row leagueSeatRow) int64 { return row.Game }),
	)
	for _, league := range leagues {
		p.leagues[league] = true
	}
	return p, err
}

func sumTable[Row schema.Tabler](db *gorm.DB, sums map[int64]checksums, gameOf func(Row) int64) error {
	return eachRow(db.Model(new(Row)), func(found *sql.Rows) error {
		var row Row
		err := db.ScanRows(found, &row)
		sum := sums[gameOf(row)]
		sum.add(row.TableName(), row)
		sums[gameOf(row)] = sum
		return err
	})
}

func addRows[Row schema.Tabler](sum *checksums, rows ...Row) {
	for _, row := range rows {
		sum.add(row.TableName(), row)
	}
}

// compare names the first table whose rows are not those that follow from a game.
func (p projections) compare(game *domain.Game) error {
	var want checksums
	addRows(&want, participantRowsOf(game)...)
	addRows(&want, seatIDRowsOf(game)...)
	if game.Status == domain.Finished {
		addRows(&want, resultRowsOf(game)...)
	}
	if p.leagues[keyOf(game.LeagueID)] {
		addRows(&want, leagueGameRowOf(game))
		addRows(&want, leagueSeatRowsOf(game)...)
	}
	for i, got := range p.sums[keyOf(game.ID)] {
		if got != want[i] {
			return fmt.Errorf("its rows in %s are not those that its log gives", projectedTables[i])
		}
	}
	return nil
}

// verifyTotals checks the tables that add up many games or accounts. Each query finds the rows that are wrong.
func verifyTotals(db *gorm.DB, wrong func(error)) error {
	for _, check := range []struct{ fault, query string }{
		{"game_counts does not match the games", differing("variant, status",
			"SELECT variant, status, games AS n FROM game_counts", "SELECT variant, status, -1 FROM games")},
		{"players lacks accounts that have games",
			"SELECT 1 FROM participants WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = player)"},
		{"league_members lacks members that have games",
			`SELECT 1 FROM league_seats JOIN leagues ON leagues.id = league
			WHERE NOT EXISTS (SELECT 1 FROM league_members WHERE id = member)`},
		{"feed_items lacks games of their accounts",
			`SELECT 1 FROM participants JOIN players ON players.id = player AND state = 'active' WHERE NOT EXISTS (
			SELECT 1 FROM feed_items WHERE player = participants.player AND game = participants.game AND removed_id IS NULL)`},
		{"feed_heads is behind feed_items",
			`SELECT 1 FROM feed_items JOIN players ON players.id = player AND state = 'active'
			LEFT JOIN feed_heads ON feed_heads.id = player WHERE feed_items.position > COALESCE(feed_heads.position, 0)`},
		{"players' ratings are not those of rating_changes",
			`SELECT 1 FROM players WHERE state = 'active' AND rating <> (
			SELECT rating FROM rating_changes WHERE player_id = players.id ORDER BY id DESC LIMIT 1)`},
		{"rating_bands does not match the ratings", differing("established, points",
			"SELECT established, points, players AS n FROM rating_bands",
			"SELECT established, CAST(FLOOR(rating) AS BIGINT), -1 FROM players WHERE "+isRated)},
	} {
		var rows int
		if err := db.Raw("SELECT COUNT(*) FROM (" + check.query + ") AS wrong").Scan(&rows).Error; err != nil {
			return err
		}
		if rows > 0 {
			wrong(fmt.Errorf("%s, in %d places", check.fault, rows))
		}
	}
	return nil
}

// differing gives the query for the groups in which stored counts, n, and a -1 for each thing counted do not come to 0.
func differing(group, counts, things string) string {
	return fmt.Sprintf("SELECT 1 FROM (%s UNION ALL %s) AS parts GROUP BY %s HAVING SUM(n) <> 0", counts, things, group)
}
