package repo

import (
	"context"
	"strconv"
	"time"

	"gorm.io/gorm"

	"example.com/pig/internal/domain"
)

// Filter picks a page of games. A zero field does not filter.
type Filter struct {
	// AccountID picks the games that an account hosts or sits in. MyTurn and Played need it.
	AccountID string
	// Invited picks the games that it is invited to instead, and AlsoInvited as well.
	Invited, AlsoInvited bool
	// InvitedBy narrows the invitations to the games that this account is in.
	InvitedBy string
	// LeagueID picks a league's games instead, and LeagueRound one round of them.
	LeagueID    string
	LeagueRound int
	MyTurn      *bool
	Played      Period
	Status      domain.Status
	Variant     string
	ExternalID  string
	Stalled     bool
	Damaged     bool

	OldestFirst bool
	Cursor      string
	Limit       int
	// ShortPage ends the page early, once its games have [SeatsPerPage] seats.
	ShortPage bool
}

// Period is a range of time that includes From and not To. A zero end is open.
type Period struct{ From, To time.Time }

func (p Period) scope(db *gorm.DB) *gorm.DB {
	if !p.From.IsZero() {
		db = db.Where("played_at >= ?", p.From.UnixMilli())
	}
	if !p.To.IsZero() {
		db = db.Where("played_at < ?", p.To.UnixMilli())
	}
	return db
}

// Counted picks the games that standings add up. A zero field does not filter.
type Counted struct {
	Period  Period
	Variant string
}

// scope is for a table with the columns game and played_at.
func (c Counted) scope(db *gorm.DB) *gorm.DB {
	if c.Variant != "" {
		db = db.Where("(SELECT variant FROM games WHERE games.id = game) = ?", c.Variant)
	}
	return c.Period.scope(db)
}

var errCursor = domain.InvalidField("cursor", "This cursor is not one of ours. Pass the next_cursor of the page before, unchanged.")

const cursorBase = 36

// cursorOf gives the cursor of the page that follows a row.
func cursorOf(key int64) string { return strconv.FormatInt(key, cursorBase) }

// readCursor gives 0 for the empty cursor of a first page.
func readCursor(text string) (key int64, err error) {
	if text == "" {
		return 0, nil
	}
	key, err = strconv.ParseInt(text, cursorBase, 64)
	if err != nil || key <= 0 {
		return 0, errCursor
	}
	return key, nil
}

// newestFirst orders a query by a column of keys, from after a cursor.
func newestFirst(query *gorm.DB, column, cursor string) (*gorm.DB, error) {
	before, err := readCursor(cursor)
	if before != 0 {
		query = query.Where(column+" < ?", before)
	}
	return query.Order(column + " DESC"), err
}

// cutPage takes the rows of a query that asked for one more than a page, and gives the cursor of the next page if that one came.
func cutPage[Row any](rows []Row, limit int, cursorAfter func(last Row) string) (page []Row, next string) {
	if len(rows) <= limit {
		return rows, ""
	}
	return rows[:limit], cursorAfter(rows[limit-1])
}

// SeatsPerPage bounds what a reader holds of games or events at a time. Their size goes by their seats, each of
// which has up to a kilobyte of names. A page always has its first item, and may pass the bound by its last.
const SeatsPerPage = 100

// GamePage is a page of a list.
type GamePage struct {
	Games []*Game
	// Damaged has the ids of those that were passed over.
	Damaged []string
	// Next is the cursor of the next page, if there is one.
	Next string
}

// Games lists games by when they were made.
func (s *Store) Games(ctx context.Context, filter Filter) (page GamePage, err error) {
	cursor, err := readCursor(filter.Cursor)
	if err != nil {
		return page, err
	}
	var rows []gameRow
	err = s.db.Read(ctx, func(db *gorm.DB) error {
		db, keyColumn := filter.scope(db.Select(gameColumns), s.now())
		beyond, order := " < ?", " DESC"
		if filter.OldestFirst {
			beyond, order = " > ?", " ASC"
		}
		if cursor != 0 {
			db = db.Where(keyColumn+beyond, cursor)
		}
		return db.Order(keyColumn + order).Limit(filter.Limit + 1).Find(&rows).Error
	})
	if err != nil {
		return page, err
	}
	rows, page.Next = cutPage(rows, filter.Limit, func(last gameRow) string { return cursorOf(last.ID) })
	seats := 0
	for i := range rows {
		if filter.ShortPage && seats >= SeatsPerPage {
			page.Next = cursorOf(rows[i-1].ID)
			break
		}
		game, err := s.gameOf(ctx, &rows[i])
		switch {
		case err == nil:
			page.Games = append(page.Games, game)
			seats += len(game.Seats)
		case domain.CodeOf(err) == domain.GameDamaged:
			page.Damaged = append(page.Damaged, rows[i].id())
		default:
			return page, err
		}
	}
	return page, s.LoadKeepers(ctx, page.Games...)
}

// scope adds the conditions, and names the key column of the index that should drive the query.
func (f *Filter) scope(db *gorm.DB, now time.Time) (scoped *gorm.DB, key string) {
	player, key, status := keyOf(f.AccountID), "games.id", "games.status"
	switch {
	case f.LeagueID != "":
		db = f.Played.scope(db.Joins("JOIN league_games ON league_games.game = games.id AND league = ?", keyOf(f.LeagueID)))
		key, status = "league_games.game", "games.status || ''"
		if f.LeagueRound != 0 {
			db = db.Where("round = ?", f.LeagueRound)
		}
	case f.Invited:
		db = db.Joins("JOIN members ON members.game = games.id AND members.player = ? AND members.status = ?", player, invited)
		// The || keeps the planner off the index of every game with that status.
		key, status = "members.game", "games.status || ''"
		if f.InvitedBy != "" {
			db = db.Where(sharedWith, keyOf(f.InvitedBy))
		}
	case f.MyTurn != nil && *f.MyTurn:
		status = "games.status || ''"
	case f.AccountID != "" && f.ExternalID != "":
		db = db.Where("EXISTS (SELECT 1 FROM members WHERE player = ? AND game = games.id AND status <> ?)", player, invited)
		status = "games.status || ''"
	case f.AccountID != "":
		db = f.Played.scope(db.Joins("JOIN members ON members.game = games.id AND members.player = ?", player))
		key, status = "members.game", "members.status"
		if !f.AlsoInvited {
			db = db.Where("members.status <> ?", invited)
		}
	}
	if f.MyTurn != nil && *f.MyTurn {
		db = db.Where("turn_player = ?", player)
	}
	if f.MyTurn != nil && !*f.MyTurn {
		db = db.Where("COALESCE(turn_player, 0) <> ?", player)
	}
	if f.Status != "" {
		db = db.Where(status+" = ?", f.Status)
	}
	if f.Variant != "" && key != "games.id" {
		db = db.Where("variant || '' = ?", f.Variant)
	} else if f.Variant != "" {
		db = db.Where("variant = ?", f.Variant)
	}
	if f.ExternalID != "" {
		db = db.Where("external_id = ?", f.ExternalID)
	}
	if f.Damaged {
		db = db.Where("games.id IN (SELECT id FROM games WHERE is_damaged)")
	}
	if f.Stalled {
		// The sum keeps the planner on the index of duties, and off that of all games by id.
		db, key = stalled(db, now), "games.id + 0"
	}
	return db, key
}

// EachGame calls visit for every game that a filter picks, a page at a time, until visit fails.
func (s *Store) EachGame(ctx context.Context, filter Filter, visit func(games []*Game) error) error {
	filter.Limit = pageSize
	for {
		page, err := s.Games(ctx, filter)
		if err != nil {
			return err
		}
		if err := visit(page.Games); err != nil || page.Next == "" {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		filter.Cursor = page.Next
	}
}
