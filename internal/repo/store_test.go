package repo

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"example.com/pig/internal/domain"
	"example.com/pig/internal/pigtest"
	"example.com/pig/metrics"
)

func TestMain(m *testing.M) { pigtest.Main(m) }

func open(t *testing.T, database string) *Store {
	t.Helper()
	s, err := Open(t.Context(), Options{Database: database, Now: time.Now, Metrics: metrics.New("test").Store})
	pigtest.Check(t, err)
	t.Cleanup(func() { pigtest.Check(t, s.Close()) })
	return s
}

func onEach(t *testing.T, test func(t *testing.T, s *Store)) {
	pigtest.Databases(t, func(t *testing.T, database string) { test(t, open(t, database)) })
}

func decided(t *testing.T, before *Game, command domain.Command) *Change {
	t.Helper()
	var game domain.Game
	if before != nil {
		game = before.Game
	}
	events, err := domain.Decide(game, command, time.Now(), nil)
	pigtest.Check(t, err)
	return &Change{Steps: []Step{{Before: before, After: &Game{Game: domain.Apply(game, events...)}, Events: events}}}
}

// launched stores a game of one seat at a table.
func launched(t *testing.T, s *Store) *Game {
	t.Helper()
	rules, host := domain.DefaultRules(), s.NewID()
	rules.Dice = domain.TableDice
	change := decided(t, nil, domain.Create{ID: s.NewID(), Setup: domain.Setup{
		HostID: host, Rules: rules, Seats: []domain.Seat{{Kind: domain.LocalSeat, Name: "A", AccountID: host}},
	}})
	pigtest.Check(t, s.Commit(t.Context(), change))
	return change.Steps[0].After
}

func banked(t *testing.T, game *Game, points int, key string) *Change {
	t.Helper()
	change := decided(t, game, domain.WholeTurn{Points: &points})
	change.Receipt = (&Key{Text: key}).Receipt(game.ID, game.Version, game.Version+1)
	pigtest.Check(t, change.Steps[0].encode())
	return change
}

func wantScore(t *testing.T, s *Store, id string, want int) {
	t.Helper()
	game, err := s.Game(t.Context(), id)
	pigtest.Check(t, err)
	if game.Score(0) != want {
		t.Errorf("the score is %d, want %d", game.Score(0), want)
	}
}

func TestAChangeThatFailsTakesNoOtherOfItsBatchWithIt(t *testing.T) {
	onEach(t, func(t *testing.T, s *Store) {
		var (
			batch []*call[*Change, struct{}]
			games []*Game
		)
		for range 40 {
			game := launched(t, s)
			games, batch = append(games, game), append(batch, &call[*Change, struct{}]{in: banked(t, game, 5, game.ID)})
		}
		late, keyless := launched(t, s), launched(t, s)
		pigtest.Check(t, s.Commit(t.Context(), banked(t, late, 7, "first")))
		faulty := map[int]error{3: ErrStale, 17: ErrKeyTaken, 38: ErrKeyTaken, 39: ErrStale}
		batch[3].in = banked(t, late, 9, "second")
		batch[17].in = banked(t, keyless, 9, "first")
		batch[38].in = banked(t, keyless, 9, games[0].ID) // a key of the same batch
		batch[39].in = banked(t, games[1], 9, "third")    // a game of the same batch

		s.commitBatch(batch)
		for i, c := range batch {
			if !errors.Is(c.err, faulty[i]) {
				t.Errorf("change %d: got %v, want %v", i, c.err, faulty[i])
			}
			if faulty[i] == nil {
				wantScore(t, s, games[i].ID, 5)
			}
		}
		wantScore(t, s, late.ID, 7)
		wantScore(t, s, keyless.ID, 0)
		if game, _, err := s.Replay(t.Context(), &Key{Text: "second"}); game != nil || err != nil {
			t.Errorf("a change that failed left its receipt: %v", err)
		}
		_, err := s.Verify(t.Context(), func(wrong error) { t.Error(wrong) })
		pigtest.Check(t, err)
	})
}

func TestTheSweepKeepsKeysForADay(t *testing.T) {
	onEach(t, func(t *testing.T, s *Store) {
		receipts := make([]*Receipt, 1200) // more than one chunk
		for i := range receipts {
			receipts[i] = (&Key{Text: s.NewID()}).Receipt("", 0, 0)
		}
		pigtest.Check(t, s.storeReceipts(s.writer, receipts...))
		for _, want := range []struct {
			later time.Duration
			left  int64
		}{{KeyLifetime - time.Minute, 1200}, {KeyLifetime + time.Minute, 0}} {
			s.now = func() time.Time { return time.Now().Add(want.later) }
			pigtest.Check(t, s.Sweep(t.Context()))
			var left int64
			if pigtest.Check(t, s.reader.Model(&receiptRow{}).Count(&left).Error); left != want.left {
				t.Errorf("after %v, %d keys are left", want.later, left)
			}
		}
	})
}

func TestCommitsWaitForTheDisk(t *testing.T) {
	onEach(t, func(t *testing.T, s *Store) {
		query, want := "SELECT journal_mode || ' ' || synchronous FROM pragma_journal_mode, pragma_synchronous", "wal 2" // FULL
		if s.Shared() {
			query, want = "SHOW synchronous_commit", "on"
		}
		var got string
		if pigtest.Check(t, s.writer.Raw(query).Scan(&got).Error); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestInstancesThatStartTogetherMigrateOnce(t *testing.T) {
	options := Options{Database: pigtest.PostgresURL(t), Now: time.Now}
	var instances sync.WaitGroup
	for range 4 {
		instances.Go(func() {
			s, err := Open(context.Background(), options)
			if err == nil {
				err = s.Close()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	instances.Wait()
}
