package repo

import (
	"context"
	"errors"
	"regexp"
	"testing"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
)

type queryLog struct {
	logger.Interface
	queries []string
}

func (l *queryLog) Trace(_ context.Context, _ time.Time, query func() (string, int64), _ error) {
	text, _ := query()
	l.queries = append(l.queries, text)
}

// A query that reads a whole table, or sorts one, would grow with the games stored.
func TestFrequentQueriesUseAnIndex(t *testing.T) {
	s, log, ctx := open(t, pigtest.SQLiteFile(t)), &queryLog{Interface: logger.Discard}, t.Context()
	game, plain := launched(t, s), s.reader
	s.reader = s.reader.Session(&gorm.Session{Logger: log})
	must := func(_ any, err error) {
		if !errors.Is(err, errNoGame) {
			pigtest.Check(t, err)
		}
	}
	must(s.Census(ctx))
	must(s.Leaderboard(ctx, 10))
	must(s.TotalsOf(ctx, game.HostID))
	must(s.Due(ctx, ClockDuty, 10))
	must(s.MaybeIdle(ctx, time.Now()))
	must(s.Leavers(ctx))
	must(s.GameIDByCode(ctx, "CODE"))
	must(s.readEvents(ctx, game.ID, 0, 2))
	must(s.receipt(ctx, &Key{Text: "key"}))
	for _, filter := range []Filter{
		{AccountID: game.HostID}, {AccountID: game.HostID, MyTurn: new(true), Status: domain.Playing}, {AccountID: game.HostID, Status: domain.Waiting},
		{AccountID: game.HostID, ExternalID: "x"}, {Status: domain.Playing}, {Variant: "hog"}, {},
	} {
		filter.Limit, filter.Cursor = 10, "zzzzzzzzzzz"
		_, _, err := s.Games(ctx, filter)
		pigtest.Check(t, err)
	}

	// These hold only what is wanted, or are read from the top for one page.
	small := regexp.MustCompile(`game_counts|deliveries_(backlog|pending)|players_(leaving|by_rating)`)
	for _, query := range log.queries {
		var plan []struct{ Detail string }
		pigtest.Check(t, plain.Raw("EXPLAIN QUERY PLAN "+query).Scan(&plan).Error)
		for _, step := range plan {
			if regexp.MustCompile(`^SCAN|TEMP B-TREE`).MatchString(step.Detail) && !small.MatchString(step.Detail) {
				t.Errorf("%s\n%s", query, step.Detail)
			}
		}
	}
	if len(log.queries) < 18 {
		t.Errorf("only %d queries were seen", len(log.queries))
	}
}
